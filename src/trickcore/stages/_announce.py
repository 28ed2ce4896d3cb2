"""The soloist's announcement."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import final

from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Aliases, Flag, Setting, Text
from trickcore.declaring._roles import Role, Seat
from trickcore.game import Game
from trickcore.rules._move_names import move_name
from trickcore.rules._stage import Effect, Settings, Stage, Word
from trickcore.rules._values import Bid, Call
from trickcore.view._events import BidMade, Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@final
@declared
class Announce(Stage):
    """The soloist says a word, or passes. A score formula reads it with ``soloist.said(word)``.

    :param word: what it may say.
    :param leads: whether saying it gives the soloist the first lead.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    _may_repeat = True

    word: Text
    leads: Flag = False
    aliases: Aliases = field(default=(), compare=False)

    def _effects(self) -> Effect:
        return Effect.CHOOSES_LEADER if self.leads else Effect.NOTHING

    def _first_seat(self) -> Role:
        return Seat.SOLOIST

    def _words(self, setting: Setting) -> Sequence[Word]:
        return [Word(self.word, aliases=self.aliases)]

    def _settings(self) -> Settings:
        return Settings(may_pass=True)

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        word = move_name(Call(self.word), view.rules.deck)
        yield Message("task.announce_and_lead" if self.leads else "task.announce", word=word)

    def _event(self, seat: int, move: Bid | Call, dealer: int) -> Event:
        return BidMade(seat, move)._noting(word_is="announcement")

    def _reason(self, view: View, move: Bid | Call, sample: Game) -> tuple[Motive, Message]:
        if move is Bid.PASS:
            return Motive.PASSES, _phrases.with_hand(view, "pass")
        return Motive.ANNOUNCES, _phrases.with_hand(view, "announces", word=move_name(move, view.rules.deck))
