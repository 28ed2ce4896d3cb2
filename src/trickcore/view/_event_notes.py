"""Gives a view's events what their messages need from the rules and the deal. It is all public, and an
event's notes are the same whenever the view is taken."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from trickcore.cards import CardSet, Suit
from trickcore.rules import Bid
from trickcore.view import _facts
from trickcore.view._events import BidMade, Carried, Ended, Event, Played, Scored, TrickWon

if TYPE_CHECKING:  # at run time, View imports this
    from trickcore.view.core import View


def add_notes(view: View, told: Sequence[Event]) -> None:
    rules, called, trick_notes = view.rules._definition, view.called, _trick_notes(view, told)
    for event in told:
        notes: dict[str, Any] = {}
        if type(event) is Played and event.card is called:
            notes = {"shows": "no_partner" if event.seat == view.soloist else "partner"}
        elif type(event) is TrickWon:
            notes = next(trick_notes, {})
        elif type(event) is Carried and rules.carry:
            notes = {"label": rules.carry.label}
        elif type(event) is Scored:
            notes = {"lowest_wins": rules.lowest_wins}
        elif type(event) is Ended:
            notes = _result_notes(view, told)
        event._noting(family=rules.trick.deck.family, **notes)


def _trick_notes(view: View, told: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """For each trick in turn; or none, where points would only count the tricks."""
    rules = view.rules._definition
    if _facts.points_are_tricks(view):
        return
    excuses = {card for card in rules.trick.deck.cards.of(Suit.TRUMPS)[:1] if _facts.is_excuse(view, card)}
    for number, won in enumerate((event for event in told if type(event) is TrickWon), 1):
        kept = CardSet(card for card in won.cards if card not in excuses or card in view.captured(won.seat))
        points = _facts.trick_points(view, kept, number)
        yield {"worth": _facts.real_points(view.rules, points), "in_threes": rules.counting == "threes"}


def _result_notes(view: View, told: Sequence[Event]) -> dict[str, Any]:
    if view._is_thrown_in:
        has_all_passed = all(event.bid is Bid.PASS for event in told if type(event) is BidMade)
        return {"thrown_in": "all_passed" if has_all_passed else "thrown_in"}
    sides, melds = _facts.seats_by_side(view), _facts.melds_by_seat(view, told)
    is_early = len(view.tricks) < view.rules._definition.setting.tricks and any(view.hand_sizes)
    return {
        "sides": [_side_notes(view, sides[side], melds) for side in sorted(sides, key=str)],
        "is_stock": view.stock_size > 0,
        **({"ended_early": True} if is_early else {}),
    }


def _side_notes(view: View, seats: list[int], melds: list[int]) -> dict[str, Any]:
    notes: dict[str, Any] = {"seats": tuple(seats)}
    has_trick_bids = _facts.has_trick_bids(view)
    if not _facts.points_are_tricks(view):
        notes["points"] = _facts.points_by_seat(view)[seats[0]]
    if has_trick_bids or "points" not in notes:
        notes["tricks"] = sum(_facts.tricks_won(view)[seat] for seat in seats)
    if has_trick_bids:
        notes["bid"] = sum(view.bids[seat] or 0 for seat in seats)
    if melds and (declared := sum(melds[seat] for seat in seats)):
        notes["melds"] = declared
    if view.soloist in seats:
        notes["role"] = "soloist" if len(seats) == 1 else "takers"
        if (needed := _facts.target(view)) is not None:
            notes["needed"] = needed
    elif view.soloist is not None:
        notes["role"] = "defender" if len(seats) == 1 else "allies" if _facts.is_solo(view) else "defenders"
    return notes
