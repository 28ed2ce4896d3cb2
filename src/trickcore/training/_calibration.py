"""Fits the correction of ``_engine/players/search/calibration.pyx`` to how Expert's own games end."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from trickcore.ai import Expert, Model
from trickcore.ai._model_file import Contents
from trickcore.ai._searcher import Question
from trickcore.game import Game
from trickcore.rules import Phase, Rules
from trickcore.training._checkpoint import Checkpoint
from trickcore.training._workers import Workers

_GAMES_FOR_A_DEAL = 200  # of training
_MOST_DEALS = 1500
# With the default among them, and others far from it, to show what is due to noise.
_EFFORTS = (0.01, 0.1, 1.0, 0.03, 0.1)
_RESULTS_IN_A_DEAL = 3  # its forecasts all meet one ending, so they tell only about as much as this many
_FORECASTS_IN_A_CALL = 4  # a deal has few calls, which its many cards would outweigh
_USUAL_WEIGHT = 0.4


def _results(model: Model, rules: Rules, number: int, key: int) -> Iterator[list[float]]:
    """For each forecast in a deal: the deal's number, the result for its seat, how many it counts as, and
    then its terms."""
    expert = Expert(effort=_EFFORTS[number % len(_EFFORTS)], model=model)
    game, forecasts = Game(rules, key << 64 | number), []
    while (seat := game.turn) is not None:
        move, terms = Question(expert, game.view(seat)).forecast()
        counts_as = _FORECASTS_IN_A_CALL if game.phase is Phase.BIDDING else 1
        forecasts += [(seat, [counts_as, *terms])] if terms else []
        game.play(move)
    winners = game.result.winners if game.result else ()
    for seat, terms in forecasts:
        yield [number, seat in winners if winners else 0.5, *terms]


def _play(model: Model, deals: list[tuple[Rules, int]], key: int) -> list[list[float]]:
    return [row for rules, number in deals for row in _results(model, rules, number, key)]


def _fitted(rows: list[list[float]], deals: int) -> tuple[float, ...]:
    """By logistic regression, with the weights drawn towards 0."""
    table = np.array(rows)
    results, counts, odds, terms = table[:, 1], table[:, 2], table[:, 3], table[:, 4:]
    counted = terms.T * counts
    pull = len(rows) / (deals * _RESULTS_IN_A_DEAL * _USUAL_WEIGHT**2)
    weights = np.zeros(terms.shape[1])
    # This is the most that the loss can curve, so unlike Newton's these steps cannot overshoot.
    curvature = counted @ terms / 4 + pull * np.eye(len(weights))
    for _ in range(500):
        chances = (1 + np.tanh((odds + terms @ weights) / 2)) / 2
        weights += np.linalg.solve(curvature, counted @ (results - chances) - pull * weights)
    return tuple(weights.round(3).tolist())


def calibrated(
    contents: Contents, checkpoint: Checkpoint, workers: Workers, go_on: Callable[[], object]
) -> Contents:
    """:param go_on: called after every few deals."""
    run, model = checkpoint.run, Model._of(contents)
    rows = checkpoint.results.setdefault("calibration", [])
    deals, size = min(run.games // _GAMES_FOR_A_DEAL, _MOST_DEALS), len(_EFFORTS)
    listed = [(run.family.relatives[run.family.place_at(number)].rules, number) for number in range(deals)]
    starts = range(int(rows[-1][0]) + 1 if rows else 0, deals, size)
    for found in workers.in_order(
        functools.partial(_play, model, listed[at : at + size], run.key) for at in starts
    ):
        rows += found
        checkpoint.save_if_due()
        go_on()
    return contents._replace(calibration=_fitted(rows, deals)) if rows else contents
