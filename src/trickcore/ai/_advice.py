"""Advice: Expert's ranking of the moves, each with a reason that is true of the view."""

from trickcore.advice._reasons import Explainer
from trickcore.advice._values import Advice, Figure
from trickcore.ai._built_in import view_to_move
from trickcore.ai._model import ModelChoice
from trickcore.ai._players import Expert
from trickcore.ai._searcher import Question
from trickcore.match import MatchView
from trickcore.view import View


def advise(
    view: View | MatchView, seed: int = 0, effort: float = 1.0, model: ModelChoice = None
) -> tuple[Advice, ...]:
    """Every legal move, best first. The first is what ``Expert(seed, effort, model)`` plays. Given a match's
    view, the moves are ranked by the chance of winning the match.

    :raises IllegalMove: if it is not this seat's turn.
    """
    return advice_of(Question(Expert(seed, effort, model), view), view_to_move(view))


def advice_of(question: Question, deal: View) -> tuple[Advice, ...]:
    figure: Figure = "payoff" if deal.rules._definition.program else "win_chance"
    explainer, advice = Explainer(deal), []
    for move, chance, points, payoff, error, match_chance in question.verdicts():
        motive, reason = explainer.explain(move)
        reason = explainer.with_aim(reason, points, chance)
        advice.append(
            Advice(
                move,
                chance,
                round(points, 1),
                motive,
                reason.text(),
                payoff,
                error,
                match_chance=match_chance,
                ranked_by=figure if match_chance is None else "match_chance",
                _translations=reason,
            )
        )
    return tuple(advice)
