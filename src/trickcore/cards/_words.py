"""Splits typed text into words, in which case, accents and spare spaces no longer show."""

import functools
import re
import unicodedata
from typing import NamedTuple

from trickcore._messages import Message
from trickcore.errors import InvalidCard

LONGEST_NAME = 1000
LONGEST_LIST = 10_000
APOSTROPHES = "'`\N{RIGHT SINGLE QUOTATION MARK}"
_IMAGE_ENDING = re.compile(r"\.(png|svg)\b", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    # Where it stands in what was typed, so that an error can quote that.
    start: int
    end: int


def check_length(text: str, limit: int = LONGEST_NAME) -> None:
    if (length := str.__len__(text)) > limit:  # a subclass could lie to len()
        raise InvalidCard(Message("parsing.too_long", length=length, limit=limit))


def composed(text: str) -> str:
    """Some programs save an accent apart from its letter. Text that is too long for a name is left for its
    reader to refuse, since composing a long run of accents takes quadratic time."""
    return unicodedata.normalize("NFC", text) if len(text) <= LONGEST_NAME else text


def without_image_endings(text: str, replacement: str) -> str:
    return _IMAGE_ENDING.sub(replacement, text)


@functools.lru_cache(maxsize=1024)
def _folded(typed: str) -> str:
    """One character at a time, because normalising a long run of accents takes quadratic time."""
    pieces = []
    for letter in unicodedata.normalize("NFKD", typed).casefold():
        category = unicodedata.category(letter)
        if category in ("Pd", "Pc") or letter in APOSTROPHES:
            pieces.append(" ")
        elif category == "So":
            pieces.append(f" {letter} ")
        elif category not in ("Mn", "Cf"):
            pieces.append(letter)
    return "".join(pieces)


def find_words(text: str) -> list[Word]:
    """A symbol is a word of its own."""
    pieces = list(map(_folded, str.__iter__(text)))
    origins = [index for index, piece in enumerate(pieces) for _ in piece]
    found = re.finditer(r"\S+", "".join(pieces))
    return [Word(word[0], origins[word.start()], origins[word.end() - 1] + 1) for word in found]


def split_words(text: str) -> list[str]:
    return [word.text for word in find_words(text)]
