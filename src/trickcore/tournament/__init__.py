"""A fair comparison of two players."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from trickcore._arguments import seed_key, whole
from trickcore.errors import wrong_type
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.tournament._contest import Contest, Pair, Player
from trickcore.tournament._executors import run_chunks

__all__ = ["Player", "Report", "arena"]

_MAX_DEALS = 10**8
_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Report:
    """What :func:`arena` found, from the first player's side."""

    score: float
    """Its mean result: a win is 1, and a draw or a thrown-in deal a half."""
    interval: tuple[float, float]
    """The score's 95% interval, computed over deals."""
    payoffs: tuple[float, ...] = field(repr=False)
    """For each deal, the sum of its seats' payoffs, averaged over the two games."""

    @property
    def deals(self) -> int:
        """The number of deals, each of which was played twice."""
        return len(self.payoffs)


def arena(
    rules: Rules,
    first: Player,
    second: Player,
    deals: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Plays every deal twice, with the players' seats swapped.

    With partnerships, one side faces the rest; otherwise one seat does, rotating by deal. A game is won by
    the player whose seats' payoffs sum above zero.

    :param executor: runs the deals in chunks. The report is the same on any executor, provided that each
        player's move depends on the view alone.
    :param progress: called after each chunk with the number of deals finished.
    :raises PlayerFailed: if a player raises, exits or moves illegally, with a record of the position.
    :raises TrickcoreError: if the executor cannot get a player to its workers.
    """
    Game(rules, 0)  # checks the rules here, and not in a worker
    for name, value in (("first", first), ("second", second), ("progress", progress or print)):
        if not callable(value):
            raise wrong_type(name, "a callable", value)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    deals = whole(deals, "deals", 1, _MAX_DEALS)
    pairs: list[Pair] = []
    for chunk in run_chunks(Contest(rules, (first, second), seed_key(seed)), deals, executor):
        pairs += chunk
        if progress:
            progress(len(pairs))
    results, payoffs = zip(*pairs, strict=True)
    return Report(statistics.fmean(results), _interval(results), payoffs)


def _interval(results: tuple[float, ...]) -> tuple[float, float]:
    """A normal interval, with one made-up deal won and one lost. Without them, a short or one-sided match
    would show no spread, and claim a certainty that it has not earned."""
    padded = (*results, 0.0, 1.0)
    centre, score = statistics.fmean(padded), statistics.fmean(results)
    variance = math.fsum((result - centre) ** 2 for result in padded) / (len(padded) - 1)
    margin = _Z * math.sqrt(variance / len(results))
    return max(min(centre - margin, score), 0.0), min(max(centre + margin, score), 1.0)
