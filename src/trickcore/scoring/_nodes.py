"""The flat program that the engine runs, and its limits."""

import enum
from typing import NamedTuple

from trickcore.cards.suit import SUITS
from trickcore.declaring._cards import NO_CARDS
from trickcore.declaring._trump_cards import NamedCards

LOWEST, HIGHEST = -(2**31), 2**31 - 1  # the engine works in 32 bits

GROUPS = ("me", "side", "soloist", "takers", "table")
TRUMP_SUITS = (*SUITS[:4], None)  # as the engine numbers them


class Facts(NamedTuple):
    """What a formula is checked against."""

    players: int
    tricks: int
    points: tuple[int, int]  # the least and the most that any group's points can be
    has_soloist: bool
    highest_bid: int | None  # of one seat; None if no stage has bids
    words: tuple[str, ...]  # what said() may name
    most_melds: int | None  # what one seat's could be worth; None if the rules have no melds
    carry: tuple[int, int] | None  # the least and the most of one seat
    most_trumps: int  # in one deal
    has_turn_up: bool
    auction_rounds: int
    most_takers: int  # the soloist and its partners
    most_doubles: int
    has_closing: bool
    is_settled: bool = True  # whether the stages are over, so that any soloist is known


class Op(enum.Enum):
    """A kind of node: how it is written, how many formulas it takes, and its plain arguments. The engine's
    formula_ops.h has them in the same order."""

    CONSTANT = "constant", 0, "number"
    POINTS = "points", 0, "group"
    TRICKS = "tricks", 0, "group"
    BID = "bid", 0, "group"
    MELDS = "melds", 0, "group"
    SIZE = "size", 0, "group"
    SAID = "said", 0, "group", "word"
    TOOK = "took", 0, "group", "cards"
    WON = "won", 0, "group", "trick"
    PLAYED = "played", 0, "group", "cards", "trick"
    CARRY = "carry", 0, "group"
    IS_SOLOIST = "is_soloist", 0
    IS_TAKER = "is_taker", 0
    IS_DEALER = "is_dealer", 0
    TRUMP_IS = "trump_is", 0, "suit"
    TURNED_UP = "turned_up", 0, "cards"
    AUCTION_ROUND = "auction_round", 0
    HELD = "held", 0, "group", "cards"
    MATADORS = "matadors", 0, "group"
    DOUBLES = "doubles", 0
    VULNERABLE = "vulnerable", 0, "group"
    CLOSED = "closed", 0, "group"
    POINTS_AT_CLOSING = "points_at_closing", 0, "group"
    TRICKS_AT_CLOSING = "tricks_at_closing", 0, "group"
    MELDS_AT_CLOSING = "melds_at_closing", 0, "group"
    ADD = "+", 2
    SUBTRACT = "-", 2
    MULTIPLY = "*", 2
    DIVIDE = "//", 1, "divisor"
    ABS = "abs", 1
    EQUAL = "==", 2
    UNEQUAL = "!=", 2
    LESS = "<", 2
    AT_MOST = "<=", 2
    AND = "&", 2
    OR = "|", 2
    WHERE = "where", 3
    LOOKUP = "lookup", 1, "numbers"
    SUM = "sum", 1, "group"
    HIGHEST = "highest", 1
    LABEL = "labelled", 1, "label"  # the engine never gets this one

    def __init__(self, kind: str, count: int, *details: str) -> None:
        self.kind, self.count, self.details = kind, count, details

    __hash__ = object.__hash__  # an enum's own is in Python, and a program is hashed node by node


# By a term of how things stood at the closing, the same of the whole deal.
AT_CLOSING = {Op.POINTS_AT_CLOSING: Op.POINTS, Op.TRICKS_AT_CLOSING: Op.TRICKS, Op.MELDS_AT_CLOSING: Op.MELDS}


class Node(NamedTuple):
    op: Op
    operands: tuple[int, ...] = ()  # indexes of earlier nodes
    group: int = 0  # an index of GROUPS
    number: int = 0  # the constant, the divisor, the trick counted from 0, or an index of TRUMP_SUITS
    word: str = ""  # that is said, or the label
    cards: NamedCards = NO_CARDS
    numbers: tuple[int, ...] = ()


Program = tuple[Node, ...]
"""Equal nodes are shared, the order is canonical, and the last node is the whole."""
