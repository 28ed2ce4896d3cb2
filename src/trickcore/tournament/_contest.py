"""Plays the arena's deals, wherever it is sent."""

import itertools
import operator
import statistics
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from trickcore._plumbing.optional import require_numpy
from trickcore.ai import Heuristic, Policy, Quick, Random
from trickcore.ai._failure import FAILURES, failure
from trickcore.batch import Batch
from trickcore.errors import PlayerFailed
from trickcore.game import Game
from trickcore.match import MAX_LENGTH, Match, MatchView
from trickcore.records import dumps
from trickcore.rules import Move, Rules
from trickcore.view import View

Player: TypeAlias = Callable[[View], Move | str]
MatchPlayer: TypeAlias = Callable[[MatchView], Move | str]
# One deal, played twice: the first player's mean result and mean payoff.
Pair: TypeAlias = tuple[float, float]
# By seat, 0 for the first player and 1 for the second.
Owners: TypeAlias = list[int]


class Contest:
    def __init__(
        self,
        rules: Rules,
        players: tuple[Callable[[Any], Move | str], ...],
        titles: tuple[str, str],
        key: int,
        luck: Callable[[Game, int], Sequence[float]] | None = None,
    ) -> None:
        """The titles say in an error which player is meant.

        :param luck: of each seat, given a finished game and a seed. It is taken out of the payoffs but not of
            the results. It is not for a Policy."""
        self.rules, self.players, self.titles, self.key, self.luck = rules, players, titles, key, luck

    @property
    def has_policy(self) -> bool:
        return any(isinstance(player, Policy) for player in self.players)

    def chunk_size(self, deals: int) -> int:
        """Small chunks share the work out evenly, but a Policy wants many games at once. The executor has no
        say, since a network's last digits may depend on how many rows it gets."""
        if not self.has_policy:
            return min(max(deals // 128, 1), 500)
        are_quick = all(isinstance(player, (Policy, Random, Quick, Heuristic)) for player in self.players)
        return min(max(deals // 32, 256), 1024) if are_quick else min(max(deals // 128, 32), 500)

    def play_deals(self, numbers: range) -> list[Pair]:
        deals = [Game(self.rules, self.key << 64 | number) for number in numbers]
        games = [deal.copy() for deal in deals for _ in range(2)]
        owners = self._seatings(numbers)
        if self.has_policy and games:
            payoffs = self._play_together(games, owners)
        else:
            payoffs = list(map(self._play_alone, games, owners))
        totals = list(map(_total_of_first, payoffs, owners))
        results = list(map(_result, totals))
        if self.luck is not None:
            for i, game in enumerate(games):
                totals[i] -= _total_of_first(self.luck(game, 2 * numbers[i // 2] + i % 2), owners[i])
        return _in_pairs(results, totals)

    def _seatings(self, numbers: range) -> list[Owners]:
        """Two for each."""
        sides = self.rules._definition.lasting_sides
        seatings = [
            [[int((side == first) == swapped) for side in sides] for swapped in (False, True)]
            for first in range(len(set(sides)))
        ]
        return [each for number in numbers for each in seatings[number % len(seatings)]]

    def _play_alone(self, game: Game, owners: Owners, match: Match | None = None) -> tuple[float, ...]:
        while (result := game.result) is None:
            owner = owners[seat := game.turn or 0]
            try:
                game.play(self.players[owner](match.view(seat) if match else game.view(seat)))
            except FAILURES as error:
                raise failure(self.titles[owner], self.players[owner], game, error) from error
        return result.payoffs

    def _play_together(self, games: list[Game], owners: list[Owners]) -> list[tuple[float, ...]]:
        numpy = require_numpy("Policy")
        batch, is_seconds, rows = Batch.from_games(games), numpy.array(owners, bool), numpy.arange(len(games))
        while batch.turns.max() >= 0:
            is_second = is_seconds[rows, batch.turns]
            try:
                first = batch._actions_of(self.players[0], ~is_second, self.titles[0])
                second = batch._actions_of(self.players[1], is_second, self.titles[1])
            except PlayerFailed as error:
                error.record = dumps(batch.game(error.row or 0))  # an arena's record is of the whole game
                raise
            batch.step(numpy.where(is_second, second, first))
        # Not the rewards, which are rounded to 32 bits.
        results: list[Any] = [batch.game(row).result for row in range(len(games))]
        return [result.payoffs for result in results]


class MatchContest(Contest):
    """Each of its deals is the first of a match, which ends with that many wins or at that target."""

    def __init__(self, contest: Contest, wins: int | None, target: int | None) -> None:
        super().__init__(contest.rules, contest.players, contest.titles, contest.key)
        self.wins, self.target = wins, target
        self._match(0)  # checks them here, and not in a worker

    def _match(self, number: int) -> Match:
        return Match(self.rules, wins=self.wins, target=self.target, seed=self.key << 64 | number)

    def chunk_size(self, deals: int) -> int:
        return min(max(deals // 128, 1), 50)

    def play_deals(self, numbers: range) -> list[Pair]:
        matches, owners = (
            [self._match(number) for number in numbers for _ in range(2)],
            self._seatings(numbers),
        )
        results = list(map(self._play_match, matches, owners))
        return _in_pairs(results, list(map(_total_of_first, (match.payoffs for match in matches), owners)))

    def _play_match(self, match: Match, owners: Owners) -> float:
        """Poor players may never reach a target. Such a match is a draw."""
        for _ in range(MAX_LENGTH):
            self._play_alone(match.game, owners, match)
            if match.is_over:
                break
            match.next_game()
        return 1 - statistics.fmean(owners[seat] for seat in match.winners) if match.winners else 0.5


def _in_pairs(results: list[float], totals: list[float]) -> list[Pair]:
    return [
        ((results[i] + results[i + 1]) / 2, (totals[i] + totals[i + 1]) / 2) for i in range(0, len(totals), 2)
    ]


def _total_of_first(payoffs: Sequence[float], owners: Owners) -> float:
    ours = itertools.compress(payoffs, map(operator.not_, owners))
    return round(sum(ours), 9) + 0.0  # shares of a stake may not cancel exactly, and may round to -0.0


def _result(total: float) -> float:
    return 0.5 if total == 0 else total > 0
