"""What a seat sees happen, in order: see :attr:`View.events <trickcore.View.events>`.

Events are frozen records, with ``None`` for a card that the seat did not see. Later releases may add kinds,
so skip the ones that you do not know.
"""

from typing import TypeAlias

from trickcore.stages._call_card import CardCalled
from trickcore.stages._exchange import Discarded
from trickcore.stages._name_trump import TrumpNamed
from trickcore.stages._pass_cards import CardPassed, Received
from trickcore.view._events import (
    BidMade,
    Carried,
    Closed,
    Dealt,
    Drew,
    Ended,
    Event,
    HandShown,
    HolderFound,
    Melded,
    PipPaid,
    Played,
    SatOut,
    Scored,
    Swapped,
    TrickWon,
)

__all__ = [
    "BidMade",
    "CardCalled",
    "CardPassed",
    "Carried",
    "Closed",
    "Dealt",
    "Discarded",
    "Drew",
    "Ended",
    "Event",
    "HandShown",
    "HolderFound",
    "Melded",
    "PipPaid",
    "Played",
    "Received",
    "SatOut",
    "Scored",
    "Swapped",
    "TrickWon",
    "TrumpNamed",
]

AnyEvent: TypeAlias = (
    Dealt | BidMade | Drew | Discarded | TrumpNamed | CardCalled | CardPassed | Received | HolderFound
    | Melded | Swapped | Played | TrickWon | PipPaid | HandShown | SatOut | Scored | Ended | Carried | Closed
)  # fmt: skip
