"""The events that belong to no one stage. trickcore/events.py lists them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from trickcore._messages import Message, capitalised, in_series
from trickcore._plumbing.attributes import default_state, set_state
from trickcore._plumbing.pydantic_hooks import record_core_schema, record_json_schema
from trickcore.cards import Card, CardSet, Deck, _names
from trickcore.errors import wrong_type
from trickcore.rules._move_names import label_name, move_name
from trickcore.rules._swap import SWAP_WORD
from trickcore.rules._values import CLOSE_WORD, Bid, Call, Move, Result
from trickcore.view._result_lines import result_lines
from trickcore.view._seat_names import SeatNames

_DECKS = {family: Deck(family) for family in _names.FAMILY_RANKS}


@dataclass(frozen=True)
class Event:
    """The base class of all events."""

    # What the message needs beyond the fields, such as the deck's family: plain data that all seats know.
    # Pickles hold these notes, so a key keeps its meaning for good. They have a slot, so that vars(event)
    # stays the fields.
    __slots__ = ("__dict__", "__weakref__", "_notes")
    __module__ = "trickcore.events"
    _move_field: ClassVar[str] = ""

    def message(self, names: Iterable[str | None] | None = None, language: str = "en") -> str:
        """One line for a log.

        An event from a view names its cards as that game's deck does, and tells a trick's points and the
        result by sides. One that was made or loaded alone has no rules to go by, and says less.

        :param names: the players, by seat. If just one is ``None``, that is the reader, who is spoken to.
        :param language: ``"en"``, ``"it"``, ``"es"``, ``"fr"`` or ``"de"``.
        """
        return self._line(SeatNames.marking_reader(names, language))

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("trickcore."):
            cls.__module__ = Event.__module__

    def _line(self, names: SeatNames) -> str:
        raise wrong_type("an event", "one of the kinds in trickcore.events", self)

    def _moves(self) -> tuple[Move | None, ...]:
        """The move that it tells of, if it tells of one."""
        return (getattr(self, self._move_field),) if self._move_field else ()

    def _cards_for(self, seat: int | None) -> Iterable[Card]:
        """Those that it brings into the seat's hand."""
        return ()

    def _noting(self, **notes: object) -> "Event":
        object.__setattr__(self, "_notes", self._noted | notes)
        return self

    @property
    def _noted(self) -> dict[str, Any]:
        return getattr(self, "_notes", {})

    @property
    def _deck(self) -> Deck:
        return _DECKS[self._noted.get("family", "tarot")]

    def _named(self, cards: Iterable[Card | None]) -> Message | str:
        named = [
            Message("form.the", words=self._deck._named(card)) if card else Message("phrase.unseen_card")
            for card in cards
        ]
        return in_series(named or [Message("phrase.cards", count=0)])

    def __getstate__(self) -> Any:
        return default_state(self)

    def __setstate__(self, state: Any) -> None:
        set_state(self, state)  # pickle's own way would trip on the frozen class

    # A user's own kind has no record, so Pydantic treats it as any other dataclass.
    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any, /) -> Any:
        return record_core_schema(cls) if cls.__module__ == Event.__module__ else handler(source)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any, /) -> Any:
        return record_json_schema(cls) if cls.__module__ == Event.__module__ else handler(schema)


@dataclass(frozen=True)
class Dealt(Event):
    """The deal. ``hand`` is the viewer's own, and is empty for a spectator."""

    dealer: int
    hand: CardSet
    turn_up: Card | None

    def _line(self, names: SeatNames) -> str:
        turned = [names.say("event.turn_up", card=self._named([self.turn_up]))] if self.turn_up else []
        return " ".join([names.tell("event.dealt", self.dealer), *turned])


@dataclass(frozen=True)
class Carried(Event):
    """What each seat brings into the deal. It comes just after the deal, in rules with a carry."""

    carry: tuple[int, ...]

    def _line(self, names: SeatNames) -> str:
        label = capitalised(label_name(self._noted.get("label", "carry")).text(names.language))
        return names.say("event.carried", label=label, amounts=names.with_values(self.carry))


@dataclass(frozen=True)
class BidMade(Event):
    """A seat bid, doubled, announced or passed."""

    _move_field = "bid"
    seat: int
    bid: Bid | Call

    def _line(self, names: SeatNames) -> str:
        kind = self._noted.get("word_is", "offer")
        if self.bid is Bid.PASS:
            return names.tell(
                "event.announced_nothing" if kind == "announcement" else "event.passed", self.seat
            )
        if kind == "tricks":
            tricks = Message("phrase.tricks", count=int(str(self.bid)))
            return names.tell("event.bid_tricks", self.seat, tricks=tricks)
        if kind == "double":
            return names.tell(f"event.{self.bid}", self.seat)
        if kind == "trump":
            return names.tell("event.trump_named", self.seat, suit=move_name(self.bid, self._deck))
        key = (
            "said"
            if self.bid is Bid.PLAY
            else {"offer": "bid", "announcement": "announced"}.get(kind, "said")
        )
        return names.tell(f"event.{key}", self.seat, word=move_name(self.bid, self._deck))


@dataclass(frozen=True)
class SatOut(Event):
    """A seat will play no cards, since its partner plays alone. Its hand stays hidden."""

    seat: int

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.sat_out", self.seat)


@dataclass(frozen=True)
class Drew(Event):
    """A seat took a card from the stock. An exchange takes the whole stock, in deck order."""

    seat: int
    card: Card | None

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.drew", self.seat, card=self._named([self.card]))

    def _cards_for(self, seat: int | None) -> Iterable[Card]:
        return [self.card] if self.card and seat == self.seat else ()


@dataclass(frozen=True)
class HolderFound(Event):
    """The turn went to the holder of a card, and so everybody knows who that is."""

    seat: int
    card: Card

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.holder_found", self.seat, card=self._named([self.card]))


@dataclass(frozen=True)
class Melded(Event):
    """A seat declared a meld, and showed its cards."""

    _move_field = "meld"
    seat: int
    meld: Call
    cards: CardSet

    def _line(self, names: SeatNames) -> str:
        return names.tell(
            "event.melded", self.seat, meld=move_name(self.meld, self._deck), cards=self._named(self.cards)
        )


@dataclass(frozen=True)
class Swapped(Event):
    """A seat took the turn-up into its hand. The card that it gave is the turn-up now."""

    seat: int
    gave: Card
    took: Card

    def _line(self, names: SeatNames) -> str:
        return names.tell(
            "event.swapped", self.seat, gave=self._named([self.gave]), took=self._named([self.took])
        )

    def _moves(self) -> tuple[Move | None, ...]:
        return (Call(SWAP_WORD),)


@dataclass(frozen=True)
class Closed(Event):
    """A seat closed the stock, so nobody draws any more."""

    seat: int

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.closed", self.seat)

    def _moves(self) -> tuple[Move | None, ...]:
        return (Call(CLOSE_WORD),)


@dataclass(frozen=True)
class Played(Event):
    """A seat played a card to the trick, or a dummy had one played for it."""

    _move_field = "card"
    seat: int
    card: Card

    def _line(self, names: SeatNames) -> str:
        return names.tell(
            f"event.{self._noted.get('shows', 'played')}", self.seat, card=self._named([self.card])
        )


@dataclass(frozen=True)
class TrickWon(Event):
    """A seat took the trick. ``cards`` is in the order played; a Fool may go back to its owner."""

    seat: int
    cards: tuple[Card, ...]

    def _line(self, names: SeatNames) -> str:
        if "worth" not in self._noted:
            return names.tell("event.trick_won", self.seat)
        unit = "phrase.card_points" if self._noted["in_threes"] else "phrase.points"
        return names.tell("event.points_won", self.seat, points=Message(unit, count=self._noted["worth"]))


@dataclass(frozen=True)
class PipPaid(Event):
    """A pip left one seat's pile or discards for another's pile, in place of the Fool."""

    seat: int
    to: int
    card: Card

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.pip_paid", self.seat, self.to, card=self._named([self.card]))


@dataclass(frozen=True)
class HandShown(Event):
    """A seat laid its hand open, or a partner showed its hand to the viewer."""

    seat: int
    cards: CardSet

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.hand_shown", self.seat, cards=self._named(self.cards))


@dataclass(frozen=True)
class Scored(Event):
    """What goes on the score sheet, by seat. It comes just before the end, in rules with a score formula."""

    scores: tuple[int, ...]

    def _line(self, names: SeatNames) -> str:
        key = "event.scored_low" if self._noted.get("lowest_wins") else "event.scored"
        return names.say(key, scores=names.with_values(self.scores))


@dataclass(frozen=True)
class Ended(Event):
    """The deal is over, and the discards, or a stock that counts for a side, are turned up to be counted."""

    result: Result
    discards: CardSet

    def _line(self, names: SeatNames) -> str:
        key = "event.stock_counted" if self._noted.get("is_stock") else "event.discards_counted"
        turned = [names.say(key, cards=self._named(self.discards))] if self.discards else []
        return " ".join([*self._result_lines(names), *turned])

    def _result_lines(self, names: SeatNames) -> list[str]:
        return result_lines(self.result, self._noted, names)
