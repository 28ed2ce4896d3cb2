"""Reads text that lists several cards or ranks."""

from __future__ import annotations

from collections.abc import Iterator

from trickcore.cards import _vocabulary as vocabulary
from trickcore.cards._parsing import MOST_WORDS, card_named, rank_named, split_words, unknown


def split_list(text: str) -> list[list[str]]:
    """The words of each comma-separated part."""
    return [split_words(part) for part in text.replace(";", ",").split(",")]


def read_list(text: str, family: str, deck: int, *, ranks: bool = False) -> Iterator[tuple[str, int]]:
    """Each ("card", id) or, if allowed, ("rank", rank) in a list. The longest name that fits is taken."""
    for words in split_list(text):
        start = 0
        while start < len(words):
            for end in range(min(start + MOST_WORDS, len(words)), start, -1):
                card = card_named(words[start:end], family)
                if card is not None:
                    yield "card", card
                    start = end
                    break
            else:
                rank = rank_named(words[start], family) if ranks else None
                if rank is None:
                    joined = start + 1 < len(words) and words[start + 1] in vocabulary.JOINERS
                    culprit = words[start : start + (3 if joined else 1)]
                    raise unknown(" ".join(culprit), culprit, family, deck)
                yield "rank", rank
                start += 1
