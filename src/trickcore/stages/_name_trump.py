"""Naming the trump suit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import final

from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.cards import Suit
from trickcore.cards.suit import SUITS
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Flag, Setting
from trickcore.declaring._roles import Role, Seat, SomeSeat
from trickcore.game import Game
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Effect, Stage, Word, refuse_if
from trickcore.rules._values import Call, Move
from trickcore.view._events import Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@dataclass(frozen=True)
class TrumpNamed(Event):
    """A seat named the trump suit."""

    seat: int
    suit: Suit

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.trump_named", self.seat, suit=self._deck._named(self.suit))

    def _moves(self) -> tuple[Move | None, ...]:
        return (Call(str(self.suit)),)


@final
@declared
class NameTrump(Stage):
    """One seat names the trump suit. The move is ``Call(str(suit))``, or any name of the suit.

    :param by: who names it.
    :param leads: whether that seat also leads the first trick.
    """

    by: SomeSeat = Seat.SOLOIST
    leads: Flag = False

    def _effects(self) -> Effect:
        return Effect.CHOOSES_TRUMP | (Effect.CHOOSES_LEADER if self.leads else Effect.NOTHING)

    def _first_seat(self) -> Role:
        return self.by

    def _words(self, setting: Setting) -> Sequence[Word]:
        suits = enumerate(SUITS[:4])
        return [
            Word(str(suit), number, trump=suit, is_in_formulas=False)
            for number, suit in suits
            if setting.deck.cards.of(suit)
        ]

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(not self._words(rules.setting), "stages: the deck has no suit for NameTrump to name")

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        yield Message("task.name_trump")

    def _event(self, seat: int, move: Call, dealer: int) -> Event:
        return TrumpNamed(seat, Suit(move.word))

    def _reason(self, view: View, move: Call, sample: Game) -> tuple[Motive, Message]:
        return Motive.NAMES_TRUMP, _phrases.makes_trumps(view, Suit(move.word))
