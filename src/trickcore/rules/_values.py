"""The enums and records that games and views hand out."""

from __future__ import annotations

import enum
import functools
from typing import NamedTuple, TypeAlias

from trickcore._messages import Message
from trickcore.cards import Card


class Bid(enum.Enum):
    """A move of the bidding. Later releases may add members."""

    __module__ = "trickcore"

    PLAY = "play"
    PASS = "pass"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Bid.{self.name}"


class Phase(enum.Enum):
    """What kind of move a deal is waiting for."""

    __module__ = "trickcore"

    BIDDING = "bidding"
    DISCARDING = "discarding"
    PLAYING = "playing"
    OVER = "over"

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


class Trump(enum.Enum):
    """A way for the deal to choose the trump suit."""

    __module__ = "trickcore"

    TURN_UP = "turn_up"
    """The last card of the stock lies face up."""
    DEALERS_LAST = "dealers_last"
    """The dealer's last card is shown to all."""

    def __repr__(self) -> str:
        return f"Trump.{self.name}"


class Trick(NamedTuple):
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """In the order played."""
    winner: int
    """The seat that took it."""


class Result(NamedTuple):
    """How a deal ended."""

    points: tuple[int, ...]
    """By seat, the total of that seat's side."""
    payoffs: tuple[float, ...]
    """By seat; they sum to zero."""
    winners: tuple[int, ...]
    """Seats, ascending; none in a draw or a thrown-in deal."""


# Pickles name a class by its module, and the package's own name is the one that will not move.
Trick.__module__ = Result.__module__ = "trickcore"

Move: TypeAlias = Card | Bid


@functools.cache
def bid_words() -> dict[str, Bid]:
    """By the word in any language, folded to lower case."""
    return {word.casefold(): bid for bid in Bid for word in Message(f"bid.{bid.value}").texts().values()}
