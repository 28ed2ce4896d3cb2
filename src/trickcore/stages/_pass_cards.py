"""Passing cards on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, cast, final

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore._messages import Message
from trickcore.advice import _phrases, _trade_offs
from trickcore.advice._values import Motive
from trickcore.cards import Card, CardSet
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Setting, integer, is_sequence, list_of
from trickcore.errors import IllegalMove, Reason
from trickcore.game import Game
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Attempt, Effect, Settings, Stage, refuse_if
from trickcore.rules._values import Trump
from trickcore.view import _facts
from trickcore.view._events import Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@dataclass(frozen=True)
class CardPassed(Event):
    """A seat laid a card face down for another. It arrives once every seat has passed."""

    _move_field = "card"
    seat: int
    to: int
    card: Card | None

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.card_passed", self.seat, self.to, card=self._named([self.card]))


@dataclass(frozen=True)
class Received(Event):
    """The viewer picked up the cards that were passed to it."""

    seat: int
    giver: int
    cards: CardSet

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.received", self.seat, self.giver, cards=self._named(self.cards))

    def _cards_for(self, seat: int | None) -> Iterable[Card]:
        return self.cards


_STEP = integer(-MAX_PLAYERS, MAX_PLAYERS)
_STEPS = list_of(_STEP, MAX_PLAYERS, least=1)
_ONE_OR_BY_DEALER = _STEPS._replace(
    check=lambda steps, name: (_STEPS if is_sequence(steps) else _STEP).check(steps, name),
    resolve=_STEP.resolve,
)


@final
@declared
class PassCards(Stage):
    """From the seat after the dealer, each seat passes cards face down, one move each. They arrive once all
    have been passed.

    :param count: the cards that each seat passes.
    :param steps_by_dealer: how many seats on they go: 1 is to the next seat, and -1 to the one before. Give
        one number, or one for each dealer. With 0, nobody passes in that deal.
    """

    _face_down_refusal = "passed_face_down"

    count: Annotated[int, integer(1, 39)]
    steps_by_dealer: Annotated[int | Sequence[int], _ONE_OR_BY_DEALER] = 1

    def _resolved(self, setting: Setting) -> "PassCards":
        steps = self.steps_by_dealer
        steps = [steps] * setting.players if isinstance(steps, int) else steps
        refuse_if(
            len(steps) != setting.players,
            f"steps_by_dealer must have one number for each of {setting.players} dealers",
        )
        refuse_if(
            self.count > setting.hand_size, f"count is {self.count}, but a hand has {setting.hand_size} cards"
        )
        return replace(super()._resolved(setting), steps_by_dealer=[step % setting.players for step in steps])

    def _neighbour(self, seat: int, dealer: int, way: int) -> int:
        """The seat that it gives to; or with a way of -1, gets from."""
        steps = self._settings().steps
        return (seat + way * steps[dealer]) % len(steps)

    def _effects(self) -> Effect:
        return Effect.LAYS_CARDS

    def _most_moves(self, setting: Setting) -> int:
        return setting.players * self.count

    def _settings(self) -> Settings:
        return Settings(size=self.count, steps=cast(Sequence[int], self.steps_by_dealer))

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(rules.does(Effect.EXCHANGES), "stages may have an Exchange or PassCards, but not both")
        refuse_if(
            rules.trump is Trump.DEALERS_LAST,
            "trump: the dealer's last card could change hands unseen in PassCards",
        )
        for index, stage in enumerate(earlier):
            refuse_if(
                isinstance(stage._first_seat(), Card) or Effect.CALLS_PARTNER in stage._effects(),
                f"stages[{index}], {type(stage).__name__}: it must come after PassCards, "
                "which could move its card unseen",
            )

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        return attempt.refused(Reason.NOT_IN_HAND if isinstance(attempt.move, Card) else Reason.CARD_EXPECTED)

    def _cards_to_lay(self, view: View) -> int:
        return view.hand_sizes[view.turn or 0] - view.rules.hand_size + self.count

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        cards = Message("phrase.cards", count=self._cards_to_lay(view))
        yield Message(
            "task.pass_cards", cards=cards, name=names[self._neighbour(view.turn or 0, view.dealer, 1)]
        )

    def _picture_notes(self, view: View, names: SeatNames) -> Iterator[Message]:
        if view.seat is not None:
            yield Message("picture.passing", name=names[self._neighbour(view.seat, view.dealer, 1)])

    def _event(self, seat: int, move: Card | None, dealer: int) -> Event:
        return CardPassed(seat, self._neighbour(seat, dealer, 1), move)

    def _arrival(self, seat: int, cards: CardSet, dealer: int) -> Event:
        return Received(seat, self._neighbour(seat, dealer, -1), cards)

    def _reason(self, view: View, move: Card, sample: Game) -> tuple[Motive, Message]:
        described, value = _phrases.described(view, move, in_suit=True), _facts.card_points(view, [move])
        points = _phrases.face_value(view.rules, value)
        return Motive.GIVES, Message(
            "advice.gives_points" if value else "advice.gives", card=described, points=points
        )

    def _trade_offs(self, view: View, move: Card, sample: Game) -> Iterator[Message]:
        if not _facts.is_excuse(view, move):
            yield from _trade_offs.thrown_away(view, move)
            yield _trade_offs.kept(view, move)
