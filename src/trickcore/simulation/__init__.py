"""Random play in bulk."""

from __future__ import annotations

import contextlib
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from trickcore._arguments import whole
from trickcore.errors import wrong_type
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.simulation._runner import Runner
from trickcore.view import View

__all__ = ["Stats", "simulate"]

_MAX_GAMES = 2**62
_MAX_THREADS = 256
# Games in a few milliseconds: long enough to hide the GIL, short enough for Ctrl-C to feel instant.
_PLAIN_CHUNK = 1 << 11
_VECTOR_CHUNK = 1 << 15


@dataclass(frozen=True)
class Stats:
    """What :func:`simulate` found. A thrown-in deal is a draw with 0 points."""

    games: int
    draws: int
    """Games that nobody won."""
    wins: tuple[int, ...]
    """By seat, the games won."""
    mean_points: tuple[float, ...]
    """By seat, the mean total of its side."""
    stdev_points: tuple[float, ...]
    """By seat, the standard deviation of that total."""
    kernel: str = field(compare=False)
    """``"avx512"``, ``"avx2"`` or ``"plain"``. It never changes the other fields."""
    mean_payoffs: tuple[float, ...] = field(default=(), compare=False)
    """By seat, the mean payoff."""


class _Job:
    """Hands out chunks of games, and sums their results in integers, so that no order matters."""

    def __init__(self, runner: Runner, games: int, players: int) -> None:
        self.runner = runner
        self.games = games
        self.chunk = _PLAIN_CHUNK if runner.kernel_name == "plain" else _VECTOR_CHUNK
        self.lock = threading.Lock()
        self.stopped = False
        self.claimed = self.finished = self.draws = 0
        self.wins, self.points, self.squares, self.payoffs = ([0] * players for _ in range(4))

    def play_chunk(self) -> bool:
        with self.lock:
            first = self.claimed
            size = 0 if self.stopped else min(self.chunk, self.games - first)
            self.claimed += size
        if not size:
            return False
        draws, *by_seat = self.runner.run(first, size)
        with self.lock:
            kept = (self.wins, self.points, self.squares, self.payoffs)
            for totals, more in zip(kept, by_seat, strict=True):
                totals[:] = map(int.__add__, totals, more)
            self.draws += draws
            self.finished += size
        return True

    def help(self) -> None:
        with contextlib.suppress(InterruptedError):
            while self.play_chunk():
                pass

    def stop(self) -> None:
        self.stopped = True
        self.runner.call_off()

    def stats(self) -> Stats:
        games = self.games
        if self.finished != games:
            raise RuntimeError("a thread of the simulation failed")
        sums = zip(self.points, self.squares, strict=True)
        deviations = tuple(math.sqrt(games * squares - total * total) / games for total, squares in sums)
        means = tuple(total / games for total in self.points)
        payoffs = tuple(total / (games * self.runner.parts) for total in self.payoffs)
        return Stats(games, self.draws, tuple(self.wins), means, deviations, self.runner.kernel_name, payoffs)


def simulate(
    source: Rules | Game | View,
    games: int,
    seed: int | None = None,
    threads: int = 1,
    *,
    progress: Callable[[int], object] | None = None,
) -> Stats:
    """Plays games to the end with uniformly random legal moves, in constant memory. Ctrl-C stops it.

    :param source: rules, for fresh deals; a game, for its cards from where it stands; or a view, for a
        new sample of the hidden cards each time.
    :param seed: fixes the result within a release, whatever the threads and the instruction set.
    :param threads: from 1 to 256. The GIL is released.
    :param progress: called now and then in the calling thread, with the number of games finished.
    """
    games = whole(games, "games", 1, _MAX_GAMES)
    threads = whole(threads, "threads", 1, _MAX_THREADS)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a callable", progress)
    job = _Job(Runner(source, seed), games, (source if isinstance(source, Rules) else source.rules).players)
    # The threads end with the call, so a later fork inherits none.
    helpers = [threading.Thread(target=job.help) for _ in range(min(threads - 1, games // job.chunk))]
    try:
        for helper in helpers:
            helper.start()
        while job.play_chunk():
            if progress:
                progress(job.finished)
        for helper in helpers:
            helper.join()
    finally:
        job.stop()
        for helper in helpers:
            if helper.is_alive():
                helper.join()
    if progress:
        progress(games)
    return job.stats()
