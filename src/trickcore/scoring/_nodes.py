"""The flat program that the engine runs, and its limits."""

from __future__ import annotations

import enum
from typing import NamedTuple

from trickcore.cards import CardSet
from trickcore.declaring._cards import NO_CARDS

MAX_SCORE = 1_000_000
LOWEST, HIGHEST = -(2**31), 2**31 - 1  # the engine works in 32 bits

GROUPS = ("me", "side", "soloist", "takers", "table")


class Facts(NamedTuple):
    """What a formula is checked against."""

    players: int
    tricks: int
    points: tuple[int, int]  # the least and the most that any group's points can be
    has_soloist: bool
    highest_bid: int | None  # of one seat; None if no stage has bids
    words: tuple[str, ...]  # what said() may name
    most_melds: int | None  # what one seat's could be worth; None if the rules have no melds


class Op(enum.IntEnum):
    CONSTANT = 0
    POINTS = enum.auto()
    TRICKS = enum.auto()
    BID = enum.auto()
    MELDS = enum.auto()
    SIZE = enum.auto()
    SAID = enum.auto()
    TOOK = enum.auto()
    WON = enum.auto()
    PLAYED = enum.auto()
    IS_SOLOIST = enum.auto()
    IS_TAKER = enum.auto()
    IS_DEALER = enum.auto()
    ADD = enum.auto()
    SUBTRACT = enum.auto()
    MULTIPLY = enum.auto()
    DIVIDE = enum.auto()
    ABS = enum.auto()
    EQUAL = enum.auto()
    UNEQUAL = enum.auto()
    LESS = enum.auto()
    AT_MOST = enum.auto()
    AND = enum.auto()
    OR = enum.auto()
    WHERE = enum.auto()
    LOOKUP = enum.auto()
    SUM = enum.auto()
    HIGHEST = enum.auto()


class Node(NamedTuple):
    op: Op
    operands: tuple[int, ...] = ()  # indexes of earlier nodes
    group: int = 0  # an index of GROUPS
    number: int = 0  # the constant, the divisor, or the trick counted from 0
    word: str = ""
    cards: CardSet = NO_CARDS
    numbers: tuple[int, ...] = ()


Program = tuple[Node, ...]
"""Equal nodes are shared, the order is canonical, and the last node is the score."""
