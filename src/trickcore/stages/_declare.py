"""One seat's choice among some words."""

from collections.abc import Iterator, Sequence
from typing import Annotated, final

from trickcore._engine.rules.limits import MAX_CHOICES
from trickcore._messages import Message, in_series
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.declaring._declared import declared, part_of
from trickcore.declaring._field_types import Flag, Setting, list_of
from trickcore.declaring._roles import Role, Seat, SomeSeat
from trickcore.game import Game
from trickcore.rules._move_names import move_name
from trickcore.rules._stage import Effect, Settings, Stage, Word, refuse_if
from trickcore.rules._values import Bid, Call, Phase
from trickcore.stages._offer import Offer, effects_of_offers, going_alone, offer_for
from trickcore.view._events import BidMade, Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@final
@declared
class Declare(Stage):
    """One seat says one of some words, which takes effect at once. A formula reads it with ``said(word)``.

    :param offers: up to 79, with no ``value``, ``needs``, ``calls`` or ``stock_side``. Several of these
        stages may share an offer.
    :param by: who declares.
    :param may_pass: whether it may say ``pass`` instead. A seat whose conditions bar every offer always may.
    :param leads: whether saying one gives that seat the first lead.
    """

    _may_repeat = True
    _activity = "declaring"

    offers: Annotated[Sequence[Offer], list_of(part_of(Offer), MAX_CHOICES - 1, least=1)]
    by: SomeSeat = Seat.SOLOIST
    may_pass: Flag = False
    leads: Flag = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for offer in self.offers:
            refuse_if(
                offer.value or (offer.needs, offer.calls, offer.stock_side) != (None, None, None),
                f"offers: {offer.word!r} is no bid here, so it takes no value, needs, calls or stock_side",
            )

    def _effects(self) -> Effect:
        return effects_of_offers(self.offers) | (Effect.CHOOSES_LEADER if self.leads else Effect.NOTHING)

    def _first_seat(self) -> Role:
        return self.by

    def _words(self, setting: Setting) -> Sequence[Word]:
        return [offer._as_word(is_bid=False) for offer in self.offers]

    def _has_pass(self) -> bool:
        return self.may_pass or all(offer.when is not None for offer in self.offers)

    def _settings(self) -> Settings:
        phase = Phase.NAMING_TRUMP if Effect.OFFERS_PLAY in self._effects() else Phase.ANNOUNCING
        return Settings(phase=phase, may_pass=self.may_pass)

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        words = [
            Message("phrase.quoted", word=move_name(move, view.rules.deck)) for move in view.legal_moves()
        ]
        yield Message("task.declare", words=in_series(words, "either"))
        yield from going_alone(
            filter(None, (offer_for(self.offers, move) for move in view.legal_moves())), view.rules.deck
        )

    def _event(self, seat: int, move: Bid | Call, dealer: int) -> Event:
        offer = offer_for(self.offers, move)
        return BidMade(seat, move)._noting(word_is="trump" if offer and offer._is_a_suit() else "declaration")

    def _reason(self, view: View, move: Bid | Call, sample: Game) -> tuple[Motive, Message]:
        if (offer := offer_for(self.offers, move)) is None:
            return Motive.PASSES, _phrases.with_hand(view, "pass")
        reason = _phrases.with_hand(view, "announces", word=offer._name(view.rules.deck))
        if not (trumps := offer._makes_trumps(view)):
            return Motive.ANNOUNCES, reason
        return Motive.NAMES_TRUMP, trumps if offer._is_a_suit() else _phrases.joined(reason, trumps)
