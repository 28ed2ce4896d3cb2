"""What one seat knows of a match."""

from collections.abc import Iterable
from dataclasses import dataclass

from trickcore._plumbing.pydantic_hooks import RecordField
from trickcore.view import View
from trickcore.view._seat_names import SeatNames


@dataclass(frozen=True)
class MatchView(RecordField):
    """The score sheet, with one seat's view of the current deal. It holds no seed and no hidden card, so it
    is fit to send to that seat. Get one from :meth:`Match.view`."""

    view: View
    """The current deal, as the seat sees it."""
    sheet: tuple[tuple[float, ...], ...]
    """The ``scores`` of each deal that has counted, in order."""
    scores: tuple[float, ...]
    """By seat, the sheet's total."""
    wins: tuple[int, ...]
    """By seat, the deals won."""
    wins_needed: int | None
    """The ``wins`` that end the match, if that is how it ends."""
    deals: int | None
    """Likewise, the number of deals."""
    target: int | None
    """Likewise, the total score."""
    is_over: bool
    """Whether the match has ended. If a seat resigned, the deal may be unfinished."""
    winners: tuple[int, ...]
    """As in :attr:`Match.winners`."""
    resigned: int | None
    """The seat that resigned, if one did."""

    def message(self, names: Iterable[str | None] | None = None, language: str = "en") -> str:
        """How the match stands, in one line. This seat is "you".

        :param names: the players, by seat.
        :param language: ``"en"``, ``"it"``, ``"es"``, ``"fr"`` or ``"de"``.
        """
        rules = self.view.rules
        seats = SeatNames(names, language, rules.players, self.view.seat)
        parts = [] if self.target else [seats.say("match.wins", wins=seats.with_values(self.wins))]
        if self.target or rules._definition.program:
            totals = seats.with_values(round(total, 2) for total in self.scores)
            key = "match.totals_to_target" if self.target else "match.totals"
            parts.append(seats.say(key, scores=totals, target=self.target))
        if self.resigned is not None:
            parts.append(seats.tell("match.resigned", self.resigned))
        if self.is_over:
            parts.append(seats.winning("match.won", self.winners))
        return " ".join(parts)


MatchView.__module__ = "trickcore"
