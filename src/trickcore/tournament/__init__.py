"""A fair comparison of two players."""

from __future__ import annotations

import collections
import math
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import TypeAlias

from trickcore._arguments import seed_key, whole
from trickcore.errors import PlayerFailed, wrong_type
from trickcore.game import Game
from trickcore.records import dumps
from trickcore.rules import Move, Rules
from trickcore.view import View

__all__ = ["Report", "arena"]

Player: TypeAlias = Callable[[View], Move | str]
# One deal, played twice: the first player's mean result and mean payoff.
_Pair: TypeAlias = tuple[float, float]

_MAX_DEALS = 10**8
_MOST_CHUNKS_IN_FLIGHT = 1024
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
    :raises PlayerFailed: if a player raises or moves illegally, with a record of the position.
    """
    Game(rules, 0)  # checks the rules here, and not in a worker
    for name, value in (("first", first), ("second", second), ("progress", progress or print)):
        if not callable(value):
            raise wrong_type(name, "a callable", value)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    deals = whole(deals, "deals", 1, _MAX_DEALS)
    pairs: list[_Pair] = []
    for chunk in _run_chunks(rules, (first, second), deals, seed_key(seed), executor):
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


def _run_chunks(
    rules: Rules, players: tuple[Player, Player], deals: int, key: int, executor: Executor | None
) -> Iterator[list[_Pair]]:
    size = min(max(deals // 128, 1), 500)
    chunks = (range(start, min(start + size, deals)) for start in range(0, deals, size))
    if executor is None:
        yield from (_play_deals(rules, players, key, chunk) for chunk in chunks)
        return
    waiting: collections.deque[Future[list[_Pair]]] = collections.deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(_play_deals, rules, players, key, chunk))
            if len(waiting) == _MOST_CHUNKS_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _play_deals(rules: Rules, players: tuple[Player, Player], key: int, numbers: range) -> list[_Pair]:
    # With bidding the sides are not known beforehand, so each seat stands for itself.
    sides = rules.players if Game(rules, 0).side(0) is None else rules.sides
    pairs = []
    for number in numbers:
        deal = Game(rules, key << 64 | number)
        results, payoffs = 0.0, 0.0
        for swapped in (False, True):
            owners = [int((seat % sides == number % sides) == swapped) for seat in range(rules.players)]
            by_seat = _play_game(deal.copy(), players, owners)
            ours = (payoff for payoff, owner in zip(by_seat, owners, strict=True) if owner == 0)
            total = round(sum(ours), 9)  # shares of a stake may not cancel exactly
            results += 0.5 if total == 0 else total > 0
            payoffs += total
        pairs.append((results / 2, payoffs / 2))
    return pairs


def _play_game(game: Game, players: tuple[Player, Player], owners: list[int]) -> tuple[float, ...]:
    while (result := game.result) is None:
        seat = game.turn or 0
        player = players[owners[seat]]
        try:
            game.play(player(game.view(seat)))
        except Exception as error:
            name = getattr(player, "__name__", None) or repr(player)
            raise PlayerFailed(
                f"the {('first', 'second')[owners[seat]]} player, {name}, failed in seat {seat} after "
                f"{len(game.history)} moves: {type(error).__name__}: {error}",
                name,
                dumps(game),
            ) from error
    return result.payoffs
