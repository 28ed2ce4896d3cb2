"""Reads text that lists several cards, ranks or suits."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from trickcore.cards import _vocabulary as vocabulary
from trickcore.cards._holdings import Holdings, is_pbn, read_pbn
from trickcore.cards._parsing import MOST_WORDS, card_named, rank_named, unknown
from trickcore.cards._words import LONGEST_LIST, Word, check_length, find_words, without_image_endings
from trickcore.errors import InvalidCard, shown


class Item(NamedTuple):
    kind: Literal["card", "rank", "suit"]
    number: int  # for a card, its id
    typed: str


def split_list(text: str) -> list[str]:
    return re.split("[,;]", text)


def read_list(text: str, family: str, deck: int, *, groups: bool = False) -> Iterator[Item]:
    """Each card in a list, and with `groups` each rank and suit. The longest name that fits is taken."""
    check_length(text, LONGEST_LIST)
    for part in split_list(without_image_endings(text, ",").replace(":", " ")):
        words = find_words(part)
        if is_pbn(words):
            yield from (Item("card", card, part.strip()) for card in read_pbn(part.strip(), words, family))
            continue
        holdings, start, last = Holdings(part, words, family, deck, strict=groups), 0, None
        while start < len(words):
            if holding := holdings.starting_at(start):
                cards, size = holding
                typed = part[words[start].start : words[start + size - 1].end]
                yield from (last := Item("card", card, typed) for card in cards)
            else:
                item, size = _next_item(part, words[start : start + MOST_WORDS], family, deck, groups)
                if last and last.kind == "rank" and item.kind == "card":
                    _check_apart(last, item, words[start : start + size])
                yield (last := item)
            start += size


def _check_apart(rank: Item, card: Item, words: list[Word]) -> None:
    """To most readers "K Q of hearts" is two cards, and not every king and one queen."""
    if any(word.text in vocabulary.JOINERS for word in words[1:-1]):
        raise InvalidCard(
            f"{shown(f'{rank.typed} {card.typed}')} is ambiguous: name the suit of each card, or put a comma "
            "after the rank for all of that rank"
        )


def _next_item(part: str, words: list[Word], family: str, deck: int, groups: bool) -> tuple[Item, int]:
    """The item that the words begin with, and how many of them it takes."""
    texts = [word.text for word in words]

    def typed(size: int) -> str:
        return part[words[0].start : words[:size][-1].end]

    suit = vocabulary.WHOLE_SUITS.get(texts[0]) if groups else None
    # In "AS ♦K" the sign goes with what it touches, so the first card is not an "as de carreau".
    has_next_sign = len(words) > 2 and texts[1] in vocabulary.SUIT_SYMBOLS and words[1].end == words[2].start
    is_alone = texts[0] == "as" and has_next_sign and words[0].end < words[1].start
    for size in range(1 if is_alone else len(words), 0, -1):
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
    size = 3 if texts[1:2] and texts[1] in vocabulary.JOINERS else 1 + (texts[0] in vocabulary.SUIT_SYMBOLS)
    raise unknown(typed(size), texts[:size], family, deck)
