"""What a move is for: a contract, a nil, a moon or a slam."""

from collections.abc import Iterator

from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.cards import Card
from trickcore.rules import Phase
from trickcore.rules._stage import Effect
from trickcore.view import View, _facts

# Of all the points, that a move must be expected to bring. A moon may fail and still be worth trying.
_SHARE_FOR_A_MOON = 0.5
_CHANCE_FOR_A_MOON = 0.25
_SHARE_FOR_A_SLAM = 0.85


def _side_of(view: View, seat: int) -> list[int]:
    return [other for other in range(view.rules.players) if _facts.are_allies(view, seat, other)]


def _unbroken_nils(view: View) -> list[int]:
    won, seats = _facts.tricks_won(view), range(view.rules.players)
    return [seat for seat in seats if view.rules._has_nil and view.bids[seat] == 0 == won[seat]]


def standing(view: View, seat: int, *, takes: bool) -> Iterator[Message]:
    """Against a bid of tricks, or a contract for them; with `takes`, once this trick is won."""
    bid, won, side = view.bids[seat], _facts.tricks_won(view), _side_of(view, seat)
    if view.rules._definition.does(Effect.BIDS_TRICKS) and bid is not None:
        if seat in _unbroken_nils(view):
            yield Message("plan.breaks_nil" if takes else "plan.nil")
        elif view.rules._pools_bids:
            tricks = sum(won[each] for each in side) + takes
            against = _phrases.against_bid(tricks, sum(view.bids[each] or 0 for each in side), "side_")
            yield Message("phrase.side_then" if takes else "phrase.side_now", standing=against)
        else:
            against = _phrases.against_bid(won[seat] + takes, bid)
            yield Message("phrase.then" if takes else "phrase.now", standing=against)
    elif _facts.points_are_tricks(view) and isinstance(needed := _facts.target(view), int):
        tricks, is_taker = view.rules._definition.setting.tricks, view.soloist in side
        lacking = (needed if is_taker else tricks - needed + 1) - sum(won[each] for each in side)
        key = "plan.contract" if is_taker else "plan.defence"
        if view.rules.points_per_trick and 0 < lacking <= tricks - len(view.tricks):
            more = Message("phrase.tricks", count=lacking - takes)
            yield Message(f"{key}_met") if lacking == takes else Message(key, tricks=more)


def for_nil(view: View, seat: int, winning: int) -> Iterator[Message]:
    """For a card after which that seat is winning the trick."""
    nils, seats = [other for other in _unbroken_nils(view) if other != seat], _facts.trick_seats(view)
    before = seats[view.trick_rules.winner(view.table, view.trump)] if view.table else None
    in_danger = {before, *seats[len(view.table) + 1 :]}
    if winning == seat and in_danger & {*nils} & {*_side_of(view, seat)}:
        yield Message("plan.covers_nil")
    elif winning in nils and winning not in _side_of(view, seat):
        yield Message("plan.attacks_nil")


def _points_in(view: View, cards: tuple[Card, ...]) -> int:
    """Leaving out the cards that are a bonus."""
    return sum(max(_facts.card_points(view, [card]), 0) for card in cards) + view.rules.points_per_trick


def _scorers(view: View) -> set[int]:
    return {trick.winner for trick in view.tricks if _points_in(view, trick.cards)}


def _whole(view: View) -> int:
    other_tricks = view.rules._definition.setting.tricks - 1
    return _points_in(view, tuple(view.rules.deck)) + view.rules.points_per_trick * other_tricks


def against_moon(view: View, seat: int, card: Card, taker: int | None) -> Iterator[Message]:
    """Once an opponent has half of the points, and nobody else any. `taker` is sure of the trick, if anybody
    is."""
    if not view.rules._has_moon or len(scorers := _scorers(view)) != 1 or scorers & {*_side_of(view, seat)}:
        return
    taken = sum(_points_in(view, trick.cards) for trick in view.tricks)
    if not _whole(view) <= 2 * taken < 2 * _whole(view):
        return
    is_stopped = taker is not None and taker not in scorers and _points_in(view, (*view.table, card))
    yield Message("plan.stops_moon" if is_stopped else "plan.moon_threat")


def aim(view: View, points: float, chance: float) -> Iterator[Message]:
    """What the search expects of a move shows whether it plays for everything."""
    rules = view.rules
    if view.phase is Phase.BIDDING or view.turn is None or not (rules._has_moon or rules._has_slam):
        return
    side, whole = {*_side_of(view, view.turn)}, _whole(view)
    if rules._has_moon and _scorers(view) <= side:
        if chance >= _CHANCE_FOR_A_MOON and points >= _SHARE_FOR_A_MOON * whole > 0:
            yield Message("plan.moon")
    elif rules._has_slam and {trick.winner for trick in view.tricks} <= side:
        least = whole - 0.5 if _facts.points_are_tricks(view) else _SHARE_FOR_A_SLAM * whole
        if points >= least > 0:
            yield Message("plan.slam")
