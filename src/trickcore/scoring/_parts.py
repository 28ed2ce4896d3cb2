"""The kinds of part that a formula has, and the checks on their plain arguments."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, cast

from trickcore._engine.rules.limits import MAX_NUMBERS
from trickcore._plumbing.arguments import whole
from trickcore.cards import Suit
from trickcore.cards._words import composed
from trickcore.declaring._field_types import WORD
from trickcore.errors import InvalidRules, wrong_type
from trickcore.scoring._nodes import HIGHEST, LOWEST, Op

MAX_LISTED = 78  # tricks in a deal

# A part in flat form: its kind, the indexes of the earlier rows that it uses, and its plain arguments.
Row = tuple[str, tuple[int, ...], dict[str, Any]]

KINDS = {op.kind: (op, op.count, op.details) for op in Op}
# With the other ways to write those ops.
SPELLINGS = KINDS | {
    ">": KINDS["<"],
    ">=": KINDS["<="],
    "negative": (Op.SUBTRACT, 1, ()),
    "~": (Op.EQUAL, 1, ()),
}


def read_number(number: object) -> int:
    if isinstance(number, float):
        raise TypeError(
            f"formula: a formula works in whole numbers, not {number!r}; count in a smaller unit, "
            "or use * and //, as in x * 3 // 2"
        )
    return whole(number, "formula: a number", LOWEST, HIGHEST, InvalidRules)


def read_divisor(divisor: object) -> int:
    return whole(divisor, "formula: the constant after // or %", 1, HIGHEST, InvalidRules)


def read_trick(trick: object) -> int:
    return whole(trick, "formula: a trick's index", -MAX_LISTED, MAX_LISTED - 1, InvalidRules)


def read_word(word: object) -> str:
    if not isinstance(word, str):
        raise wrong_type("formula: the word in said()", "a str", word)
    return composed(str.__str__(word))


def read_suit(suit: object) -> Suit | None:
    if not (suit is None or isinstance(suit, Suit)):
        raise wrong_type("formula: the suit in trump_is()", "a Suit or None", suit)
    return None if suit is Suit.TRUMPS else suit


def read_label(label: object) -> str:
    return cast(str, WORD.check(label, "formula: a label"))


def read_numbers(numbers: object) -> tuple[int, ...]:
    if not isinstance(numbers, Iterable) or isinstance(numbers, (str, bytes, Mapping, Set)):
        raise wrong_type("formula: the numbers of a lookup", "a list of ints", numbers)
    listed = tuple(islice(numbers, MAX_NUMBERS + 1))
    if not 1 <= len(listed) <= MAX_NUMBERS:
        raise InvalidRules(f"formula: a lookup takes 1 to {MAX_NUMBERS} numbers")
    return tuple(map(read_number, listed))
