"""View.prompt: who the seat is, and what it must do now."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from trickcore._messages import Message
from trickcore.cards import Suit
from trickcore.rules import Phase
from trickcore.rules._move_names import label_name, move_name
from trickcore.rules._stage import Effect
from trickcore.view import _facts
from trickcore.view._events import Ended, Scored
from trickcore.view._seat_names import SeatNames
from trickcore.view._tasks import task_of

if TYPE_CHECKING:  # at run time, View imports this
    from trickcore.view.core import View


def prompt_of(view: View, language: str, names: Iterable[str | None] | None) -> str:
    seats = SeatNames(names, language, view.rules.players, view.seat)
    if view.turn is None:
        return " ".join([*_sides(view, seats), *_ending(view, seats), *_carry(view, seats)])
    if view.turn == view.seat:
        now = [part.text(seats.language) for part in task_of(view, seats)]
    else:
        now = [seats.say(f"waiting.{_facts.activity(view)}", name=seats[view.turn])]
    return " ".join([*_sides(view, seats), *_aims(view, seats), *_carry(view, seats), *now])


def _ending(view: View, names: SeatNames) -> list[str]:
    """The result by sides, the winners, and any scores."""
    *_, before, ended = view.events
    has_scores = isinstance(before, Scored) and not view._is_thrown_in
    lines = cast(Ended, ended)._result_lines(names)
    return [*lines, before._line(names)] if has_scores else lines


def _carry(view: View, names: SeatNames) -> Iterator[str]:
    """The seat's own, unless it is 0."""
    carry, amounts = view.rules._definition.carry, view.next_carry or view.carry
    if carry and view.seat is not None and amounts[view.seat]:
        key = "prompt.next_carry" if view.is_over else "prompt.carry"
        yield names.say(key, label=label_name(carry.label), amount=amounts[view.seat])


def _sides(view: View, names: SeatNames) -> Iterator[str]:
    say, seat, soloist = names.say, view.seat, view.soloist
    sides = _facts.seats_by_side(view)
    if seat is None:
        yield say("prompt.watching")
    rules = view.rules._definition
    if seat is not None and not rules.does(Effect.MAKES_SIDES):
        partners = [other for other in sides[view.side(seat)] if other != seat]
        yield say("prompt.partners", names=names.series(partners)) if partners else say("prompt.alone")
    if soloist is None:
        yield from [say("prompt.no_soloist")] * (rules.does(Effect.CHOOSES_SOLOIST) and not view.is_over)
    elif seat is not None and view.side(seat) is not None and rules.does(Effect.MAKES_SIDES):
        yield from _place_beside_soloist(view, seat, soloist, names)
    else:
        yield say("prompt.soloist") if seat == soloist else say("prompt.soloist_is", name=names[soloist])


def _place_beside_soloist(view: View, seat: int, soloist: int, names: SeatNames) -> Iterator[str]:
    say, sides = names.say, _facts.seats_by_side(view)
    partners = [other for other in sides[0] if other != soloist]
    called = view.called and view.rules.deck._named(view.called)
    if seat == soloist:
        yield say("prompt.soloist")
    elif seat in partners:
        key = "prompt.secret_partner" if view.called in view.hand else "prompt.partner"
        yield say(key, name=names[soloist], card=called)
        return
    elif allies := [other for other in sides[1] if other != seat]:
        yield say("prompt.allies", names=names.series(allies), name=names[soloist])
    else:
        yield say("prompt.defender", name=names[soloist])
    if partners:
        yield names.tell("prompt.partner_is", soloist, partner=names[partners[0]])
    elif called and None in sides:
        yield names.tell("prompt.partner_holds", soloist, card=called)
    elif called:
        yield names.tell("prompt.no_partner", soloist)


def _aims(view: View, names: SeatNames) -> Iterator[str]:
    rules, say = view.rules._definition, names.say
    yield from (names.tell("event.sat_out", seat) for seat in view.sitting_out)
    yield from (names.tell("prompt.dummy", seat) for seat in view._dummies)
    if rules.vulnerable_seats:
        yield say("prompt.vulnerable", names=names.series(rules.vulnerable_seats))
    if standing := _facts.standing_bid(view):
        bidder, name = standing
        yield (
            names.tell("prompt.standing", bidder, bid=name)
            if view.soloist is None
            else say("prompt.contract", bid=name)
        )
    if view.soloist is not None and (target := _facts.target(view)) is not None:
        key = (
            "prompt.side_needs"
            if rules.does(Effect.CALLS_PARTNER) or not rules.does(Effect.MAKES_SIDES)
            else "prompt.needs"
        )
        is_ours = view.seat is not None and view.side(view.seat) == view.side(view.soloist)
        yield say(key + ".you" * is_ours, points=_facts.in_points_or_tricks(view, target))
    if view.seat is not None and view.phase is Phase.PLAYING and _facts.has_trick_bids(view):
        bid, taken = view.bids[view.seat], _facts.tricks_won(view)[view.seat]
        yield say("prompt.own_bid", tricks=Message("phrase.tricks", count=bid), taken=taken)
    if not standing and (word := _facts.chosen_game(view)):
        yield say("prompt.game_is", word=move_name(word, view.rules.deck))
    if view.closed_by is not None:
        yield names.tell("prompt.closed", view.closed_by)
    if rules.lowest_wins:
        yield say("prompt.lowest_wins")
    if view.trump not in (None, Suit.TRUMPS):
        yield say("event.trump", suit=rules.trick.deck._named(view.trump))
