"""Bids of a number of tricks."""

from collections.abc import Iterator, Sequence
from typing import cast, final

from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Flag, Setting
from trickcore.errors import IllegalMove, Reason
from trickcore.game import Game
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Attempt, Effect, Settings, Stage, Word, refuse_if
from trickcore.rules._values import Call
from trickcore.view import _facts
from trickcore.view._events import BidMade, Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@final
@declared
class TrickBids(Stage):
    """From the seat after the dealer, each seat names a number of tricks, from ``"0"`` up to all of them.

    :param dealer_may_not_even: the dealer, who is last, may not make the bids add up to the tricks. That
        lapses if it would leave no bid.
    :param side_may_not_exceed: the bids of a side may not add up to more than the tricks.
    """

    dealer_may_not_even: Flag = False
    side_may_not_exceed: Flag = False

    def _effects(self) -> Effect:
        return Effect.BIDS_TRICKS

    def _words(self, setting: Setting) -> Sequence[Word]:
        return [Word(str(number), number, is_bid=True) for number in range(setting.tricks + 1)]

    def _most_moves(self, setting: Setting) -> int:
        return setting.players

    def _settings(self) -> Settings:
        return Settings(dealer_may_not_even=self.dealer_may_not_even, caps_side=self.side_may_not_exceed)

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(rules.does(Effect.CHOOSES_SOLOIST), "stages may have an Auction or TrickBids, but not both")

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        if str(attempt.move) not in map(str, range(attempt.tricks + 1)):
            return attempt.word_expected()
        if self.side_may_not_exceed and attempt.side_bid + int(str(attempt.move)) > attempt.tricks:
            return attempt.refused(Reason.BID_TOO_HIGH, count=attempt.tricks)
        return attempt.refused(Reason.BIDS_WOULD_BE_EVEN)

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        yield Message("task.bid_tricks")
        tricks = view.rules._definition.setting.tricks
        if self.dealer_may_not_even and view.seat == view.dealer:
            yield Message("task.not_even", count=tricks)
        allies = _facts.seats_by_side(view)[view.side(cast(int, view.seat))]
        if self.side_may_not_exceed and any(view.bids[seat] for seat in allies):
            yield Message("task.side_may_not_exceed", count=tricks)

    def _event(self, seat: int, move: Call, dealer: int) -> Event:
        return BidMade(seat, move)._noting(word_is="tricks")

    def _reason(self, view: View, move: Call, sample: Game) -> tuple[Motive, Message]:
        return Motive.BIDS, _phrases.with_hand(
            view, "bids", bid=Message("phrase.tricks", count=int(move.word))
        )

    def _trade_offs(self, view: View, move: Call, sample: Game) -> Iterator[Message]:
        if view.rules._has_nil and move.word == "0":
            yield Message("plan.bids_nil")
        total = sum(bid or 0 for bid in view.bids) + int(move.word)
        tricks = Message("phrase.tricks", count=view.rules._definition.setting.tricks)
        yield Message("phrase.bids_total", total=total, tricks=tricks)
