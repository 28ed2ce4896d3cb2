"""A run of self-play, in rounds. Each round starts from new deals, so a checkpoint needs none of them."""

import io
import math
import zipfile
from collections.abc import Callable

import numpy as np

from trickcore._engine.training.gradients import EXAMPLE_SIZE
from trickcore.ai import Heuristic, Model
from trickcore.ai._model import Contents
from trickcore.ai._networks import NO_CALIBRATION
from trickcore.batch import Batch
from trickcore.rules import Rules
from trickcore.training._learner import Learner
from trickcore.training._self_play import choose_actions, write_lessons

_RATE = 3e-3
_RATE_FROM_A_MODEL = 1e-3
_WARM_UP = 100  # steps
_FIRST_TEMPERATURE = 0.025
_LAST_TEMPERATURE = 0.005
_STEPS_IN_A_ROUND = 250


def _stake_of(rules: Rules) -> float:
    """Twice the usual size of a payoff, just as a win is twice as far from a loss as from a draw."""
    batch, payoffs = Batch(rules, 500, seed=0), np.zeros((0, rules.players))
    for _ in range(500 if rules.score is not None else 0):  # enough moves for three of the longest deals
        rewards, done = batch.step(batch.actions_of(Heuristic()))
        payoffs = np.concatenate([payoffs, rewards[done]])
    return round(2 * math.sqrt(np.mean(payoffs**2)), 3) if payoffs.any() else 1.0


class Run:
    def __init__(self, rules: Rules, games: int, key: int, start: Model | None) -> None:
        self.games, self.key, self.played, self.rounds = games, key, 0, 0
        self.rate = _RATE if start is None else _RATE_FROM_A_MODEL
        self.start = (
            Contents(rules, 0, _stake_of(rules), NO_CALIBRATION, b"")
            if start is None
            else start._contents._replace(rules=rules, calibration=NO_CALIBRATION)
        )
        rng = np.random.default_rng(key)
        self.policy = Learner(rules, False, rng)
        self.critic = Learner(rules, True, rng)
        if start is not None:
            self.critic.take_up(self.policy.take_up(np.frombuffer(self.start.weights, "<i2")))

    def contents(self) -> Contents:
        weights = self.policy.in_integers() + self.critic.in_integers()
        return self.start._replace(games=self.start.games + min(self.played, self.games), weights=weights)

    def play_round(self, progress: Callable[[int], object]) -> None:
        rng = np.random.default_rng([self.key, self.rounds])
        # A long run has less to gain from many steps, and more from steady ones.
        size = min(max(4 * math.isqrt(self.games), 256), 4096)
        batch = Batch(self.start.rules, size, seed=_next_key(rng))
        actions = np.empty(size, np.int64)
        for_policy, for_critic = np.empty((2, size, EXAMPLE_SIZE), np.uint8)
        # Rows that began together would all teach the same trick at once.
        head_starts = rng.integers(len(self.start.rules.deck), size=size)
        networks = self.contents().networks()
        for move in range(head_starts.max()):
            choose_actions(batch, networks, _FIRST_TEMPERATURE, _next_key(rng), actions)
            batch.step(actions, where=head_starts > move)
        for _ in range(_STEPS_IN_A_ROUND):
            left = 1 - self.played / self.games
            if left <= 0:
                break
            temperature = _LAST_TEMPERATURE + (_FIRST_TEMPERATURE - _LAST_TEMPERATURE) * left**2
            rate = self.rate * min(left, (self.policy.steps + 1) / _WARM_UP)
            networks = self.contents().networks()
            sizes = write_lessons(batch, networks, temperature, _next_key(rng), for_policy, for_critic)
            self.policy.learn(for_policy[: sizes[0]], temperature, rate)
            self.critic.learn(for_critic[: sizes[1]], 0, rate)
            choose_actions(batch, networks, temperature, _next_key(rng), actions)
            self.played += int(batch.step(actions)[1].sum())
            progress(min(self.played, self.games))
        self.rounds += 1

    def _arrays(self) -> list[np.ndarray]:
        matrices = [*self.policy.matrices, *self.critic.matrices]
        return [array for matrix in matrices for array in vars(matrix).values()]

    def _settings(self) -> np.ndarray:
        return np.frombuffer(b"%d %d %s" % (self.games, self.key, self.start.as_file()[-32:]), np.uint8)

    def checkpoint(self) -> bytes:
        counts = [self.played, self.rounds, self.policy.steps, self.critic.steps]
        file = io.BytesIO()
        np.savez(file, *self._arrays(), settings=self._settings(), counts=np.array(counts))
        return file.getvalue()

    def resume(self, path: str) -> None:
        """:raises ValueError: with why this run cannot go on from that checkpoint."""
        try:
            with np.load(path) as saved:
                is_ours = np.array_equal(saved["settings"], self._settings())
                for number, array in enumerate(self._arrays() if is_ours else ()):
                    array[:] = saved[f"arr_{number}"]
                self.played, self.rounds, self.policy.steps, self.critic.steps = map(int, saved["counts"])
        except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile):
            raise ValueError("it is damaged, or is not a checkpoint") from None
        if not is_ours:
            raise ValueError("it is from a run with other rules, games, seed or start")


def _next_key(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))
