"""Scores and Elo ratings with their 95% intervals. A result is from 0 to 1, for one deal played twice.

Every pairing gets one made-up deal won and one lost. Without them, a short or one-sided match would show no
spread, and claim a certainty that it has not earned; and a player that won every game would have no rating.
"""

import math
import statistics
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Matrix: TypeAlias = list[list[float]]
# By the numbers of two players, the first one's result in each deal. All pairs played the same deals.
Results: TypeAlias = Mapping[tuple[int, int], Sequence[float]]

_Z = statistics.NormalDist().inv_cdf(0.975)
_MADE_UP = (0.0, 1.0)
_ELO = 400 / math.log(10)  # points for a factor of e in the odds


def score_interval(results: Sequence[float]) -> tuple[float, float]:
    padded = (*results, *_MADE_UP)
    centre, score = statistics.fmean(padded), statistics.fmean(results)
    variance = math.fsum((result - centre) ** 2 for result in padded) / (len(padded) - 1)
    margin = _Z * math.sqrt(variance / len(results))
    return max(min(centre - margin, score), 0.0), min(max(centre + margin, score), 1.0)


def elo_ratings(results: Results, players: int) -> list[tuple[float, float]]:
    """Each player's rating and its margin. The ratings fit the scores best, and have a mean of 0."""
    scores = {pair: statistics.fmean((*each, *_MADE_UP)) for pair, each in results.items()}
    strengths = [0.0] * players
    while True:  # Newton's method, in steps of at most a half, each of which is sure to improve the fit
        surprises, response = _surprises_and_response(scores, strengths)
        step = [_dot(row, surprises) for row in response]
        if (longest := max(map(abs, step))) < 1e-6:
            break
        strengths = [old + change / max(2 * longest, 1) for old, change in zip(strengths, step, strict=True)]
    noise = _covariance_of_totals(results, scores, players)
    variances = [_dot(row, [_dot(column, row) for column in noise]) for row in response]
    return [
        (_ELO * strength, _ELO * _Z * math.sqrt(variance))
        for strength, variance in zip(strengths, variances, strict=True)
    ]


def _surprises_and_response(
    scores: Mapping[tuple[int, int], float], strengths: list[float]
) -> tuple[list[float], Matrix]:
    """By how much each player's scores exceed what the strengths predict, in all; and the matrix that turns
    those into the change of strengths that would explain them."""
    players = len(strengths)
    surprises = [0.0] * players
    # Adding to every strength changes no prediction. The constant rules that out, so there is an inverse.
    slopes = [[1.0] * players for _ in range(players)]
    for (one, other), score in scores.items():
        expected = 1 / (1 + math.exp(strengths[other] - strengths[one]))
        surprises[one] += score - expected
        surprises[other] -= score - expected
        _add_between(slopes, one, other, expected * (1 - expected))
    return surprises, _inverse(slopes)


def _covariance_of_totals(results: Results, scores: Mapping[tuple[int, int], float], players: int) -> Matrix:
    """Of the sums of each player's scores. The luck of a deal reaches all the pairings that played it."""
    deals = len(next(iter(results.values())))
    luck = [[0.0] * deals for _ in range(players)]
    for (one, other), each in results.items():
        for deal, result in enumerate(each):
            luck[one][deal] += result - scores[one, other]
            luck[other][deal] -= result - scores[one, other]
    sums = [[_dot(row, column) for column in luck] for row in luck]
    for (one, other), score in scores.items():
        _add_between(sums, one, other, sum((result - score) ** 2 for result in _MADE_UP))
    return [[each / (deals + len(_MADE_UP) - 1) / deals for each in row] for row in sums]


def _add_between(matrix: Matrix, one: int, other: int, amount: float) -> None:
    """For a quantity that is one player's gain and the other's loss."""
    matrix[one][one] += amount
    matrix[other][other] += amount
    matrix[one][other] -= amount
    matrix[other][one] -= amount


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(x * y for x, y in zip(a, b, strict=True))


def _inverse(matrix: Matrix) -> Matrix:
    """Of a positive definite matrix, which needs no pivoting. The arena has to work without NumPy."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [each / rows[i][i] for each in rows[i]]
        rows = [[each - row[i] * by for each, by in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
