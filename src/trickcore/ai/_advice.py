"""Advice: Expert's ranking of the moves, each with a reason that is true of the view."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from trickcore._messages import Translations, translated
from trickcore.ai._model import Model
from trickcore.ai._players import Expert
from trickcore.ai._reasons import Explainer, Motive
from trickcore.errors import checked_language
from trickcore.rules import Move
from trickcore.view import View


@dataclass(frozen=True)
class Advice:
    """One legal move, and what Expert makes of it."""

    move: Move
    win_chance: float
    """From 0 to 1, in thousandths. A draw or a thrown-in deal counts as half a win. It is exactly 0 or 1 when
    the move decides the deal, or the deal is decided already."""
    points: float
    """The expected final total of the seat's side, within what is still possible. Like
    ``result.points``, it is in the rules' smallest unit."""
    motive: Motive
    """What kind of move it is."""
    reason: str
    """What the move does and, if there is a choice, what it risks, keeps or gives away. It is in English, and
    states facts of the position, not the search's whole case."""
    # Every translation: the name is from when there was only one, and callers may pass it.
    _italian: Translations = field(repr=False, compare=False)
    payoff: float = 0.0
    """The seat's expected payoff. In rules with a score formula, the moves are ranked by it."""
    error: float = 0.0
    """The payoff's standard error: about how far it would move with another seed."""

    def message(self, language: str = "en") -> str:
        """The reason in a language such as ``"en"`` or ``"it"``."""
        return translated(self.reason, self._italian, checked_language(language))


Advice.__module__ = "trickcore.ai"


def advise(
    view: View, seed: int = 0, effort: float = 1.0, model: Model | str | os.PathLike[str] | None = None
) -> tuple[Advice, ...]:
    """Every legal move, best first. The first is what ``Expert(seed, effort, model)`` plays.

    :raises IllegalMove: if it is not this seat's turn.
    """
    return advice_of(Expert(seed, effort, model), view)


def advice_of(expert: Expert, view: View) -> tuple[Advice, ...]:
    verdicts, reasons = expert._verdicts(view), Explainer(view)
    advice = []
    for move, chance, points, payoff, error in verdicts:
        motive, reason = reasons.explain(move)
        advice.append(Advice(move, chance, round(points, 1), motive, reason.text(), reason, payoff, error))
    return tuple(advice)
