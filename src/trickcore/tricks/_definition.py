"""Checks the arguments of TrickRules, and puts them in one form so that equal rules compare equal."""

import contextlib
import enum
import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore._plumbing.arguments import flag, whole
from trickcore.cards import Card, CardSet, Deck, Suit, _absent, _lists, _names, _parsing, _words
from trickcore.cards.suit import SUITS
from trickcore.errors import InvalidCard, InvalidRules, shown, wrong_type

_FOOL = Card.from_id(_names.FOOL)
_LONGEST_TRUMP_SUIT = 16  # the powers that the engine has for it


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
    JASS = "jass"
    """Follow suit if you can, or play a trump that would be winning. Only a hand with no plain card may
    undertrump, and the highest trump need never be played."""
    WIN = "win"
    """As ``OVERTRUMP``, and a card that follows suit must win the trick so far if it can."""

    def __repr__(self) -> str:
        return f"Follow.{self.name}"


class Definition(NamedTuple):
    deck: Deck
    orders: tuple[tuple[Card, ...], ...]  # by suit, high to low, without the cards in `trumps`
    follow: Follow
    points: tuple[int, ...]  # by card id
    trumps: tuple[Card, ...]
    trump_orders: tuple[tuple[Card, ...], ...]  # by suit, when it is trumps; or () if they are `orders`
    trump_points: tuple[int, ...]  # by card id, while it is in the trump suit; or () if they are `points`
    must_trump_partner: bool

    def trump_suit(self, trump: int) -> tuple[Card, ...]:
        """High to low, the trumps that a suit adds to the fixed ones. Suits are numbered, with 4 for none."""
        return (self.trump_orders or self.orders)[trump] if trump < len(self.orders) else ()

    def points_under(self, trump: int) -> tuple[int, ...]:
        points = list(self.points)
        for card in self.trump_suit(trump) if self.trump_points else ():
            points[card.id] = self.trump_points[card.id]
        return tuple(points)

    @property
    def point_tables(self) -> list[tuple[int, ...]]:
        """The points by card id, under each trump suit that changes them."""
        return [self.points, *map(self.points_under, range(4 if self.trump_points else 0))]

    def arguments(self) -> dict[str, Any]:
        """The keywords that make these rules again."""
        orders = [" ".join(_names.RANK_CODES[card.rank] for card in order) for order in self.orders]
        code = self.deck.code
        trump_orders = zip(SUITS, self.trump_orders, strict=False)
        changed = [
            card
            for card in self.deck
            if self.trump_points and self.trump_points[card.id] != self.points[card.id]
        ]
        added = {
            "trump_order": {suit: " ".join(map(code, cards)) for suit, cards in trump_orders},
            "trump_points": {code(card): self.trump_points[card.id] for card in changed},
        }
        return {
            "deck": self.deck,
            "order": orders[0] if len(set(orders)) == 1 else dict(zip(SUITS, orders, strict=False)),
            "follow": self.follow,
            "points": {code(card): self.points[card.id] for card in self.deck if self.points[card.id]},
            "trumps": " ".join(map(code, self.trumps)),
            **{name: value for name, value in added.items() if value},
            **({} if self.must_trump_partner else {"must_trump_partner": False}),
        }


def define(
    deck: Deck,
    order: Any,
    follow: Follow,
    points: Any,
    trumps: Any,
    trump_order: Any,
    trump_points: Any,
    must_trump_partner: bool,
) -> Definition:
    if not isinstance(deck, Deck):
        raise wrong_type("deck", "a Deck", deck)
    if not isinstance(follow, Follow):
        raise wrong_type("follow", "a Follow", follow)
    if not deck.cards:
        raise InvalidRules("deck has no cards")
    must_trump_partner = flag(must_trump_partner, "must_trump_partner")
    if not must_trump_partner and follow not in (Follow.SUIT_OR_TRUMP, Follow.OVERTRUMP, Follow.WIN):
        raise InvalidRules(f"must_trump_partner is False, but {follow!r} has no duty to trump")
    fixed = _read_trumps(deck, trumps)
    orders, usual = _read_orders(deck, order, CardSet(fixed)), _read_points(deck, points, "points")
    trump_orders = _read_trump_orders(deck, trump_order, orders)
    as_trumps = list(usual)
    given = _read_points(deck, trump_points, "trump_points", usual)
    for card in itertools.chain(*trump_orders):
        as_trumps[card.id] = given[card.id]
    made = Definition(
        deck,
        orders,
        follow,
        usual,
        fixed,
        () if trump_orders == orders else trump_orders,
        () if tuple(as_trumps) == usual else tuple(as_trumps),
        must_trump_partner,
    )
    if any(sum(map(abs, table)) > MAX_POINTS for table in made.point_tables):
        raise InvalidRules(f"points may add up to at most {MAX_POINTS}, ignoring signs")
    return made


@contextlib.contextmanager
def _blamed(field: str) -> Iterator[None]:
    try:
        yield
    except InvalidCard as error:
        raise InvalidRules(f"{field}: {error}") from None


def _read_in_order(deck: Deck, given: Any, field: str) -> tuple[Card, ...]:
    if not isinstance(given, Iterable) or isinstance(given, (CardSet, set, frozenset)):
        raise wrong_type(field, "a string or a sequence of cards, high to low", given)
    with _blamed(field):
        cards = tuple(itertools.islice(deck._read_all(given), _names.CARD_COUNT + 1))
    if len(set(cards)) < len(cards):
        raise InvalidRules(f"{field} lists {deck.name(max(cards, key=cards.count))} twice")
    return cards


def _read_trumps(deck: Deck, trumps: Any) -> tuple[Card, ...]:
    numbered = deck.cards.of(Suit.TRUMPS) - CardSet([_FOOL])
    if trumps is None:
        return tuple(sorted(numbered, reverse=True))
    cards = _read_in_order(deck, trumps, "trumps")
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
        ranks = _read_ranks(deck, order.get(suit, ""), "order")
        cards = {card.rank: card for card in deck.cards.of(suit) - fixed}
        if missing := sorted(cards.keys() - ranks):
            codes = " ".join(_names.RANK_CODES[rank] for rank in missing)
            raise InvalidRules(f"order misses {codes} of {deck.name(suit)}")
        orders.append(tuple(cards[rank] for rank in ranks if rank in cards))
    return tuple(orders)


def _read_trump_orders(
    deck: Deck, given: Any, orders: tuple[tuple[Card, ...], ...]
) -> tuple[tuple[Card, ...], ...]:
    if isinstance(given, str):
        ranks = _read_ranks(deck, given, "trump_order")
        tops = [[card for rank in ranks for card in order if card.rank == rank] for order in orders]
    elif given is None or isinstance(given, Mapping):
        for suit in given or ():
            if suit not in SUITS[:4]:
                raise wrong_type("a key of trump_order", "a plain Suit", suit)
        tops = [list(_read_in_order(deck, (given or {}).get(suit, ()), "trump_order")) for suit in SUITS[:4]]
    else:
        raise wrong_type("trump_order", "a string of ranks, or a mapping from suits to cards", given)
    if others := CardSet(itertools.chain(*tops)) - CardSet(itertools.chain(*orders)):
        raise InvalidRules(f"trump_order lists {deck.name(others[0])}, which is in no plain suit")
    read = tuple(tuple(dict.fromkeys([*top, *order])) for top, order in zip(tops, orders, strict=True))
    if max(map(len, read)) > _LONGEST_TRUMP_SUIT:
        raise InvalidRules(f"trump_order may give a suit at most {_LONGEST_TRUMP_SUIT} cards")
    return read


def _read_ranks(deck: Deck, text: Any, field: str) -> list[int]:
    if not isinstance(text, str):
        raise wrong_type("an order", "a string of ranks, high to low", text)
    with _blamed(field):
        _words.check_length(text, _words.LONGEST_LIST)
    ranks: list[int] = []
    for word in _words.split_words(" ".join(_lists.split_list(text))):
        rank = _parsing.rank_named(word, deck.family)
        with _blamed(field):
            _absent.check_rank(rank, word.upper(), deck.family)
        if rank is None or rank not in _names.FAMILY_RANKS[deck.family]:
            raise InvalidRules(f"{field}: {shown(word.upper())} is not a rank of the {deck.family} deck")
        if rank in ranks:
            raise InvalidRules(f"{field} lists rank {_names.RANK_CODES[rank]} twice")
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


def _points_key(deck: Deck, key: Any, field: str) -> Card | int:
    """The card, or the rank, that a key stands for."""
    if isinstance(key, (Card, str)):
        with _blamed(field):
            rank = _card_or_rank(deck, key)
        if isinstance(rank, Card):
            return rank
    else:
        rank = whole(key, f"a rank in {field}", 1, _names.KING, InvalidRules)
        rank = _parsing.rank_named(str(rank), deck.family) or rank
    if rank not in _names.FAMILY_RANKS[deck.family]:
        raise InvalidRules(f"{field}: {shown(key)} is not a rank of the {deck.family} deck")
    return rank


def _read_points(
    deck: Deck, points: Any, field: str, unlisted: tuple[int, ...] = (0,) * _names.CARD_COUNT
) -> tuple[int, ...]:
    if points is not None and not isinstance(points, Mapping):
        raise wrong_type(field, "a mapping from ranks or cards to points", points)
    values: dict[Card | int, int] = {}
    for key, value in (points or {}).items():
        target = _points_key(deck, key, field)
        if target in values:
            raise InvalidRules(f"{field} has two keys that mean {shown(key)}")
        values[target] = whole(value, f"{field}[{shown(key)}]", -MAX_POINTS, MAX_POINTS, InvalidRules)
    by_id = list(unlisted)
    for card in deck:
        by_rank = by_id[card.id] if card.suit is Suit.TRUMPS else values.get(card.rank, by_id[card.id])
        by_id[card.id] = values.get(card, by_rank)
    return tuple(by_id)
