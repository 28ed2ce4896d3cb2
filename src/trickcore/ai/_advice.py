"""Advice: Expert's ranking of the moves, each with a reason that is true of the view."""

import os

from trickcore.advice._reasons import Explainer
from trickcore.advice._values import Advice
from trickcore.ai._model import Model
from trickcore.ai._players import Expert
from trickcore.view import View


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
        advice.append(
            Advice(move, chance, round(points, 1), motive, reason.text(), payoff, error, _translations=reason)
        )
    return tuple(advice)
