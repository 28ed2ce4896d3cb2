"""What a seat sees happen, in order: see :attr:`View.events <trickcore.View.events>`.

Events are frozen records, with ``None`` for a card that the seat did not see. Later releases may add kinds,
so skip the ones that you do not know.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from trickcore._plumbing.attributes import default_state, set_state
from trickcore._plumbing.pydantic_hooks import record_core_schema, record_json_schema
from trickcore.cards import Card, CardSet, Suit
from trickcore.rules import Bid, Call, Result
from trickcore.view._seat_names import SeatNames

__all__ = [
    "BidMade",
    "CardCalled",
    "CardPassed",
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
    "Scored",
    "Swapped",
    "TrickWon",
    "TrumpNamed",
]


@dataclass(frozen=True)
class Event:
    """The base class of all events."""

    # What the message needs beyond the fields, such as the deck's family: plain data that all seats know. It
    # has a slot, so that vars(event) stays the fields.
    __slots__ = ("__dict__", "__weakref__", "_notes")

    def message(self, names: Iterable[str | None] | None = None, language: str = "en") -> str:
        """One line for a log.

        An event from a view names its cards as that game's deck does, and tells a trick's points and the
        result by sides. One that was made or loaded alone has no rules to go by, and says less.

        :param names: the players, by seat. If just one is ``None``, that is the reader, who is spoken to.
        :param language: ``"en"``, ``"it"``, ``"es"`` or ``"fr"``.
        """
        from trickcore.events._wording import line_of

        return line_of(self, SeatNames.marking_reader(names, language))

    def __getstate__(self) -> Any:
        return default_state(self)

    def __setstate__(self, state: Any) -> None:
        set_state(self, state)  # pickle's own way would trip on the frozen class

    # A user's own kind has no record, so Pydantic treats it as any other dataclass.
    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any, /) -> Any:
        return record_core_schema(cls) if cls.__module__ == __name__ else handler(source)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any, /) -> Any:
        return record_json_schema(cls) if cls.__module__ == __name__ else handler(schema)


@dataclass(frozen=True)
class Dealt(Event):
    """The deal. ``hand`` is the viewer's own, and is empty for a spectator."""

    dealer: int
    hand: CardSet
    turn_up: Card | None


@dataclass(frozen=True)
class BidMade(Event):
    """A seat bid, announced or passed."""

    seat: int
    bid: Bid | Call


@dataclass(frozen=True)
class Drew(Event):
    """A seat took a card from the stock. An exchange takes the whole stock, in deck order."""

    seat: int
    card: Card | None


@dataclass(frozen=True)
class Discarded(Event):
    """The seat that took the stock laid a card aside: face down, unless it was a last resort."""

    seat: int
    card: Card | None


@dataclass(frozen=True)
class TrumpNamed(Event):
    """A seat named the trump suit."""

    seat: int
    suit: Suit


@dataclass(frozen=True)
class CardCalled(Event):
    """The soloist named the card whose holder is its partner."""

    seat: int
    card: Card


@dataclass(frozen=True)
class CardPassed(Event):
    """A seat laid a card face down for another. It arrives once every seat has passed."""

    seat: int
    to: int
    card: Card | None


@dataclass(frozen=True)
class Received(Event):
    """The viewer picked up the cards that were passed to it."""

    seat: int
    giver: int
    cards: CardSet


@dataclass(frozen=True)
class HolderFound(Event):
    """The turn went to the holder of a card, and so everybody knows who that is."""

    seat: int
    card: Card


@dataclass(frozen=True)
class Melded(Event):
    """A seat declared a meld, and showed its cards."""

    seat: int
    meld: Call
    cards: CardSet


@dataclass(frozen=True)
class Swapped(Event):
    """A seat took the turn-up into its hand. The card that it gave is the turn-up now."""

    seat: int
    gave: Card
    took: Card


@dataclass(frozen=True)
class Played(Event):
    """A seat played a card to the trick."""

    seat: int
    card: Card


@dataclass(frozen=True)
class TrickWon(Event):
    """A seat took the trick. ``cards`` is in the order played; a Fool may go back to its owner."""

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
class Scored(Event):
    """What goes on the score sheet, by seat. It comes just before the end, in rules with a score formula."""

    scores: tuple[int, ...]


@dataclass(frozen=True)
class Ended(Event):
    """The deal is over, and the discards, or a stock that counts for a side, are turned up to be counted."""

    result: Result
    discards: CardSet


AnyEvent: TypeAlias = (
    Dealt | BidMade | Drew | Discarded | TrumpNamed | CardCalled | CardPassed | Received | HolderFound
    | Melded | Swapped | Played | TrickWon | PipPaid | HandShown | Scored | Ended
)  # fmt: skip
