"""What a seat sees happen, in order: see :attr:`View.events <trickcore.View.events>`.

Events are frozen records, with ``None`` for a card that the seat did not see. Later releases may add kinds,
so skip the ones that you do not know.
"""

from __future__ import annotations

from dataclasses import dataclass

from trickcore.cards import Card, CardSet
from trickcore.rules import Bid, Result

__all__ = [
    "BidMade",
    "Dealt",
    "Discarded",
    "Drew",
    "Ended",
    "Event",
    "HandShown",
    "PipPaid",
    "Played",
    "TrickWon",
]


@dataclass(frozen=True)
class Event:
    """The base class of all events."""


@dataclass(frozen=True)
class Dealt(Event):
    """The deal. ``hand`` is the viewer's own, and is empty for a spectator."""

    dealer: int
    hand: CardSet
    turn_up: Card | None


@dataclass(frozen=True)
class BidMade(Event):
    """A seat said play or pass."""

    seat: int
    bid: Bid


@dataclass(frozen=True)
class Drew(Event):
    """A seat took a card from the stock. A soloist takes the monte in deck order."""

    seat: int
    card: Card | None


@dataclass(frozen=True)
class Discarded(Event):
    """The soloist laid a card face down."""

    seat: int
    card: Card | None


@dataclass(frozen=True)
class Played(Event):
    """A seat played a card to the trick."""

    seat: int
    card: Card


@dataclass(frozen=True)
class TrickWon(Event):
    """A seat took the trick. ``cards`` is in the order played; in Tarocchi, a Fool goes back to its owner."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class PipPaid(Event):
    """A pip left one seat's pile or discards for another's pile, in place of the Fool."""

    seat: int
    to: int
    card: Card


@dataclass(frozen=True)
class HandShown(Event):
    """A partner showed the viewer its hand."""

    seat: int
    cards: CardSet


@dataclass(frozen=True)
class Ended(Event):
    """The deal is over, and the discards are turned up to be counted."""

    result: Result
    discards: CardSet
