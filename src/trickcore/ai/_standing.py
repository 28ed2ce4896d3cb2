"""How a match stands, in the form that the search reads."""

from typing import Literal, NamedTuple

from trickcore._messages import Message
from trickcore._plumbing.arguments import whole
from trickcore.errors import TrickcoreError, wrong_type
from trickcore.match import MAX_LENGTH, MAX_TARGET, MatchView
from trickcore.view import View

_LARGEST = 2**53


class Standing(NamedTuple):
    """The struct of that name in ``_engine/players/search/match_chances.pxd`` explains the fields."""

    length: Literal["target", "wins_needed", "deals"]
    goal: int
    totals: list[float]
    sides: tuple[int, ...]


def deal_in(match: MatchView) -> View:
    if match.resigned is not None:
        raise TrickcoreError(Message("refusal.match_over"))
    return match.view


def standing_of(match: MatchView) -> Standing:
    """Anybody can make a MatchView, so its fields are checked."""
    rules = match.view.rules._definition
    scores = _by_seat(match.scores, "scores", match.view)
    if match.target is not None:
        return Standing("target", whole(match.target, "target", 1, MAX_TARGET), scores, rules.lasting_sides)
    if match.wins_needed is not None:
        wins = _by_seat(match.wins, "wins", match.view)
        return Standing(
            "wins_needed", whole(match.wins_needed, "wins_needed", 1, MAX_LENGTH), wins, rules.lasting_sides
        )
    deals = whole(match.deals, "deals", 1, MAX_LENGTH)
    # Payoffs differ from scores by a sign, and by an amount that is the same for every seat.
    payoffs = [-score for score in scores] if rules.lowest_wins and rules.program else scores
    return Standing("deals", max(deals - len(match.sheet), 1), payoffs, rules.lasting_sides)


def _by_seat(given: object, name: str, view: View) -> list[float]:
    if not isinstance(given, (tuple, list)) or not all(isinstance(each, (int, float)) for each in given):
        raise wrong_type(name, "a tuple of numbers", given)
    if len(given) != view.rules.players or not all(abs(each) <= _LARGEST for each in given):
        raise TrickcoreError(f"{name} must have a finite number for each of the {view.rules.players} seats")
    return list(map(float, given))
