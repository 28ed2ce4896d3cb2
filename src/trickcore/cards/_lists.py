"""Reads text that lists several cards, ranks or suits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from trickcore.cards import _vocabulary as vocabulary
from trickcore.cards._names import card_id
from trickcore.cards._parsing import MOST_WORDS, card_named, rank_named, unknown
from trickcore.cards._words import LONGEST_LIST, Word, check_length, find_words
from trickcore.errors import InvalidCard, shown

_PBN_SUITS = (2, 1, 0, 3)  # spades, hearts, diamonds, clubs


class Item(NamedTuple):
    kind: Literal["card", "rank", "suit"]
    number: int  # for a card, its id
    typed: str


def split_list(text: str) -> list[str]:
    return re.split("[,;]", text)


def read_list(text: str, family: str, deck: int, *, groups: bool = False) -> Iterator[Item]:
    """Each card in a list, and with `groups` each rank and suit. The longest name that fits is taken."""
    check_length(text, LONGEST_LIST)
    for part in split_list(text):
        words = find_words(part)
        if sum(word.text.count(".") for word in words) == len(_PBN_SUITS) - 1:
            yield from _read_pbn(part.strip(), "".join(word.text for word in words), family)
            continue
        start = 0
        while start < len(words):
            item, size = _next_item(part, words[start : start + MOST_WORDS], family, deck, groups)
            start += size
            yield item


def _next_item(part: str, words: list[Word], family: str, deck: int, groups: bool) -> tuple[Item, int]:
    """The item that the words begin with, and how many of them it takes."""
    texts = [word.text for word in words]

    def typed(size: int) -> str:
        return part[words[0].start : words[:size][-1].end]

    suit = vocabulary.WHOLE_SUITS.get(texts[0]) if groups else None
    for size in range(len(words), 0, -1):
        card = card_named(texts[:size], family)
        if card is None:
            continue
        if suit is not None and texts[0] in vocabulary.SUIT_WORDS and len(typed(size).split()) > 1:
            raise InvalidCard(
                f"{shown(typed(size))} is ambiguous: put the rank first for one card, or a comma between "
                "the suit and the rank for both"
            )
        return Item("card", card, typed(size)), size
    if suit is not None:
        return Item("suit", suit, typed(1)), 1
    # Alone, a C may be the cups or the cavallo.
    if groups and texts[0] != "c" and (rank := rank_named(texts[0], family)) is not None:
        return Item("rank", rank, typed(1)), 1
    size = 3 if texts[1:2] and texts[1] in vocabulary.JOINERS else 1
    raise unknown(typed(size), texts[:size], family, deck)


def _read_pbn(typed: str, hand: str, family: str) -> Iterator[Item]:
    if family != "french":
        raise InvalidCard(f"{shown(typed)} looks like a hand in PBN form, which only the French deck reads")
    for suit, holding in zip(_PBN_SUITS, hand.split("."), strict=True):
        for code in re.findall("10|.", holding):
            rank = rank_named(code, family) if code in vocabulary.PBN_RANKS else None
            if rank is None:
                raise InvalidCard(f"{shown(code.upper())} is not a rank, in the PBN hand {shown(typed)}")
            yield Item("card", card_id(suit, rank), typed)
