"""Fits the correction of ``_engine/players/search/calibration.pyx`` to how Expert's own games end."""

from collections.abc import Callable, Iterator

import numpy as np

from trickcore.ai import Expert, Model
from trickcore.ai._model import Contents
from trickcore.ai._searcher import Question
from trickcore.game import Game
from trickcore.rules import Phase

_GAMES_FOR_A_DEAL = 200  # of training
_MOST_DEALS = 1000
_EFFORTS = (0.01, 1.0, 0.2)  # the default, and others far from it, to show what is due to noise
_RESULTS_IN_A_DEAL = 3  # its forecasts all meet one ending, so they tell only about as much as this many
_FORECASTS_IN_A_CALL = 4  # a deal has few calls, which its many cards would outweigh
_USUAL_WEIGHT = 0.4


def _results(model: Model, number: int, seed: int) -> Iterator[list[float]]:
    """For each forecast in a deal: the result for its seat, how many it counts as, and then its terms."""
    expert = Expert(effort=_EFFORTS[number % len(_EFFORTS)], model=model)
    game, forecasts = Game(model.rules, seed), []
    while (seat := game.turn) is not None:
        move, terms = Question(expert, game.view(seat)).forecast()
        counts_as = _FORECASTS_IN_A_CALL if game.phase is Phase.BIDDING else 1
        forecasts += [(seat, [counts_as, *terms])] if terms else []
        game.play(move)
    winners = game.result.winners if game.result else ()
    for seat, terms in forecasts:
        yield [seat in winners if winners else 0.5, *terms]


def calibrated(contents: Contents, games: int, key: int, go_on: Callable[[], object]) -> Contents:
    """By logistic regression, with the weights drawn towards 0.

    :param games: of this run.
    :param go_on: called before each deal.
    """
    model = Model._of(contents)
    rows: list[list[float]] = []
    deals = min(games // _GAMES_FOR_A_DEAL, _MOST_DEALS)
    for number, seed in enumerate(np.random.default_rng(key).integers(2**63, size=deals).tolist()):
        go_on()
        rows += _results(model, number, seed)
    if not rows:
        return contents
    table = np.array(rows)
    results, counts, odds, terms = table[:, 0], table[:, 1], table[:, 2], table[:, 3:]
    counted = terms.T * counts
    pull = len(rows) / (deals * _RESULTS_IN_A_DEAL * _USUAL_WEIGHT**2)
    weights = np.zeros(terms.shape[1])
    # This is the most that the loss can curve, so unlike Newton's these steps cannot overshoot.
    curvature = counted @ terms / 4 + pull * np.eye(len(weights))
    for _ in range(500):
        chances = (1 + np.tanh((odds + terms @ weights) / 2)) / 2
        weights += np.linalg.solve(curvature, counted @ (results - chances) - pull * weights)
    return contents._replace(calibration=tuple(weights.round(3).tolist()))
