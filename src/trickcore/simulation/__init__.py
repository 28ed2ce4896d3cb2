"""Playouts in bulk."""

from collections.abc import Callable
from dataclasses import dataclass, field

from trickcore._plumbing.arguments import whole
from trickcore._plumbing.threads import read_threads
from trickcore.errors import wrong_type
from trickcore.game import Game
from trickcore.rules import Move, Rules
from trickcore.simulation._job import Job
from trickcore.simulation._runner import Runner
from trickcore.view import View

__all__ = ["Stats", "simulate"]

_MAX_GAMES = 2**62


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
    """``"avx512"``, ``"avx2"``, ``"simd128"`` or ``"plain"``. It never changes the other fields."""
    mean_payoffs: tuple[float, ...] = field(default=(), compare=False)
    """By seat, the mean payoff."""


def simulate(
    source: Rules | Game | View,
    games: int,
    seed: int | None = None,
    threads: int = 1,
    *,
    progress: Callable[[int], object] | None = None,
    first: Move | str | None = None,
    player: Callable[[View], Move | str] | None = None,
) -> Stats:
    """Plays games to the end with uniformly random legal moves, in constant memory. Ctrl-C stops it.

    :param source: rules, for fresh deals; a game, for its cards from where it stands; or a view, for a
        new sample of the hidden cards each time.
    :param seed: fixes the result within a release, whatever the threads and the instruction set. Equal
        seeds deal the same cards, whatever ``first`` and ``player`` are.
    :param threads: from 1 to 256. The GIL is released.
    :param progress: called now and then in the calling thread, with the number of games finished.
    :param first: the move that the seat to move makes in every game. A view must be that seat's.
    :param player: makes the other moves, for every seat, in place of chance. It sees only the mover's view.
        :class:`ai.Quick <trickcore.ai.Quick>` runs on the kernels, and is far faster than any other. A
        built-in player always answers a view alike, so from a game it plays the same game each time. But
        there, after the first game, ``seed`` varies Quick's close choices.
    :raises IllegalMove: if ``first``, or a move of the player's, is not legal.
    """
    games = whole(games, "games", 1, _MAX_GAMES)
    threads = read_threads(threads)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a callable", progress)
    runner = Runner(source, seed, first, player)
    is_short = games <= runner.chunk and progress is None
    sums = runner.run(0, games) if is_short else Job(runner, games).run(threads, progress)
    return Stats(*runner.summarise(games, sums))
