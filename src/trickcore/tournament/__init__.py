"""A fair comparison of two players, or of several."""

import itertools
import statistics
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field

from trickcore._plumbing.arguments import seed_key, whole
from trickcore._plumbing.executors import check_executor
from trickcore.errors import wrong_type
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.tournament._contest import Contest, MatchContest, MatchPlayer, Pair, Player
from trickcore.tournament._executors import run_chunks
from trickcore.tournament._statistics import elo_ratings, score_interval

__all__ = ["League", "Player", "Report", "arena", "league"]

_MAX_DEALS = 10**8
_MAX_PLAYERS = 64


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


@dataclass(frozen=True)
class League:
    """What :func:`league` found."""

    ratings: dict[str, float]
    """By name, best first, an Elo rating. Their mean is 0, and a lead of 400 stands for odds of 10 to 1."""
    intervals: dict[str, tuple[float, float]]
    """By name, the rating's 95% interval, computed over deals."""
    reports: dict[tuple[str, str], Report] = field(repr=False)
    """By two names, in the order in which they were given, what :func:`arena` reports of those players."""


def arena(
    rules: Rules,
    first: Player | MatchPlayer,
    second: Player | MatchPlayer,
    deals: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    wins: int | None = None,
    target: int | None = None,
) -> Report:
    """Plays every deal twice, with the players' seats swapped.

    With partnerships, one side faces the rest; otherwise one seat does, rotating by deal. A game is won by
    the player whose seats' payoffs sum above zero. With a :class:`~trickcore.ai.Policy`, many deals are
    played side by side, so the other player is asked about them in turn.

    :param executor: runs the deals in chunks. The report is the same on any executor, provided that each
        player's move depends on the view alone.
    :param progress: called after each chunk with the number of deals finished.
    :param wins: or ``target``: plays a :class:`Match` of that length in place of each deal. A player then
        gets a :class:`MatchView`, which the built-in ones take. A match that lasts 1,000 deals is a draw.
    :raises PlayerFailed: if a player raises, exits or moves illegally, with a record of the position.
    :raises TrickcoreError: if the executor cannot get a player to its workers.
    """
    titles = "the first player", "the second player"
    for name, player in (("first", first), ("second", second)):
        _check_callable(name, player)
    contest = Contest(rules, (first, second), titles, seed_key(seed))
    return _report(_play(_of_length([contest], wins, target), deals, executor, progress)[0])


def league(
    rules: Rules,
    players: Mapping[str, Player | MatchPlayer],
    deals: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    wins: int | None = None,
    target: int | None = None,
) -> League:
    """Runs an :func:`arena` for every pair of players, all on the same deals, and rates them.

    :param players: from 2 to 64 of them, by name.
    :param deals: for each pair.
    :param progress: called after each chunk with the number of deals finished, over all pairs.
    :param wins: or ``target``: as for :func:`arena`.
    """
    if not isinstance(players, Mapping):
        raise wrong_type("players", "a mapping from names to players", players)
    whole(len(players), "the number of players", 2, _MAX_PLAYERS)
    names, entrants = list(players), list(players.values())
    for name, player in zip(names, entrants, strict=True):
        if not isinstance(name, str):
            raise wrong_type("a player's name", "a str", name)
        _check_callable(f"the player {name!r}", player)
    key, pairings = seed_key(seed), list(itertools.combinations(range(len(names)), 2))
    contests = [
        Contest(
            rules, (entrants[a], entrants[b]), (f"the player {names[a]!r}", f"the player {names[b]!r}"), key
        )
        for a, b in pairings
    ]
    contests = _of_length(contests, wins, target)
    played = dict(zip(pairings, _play(contests, deals, executor, progress), strict=True))
    results = {pairing: [result for result, _ in pairs] for pairing, pairs in played.items()}
    rated = sorted(zip(names, elo_ratings(results, len(names)), strict=True), key=lambda each: -each[1][0])
    return League(
        {name: rating for name, (rating, _) in rated},
        {name: (rating - margin, rating + margin) for name, (rating, margin) in rated},
        {(names[a], names[b]): _report(pairs) for (a, b), pairs in played.items()},
    )


def _check_callable(name: str, value: object) -> None:
    is_callable = callable(value)
    if not is_callable:
        raise wrong_type(name, "a callable", value)


def _of_length(contests: list[Contest], wins: int | None, target: int | None) -> list[Contest]:
    if wins is None and target is None:
        return contests
    return [MatchContest(contest, wins, target) for contest in contests]


def _play(
    contests: list[Contest], deals: int, executor: Executor | None, progress: Callable[[int], object] | None
) -> list[list[Pair]]:
    Game(contests[0].rules, 0)  # checks the rules here, and not in a worker
    _check_callable("progress", progress or print)
    check_executor(executor)
    deals = whole(deals, "deals", 1, _MAX_DEALS // len(contests))
    pairs: list[Pair] = []
    for chunk in run_chunks(contests, deals, executor):
        pairs += chunk
        if progress:
            progress(len(pairs))
    return [pairs[start : start + deals] for start in range(0, len(pairs), deals)]


def _report(pairs: list[Pair]) -> Report:
    results, payoffs = zip(*pairs, strict=True)
    return Report(statistics.fmean(results), score_interval(results), payoffs)
