"""Cards that are named by the trump suit, as in "K Q of trumps". Which they are depends on the deal.

Once read, such a list is a tuple of cards and of names in one spelling: "K of trumps", or "trumps" for all.
A list without such a name is an ordinary one. So is any list for a tarot deck, whose trumps are printed.
"""

import itertools
import re
from collections.abc import Iterator
from typing import TypeAlias

from trickcore._plumbing import json_schema
from trickcore.cards import Card, CardSet, Deck, Suit, _absent, _names, _parsing, _vocabulary
from trickcore.cards._words import Word, find_words
from trickcore.declaring._cards import FrozenCards, cards_in, cards_in_order, frozen_cards
from trickcore.declaring._field_types import FieldType
from trickcore.declaring._reading import Field
from trickcore.errors import InvalidCard, InvalidRules, shown
from trickcore.tricks import TrickRules

NamedCards: TypeAlias = CardSet | tuple[Card | str, ...]

ALL_TRUMPS = "trumps"
_RANKS = {f"{code} of trumps": rank for rank, code in enumerate(_names.RANK_CODES) if rank}
_NAMES = [*_RANKS, ALL_TRUMPS]
_ENGLISH = frozenset({"trump", "trumps"})
_FILLERS = _vocabulary.ARTICLES | _vocabulary.AND_WORDS


def _rank_of(words: list[Word], place: int, text: str, family: str, is_english: bool) -> int | None:
    """None too for what may be part of another card: the code AS, a C for cups, or the king in "♥K"."""
    word = words[place]
    is_code = word.text == "as" and (is_english or text[word.start : word.end].isupper())
    follows_sign = place > 0 and words[place - 1].text in _vocabulary.SUIT_SYMBOLS
    if is_code or word.text == "c" or (follows_sign and words[place - 1].end == word.start):
        return None
    return _parsing.rank_named(word.text, family)


def _has_comma(text: str, before: Word, after: Word) -> bool:
    return any(mark in text[before.end : after.start] for mark in ",;")


def _phrase_ending_at(words: list[Word], end: int, text: str, family: str) -> tuple[int, list[str]]:
    """Where it starts, and its names. All the bare ranks before "of trumps" belong to it."""
    is_english, start, names = words[end].text in _ENGLISH, end, list[str]()
    if end and not _has_comma(text, words[end - 1], words[end]):
        start -= words[end - 1].text in _vocabulary.JOINERS
        for place in range(start - 1, -1, -1):
            if rank := _rank_of(words, place, text, family, is_english):
                _absent.check_rank(rank, text[words[place].start : words[place].end], family)
                names.insert(0, _NAMES[rank - 1])
            elif words[place].text not in _FILLERS:
                break
            start = place
    if names:
        return start, names
    has_next = end + 1 < len(words) and not _has_comma(text, words[end], words[end + 1])
    if has_next and _rank_of(words, end + 1, text, family, is_english):
        raise InvalidCard(
            f"{shown(text[words[end].start : words[end + 1].end])} is ambiguous: put the rank first for one "
            "card, or a comma between the trumps and the rank for both"
        )
    return (end if end and words[end - 1].text in _vocabulary.JOINERS else start), [ALL_TRUMPS]


def _pieces(item: Card | Suit | str, family: str) -> Iterator[Card | Suit | str]:
    """Each name by the trump, in our spelling, and the text that lies between them."""
    if not isinstance(item, str):
        yield ALL_TRUMPS if item is Suit.TRUMPS else item
        return
    words, done = find_words(re.sub("[,;]", " ", item)), 0
    for place, word in enumerate(words):
        if word.text in _vocabulary.TRUMP_SUIT_WORDS:
            start, names = _phrase_ending_at(words, place, item, family)
            yield from (item[done : words[start].start], *names)
            done = word.end
    yield item[done:]


def named_in_order(deck: Deck, cards: FrozenCards, name: str) -> tuple[Card | str, ...]:
    if deck.family in _names.WITH_TRUMPS or isinstance(cards, CardSet):
        return cards_in_order(deck, cards, name)
    try:
        pieces = [
            each
            for item in ([cards] if isinstance(cards, str) else cards)
            for each in _pieces(item, deck._read_as)
        ]
    except InvalidCard as error:
        raise InvalidRules(f"{name}: {error}") from None
    for piece in pieces:
        if piece in _RANKS and not any(card.rank == _RANKS[piece] for card in deck):
            raise InvalidRules(f"{name}: this deck has no {piece}")
    read = [[piece] if piece in _NAMES else cards_in_order(deck, (piece,), name) for piece in pieces]
    return tuple(dict.fromkeys(itertools.chain[Card | str](*read)))


def named_in(deck: Deck, cards: FrozenCards, name: str) -> NamedCards:
    if isinstance(cards, CardSet):
        return cards_in(deck, cards, name)
    listed = named_in_order(deck, cards, name)
    fixed = CardSet(item for item in listed if isinstance(item, Card))
    return fixed if len(fixed) == len(listed) else (*fixed, *(each for each in _NAMES if each in listed))


def follows_trump(cards: object) -> bool:
    """Takes a list that has been read."""
    return isinstance(cards, tuple) and any(isinstance(item, str) for item in cards)


def cards_under(cards: object, trick: TrickRules, trump: Suit | None) -> tuple[Card, ...]:
    """In order, those that a list which has been read stands for in a deal with that trump suit."""
    suit = trick.deck.cards.of(trump) if trump else CardSet()
    found: list[Card] = []
    for item in cards if isinstance(cards, (tuple, CardSet)) else ():
        if isinstance(item, Card):
            found.append(item)
        elif item == ALL_TRUMPS:
            found += trick._trumps_under(trump)
        else:
            found += [card for card in suit if card.rank == _RANKS[item]]
    return tuple(dict.fromkeys(found))


def in_any_suit(cards: NamedCards, deck: Deck) -> CardSet:
    """What a list stands for under one trump suit or another."""
    items = tuple(cards)
    ranks = {_RANKS[item] for item in items if item in _RANKS}
    return CardSet(card for card in deck if card in items or card.rank in ranks or ALL_TRUMPS in items)


def _read(field: Field, deck: Deck) -> list[Card | str]:
    items = field.items(_names.CARD_COUNT)
    return [item.value if item.value in _NAMES else item.card(deck) for item in items]


NAMED_CARDS = FieldType(
    frozen_cards,
    _read,
    json_schema.ref("named_cards"),
    lambda cards, deck: [item if isinstance(item, str) else deck.code(item) for item in cards],
    lambda cards, name, setting: named_in(setting.deck, cards, name),
)
NAMED_CARDS_SCHEMA = json_schema.array(
    json_schema.any_of(json_schema.ref("code"), json_schema.choice(_NAMES)), _names.CARD_COUNT
) | {"uniqueItems": True}
