"""Checks the arguments of TrickRules, and puts them in one form so that equal rules compare equal."""

import contextlib
import enum
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore._plumbing.arguments import whole
from trickcore.cards import Card, CardSet, Deck, Suit, _absent, _lists, _names, _parsing, _words
from trickcore.cards.suit import SUITS
from trickcore.errors import InvalidCard, InvalidRules, shown, wrong_type

_FOOL = Card.from_id(_names.FOOL)


class Follow(enum.Enum):
    """The duty to follow the card led."""

    __module__ = "trickcore"

    FREE = "free"
    """Any card may be played."""
    SUIT = "suit"
    """Follow suit if you can."""
    SUIT_OR_TRUMP = "suit_or_trump"
    """Follow suit; lacking it, play a trump if you can."""
    OVERTRUMP = "overtrump"
    """As ``SUIT_OR_TRUMP``, and a trump must beat the table's best trump if it can."""

    def __repr__(self) -> str:
        return f"Follow.{self.name}"


class Definition(NamedTuple):
    deck: Deck
    orders: tuple[tuple[Card, ...], ...]  # by suit, high to low, without the cards in `trumps`
    follow: Follow
    points: tuple[int, ...]  # by card id
    trumps: tuple[Card, ...]

    def arguments(self) -> dict[str, Any]:
        """The keywords that make these rules again."""
        orders = [" ".join(_names.RANK_CODES[card.rank] for card in order) for order in self.orders]
        code = self.deck.code
        return {
            "deck": self.deck,
            "order": orders[0] if len(set(orders)) == 1 else dict(zip(SUITS, orders, strict=False)),
            "follow": self.follow,
            "points": {code(card): self.points[card.id] for card in self.deck if self.points[card.id]},
            "trumps": " ".join(map(code, self.trumps)),
        }


def define(deck: Deck, order: Any, follow: Follow, points: Any, trumps: Any) -> Definition:
    if not isinstance(deck, Deck):
        raise wrong_type("deck", "a Deck", deck)
    if not isinstance(follow, Follow):
        raise wrong_type("follow", "a Follow", follow)
    if not deck.cards:
        raise InvalidRules("deck has no cards")
    fixed = _read_trumps(deck, trumps)
    return Definition(
        deck, _read_orders(deck, order, CardSet(fixed)), follow, _read_points(deck, points), fixed
    )


@contextlib.contextmanager
def _blamed(field: str) -> Iterator[None]:
    try:
        yield
    except InvalidCard as error:
        raise InvalidRules(f"{field}: {error}") from None


def _read_trumps(deck: Deck, trumps: Any) -> tuple[Card, ...]:
    numbered = deck.cards.of(Suit.TRUMPS) - CardSet([_FOOL])
    if trumps is None:
        return tuple(sorted(numbered, reverse=True))
    if not isinstance(trumps, Iterable) or isinstance(trumps, (CardSet, set, frozenset)):
        raise wrong_type("trumps", "a string or a sequence of cards, high to low", trumps)
    with _blamed("trumps"):
        cards = tuple(itertools.islice(deck._read_all(trumps), _names.CARD_COUNT + 1))
    if len(set(cards)) < len(cards):
        raise InvalidRules(f"trumps lists {deck.name(max(cards, key=cards.count))} twice")
    if missing := numbered - CardSet(cards):
        raise InvalidRules(f"trumps misses {missing[0]}")
    return cards


def _read_orders(deck: Deck, order: Any, fixed: CardSet) -> tuple[tuple[Card, ...], ...]:
    if isinstance(order, str):
        order = dict.fromkeys(SUITS[:4], order)
    elif not isinstance(order, Mapping):
        raise wrong_type("order", "a string of ranks, or a mapping from suits to such strings", order)
    for suit in order:
        if not isinstance(suit, Suit):
            raise wrong_type("a key of order", "a Suit", suit)
        if suit is Suit.TRUMPS:
            raise InvalidRules("order cannot rank Suit.TRUMPS: list those cards in trumps")
    orders = []
    for suit in SUITS[:4]:
        ranks = _read_ranks(deck, order.get(suit, ""))
        cards = {card.rank: card for card in deck.cards.of(suit) - fixed}
        if missing := sorted(cards.keys() - ranks):
            codes = " ".join(_names.RANK_CODES[rank] for rank in missing)
            raise InvalidRules(f"order misses {codes} of {deck.name(suit)}")
        orders.append(tuple(cards[rank] for rank in ranks if rank in cards))
    return tuple(orders)


def _read_ranks(deck: Deck, text: Any) -> list[int]:
    if not isinstance(text, str):
        raise wrong_type("an order", "a string of ranks, high to low", text)
    with _blamed("order"):
        _words.check_length(text, _words.LONGEST_LIST)
    ranks: list[int] = []
    for word in _words.split_words(" ".join(_lists.split_list(text))):
        rank = _parsing.rank_named(word, deck.family)
        with _blamed("order"):
            _absent.check_rank(rank, word.upper(), deck.family)
        if rank is None or rank not in _names.FAMILY_RANKS[deck.family]:
            raise InvalidRules(f"order: {shown(word.upper())} is not a rank of the {deck.family} deck")
        if rank in ranks:
            raise InvalidRules(f"order lists rank {_names.RANK_CODES[rank]} twice")
        ranks.append(rank)
    return ranks


def _card_or_rank(deck: Deck, key: Card | str) -> Card | int:
    """Keys such as "AS" and "X" could be ranks too, but are read as the cards that they name."""
    try:
        return deck.parse(key)
    except InvalidCard:
        if not isinstance(key, str):
            raise
        _words.check_length(key)
        words = _words.split_words(key)
        rank = _parsing.rank_named(words[0], deck.family) if len(words) == 1 else None
        if rank is None or words == ["as"]:
            raise
        _absent.check_rank(rank, key, deck.family)
        return rank


def _points_key(deck: Deck, key: Any) -> Card | int:
    """The card, or the rank, that a key of `points` stands for."""
    if isinstance(key, (Card, str)):
        with _blamed("points"):
            rank = _card_or_rank(deck, key)
        if isinstance(rank, Card):
            return rank
    else:
        rank = whole(key, "a rank in points", 1, _names.KING, InvalidRules)
        rank = _parsing.rank_named(str(rank), deck.family) or rank
    if rank not in _names.FAMILY_RANKS[deck.family]:
        raise InvalidRules(f"points: {shown(key)} is not a rank of the {deck.family} deck")
    return rank


def _read_points(deck: Deck, points: Any) -> tuple[int, ...]:
    if points is not None and not isinstance(points, Mapping):
        raise wrong_type("points", "a mapping from ranks or cards to points", points)
    values: dict[Card | int, int] = {}
    for key, value in (points or {}).items():
        target = _points_key(deck, key)
        if target in values:
            raise InvalidRules(f"points has two keys that mean {shown(key)}")
        values[target] = whole(value, f"points[{shown(key)}]", -MAX_POINTS, MAX_POINTS, InvalidRules)
    by_id = [0] * _names.CARD_COUNT
    for card in deck:
        by_rank = 0 if card.suit is Suit.TRUMPS else values.get(card.rank, 0)
        by_id[card.id] = values.get(card, by_rank)
    if sum(map(abs, by_id)) > MAX_POINTS:
        raise InvalidRules(f"points may add up to at most {MAX_POINTS}, ignoring signs")
    return tuple(by_id)
