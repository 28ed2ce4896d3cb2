"""A run of self-play, in rounds.

A round is some waves of games. While the networks learn from one wave, in several steps, the workers play the
next. Nothing is under way between two rounds, so a checkpoint needs only the learners.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trickcore._engine.training.gradients import list_starts
from trickcore.ai._layers import Layers
from trickcore.ai._model_file import Contents
from trickcore.ai._networks import NO_CALIBRATION, Networks
from trickcore.training._family import Family, Relative
from trickcore.training._learner import Learner
from trickcore.training._self_play import lessons_from
from trickcore.training._workers import Pending, Workers

_RATE = 4e-3
_RATE_FROM_A_MODEL = 1.5e-3
_WARM_UP = 100  # steps
_FIRST_TEMPERATURE = 0.025
_LAST_TEMPERATURE = 0.005
_STEPS_IN_A_ROUND = 250
_FEWEST_WAVES = 200  # each lets the policy and the critic gain on each other once
_MOST_STEPS_IN_A_WAVE = 16
_FEWEST_CARDS_IN_A_TASK = 2000
_MOST_TASKS = 16  # in a wave
_SHARD = 1024  # examples, at most
_LESSON_SHARE = 0.3

Lessons: TypeAlias = tuple[bytes, bytes]  # for the policy and for the critic
Task: TypeAlias = Callable[[], Lessons]


class Pace(NamedTuple):
    """A long run has less to gain from many steps, and more from steady ones."""

    games_in_a_wave: int
    steps_in_a_wave: int
    tasks_in_a_wave: int
    lesson_share: float


def _pace(games: int, cards: int) -> Pace:
    """:param cards: that are played in a game."""
    cards_in_a_step = min(max(8 * math.isqrt(games), 256), 2**15)
    steps = min(max(games * cards // cards_in_a_step // _FEWEST_WAVES, 1), _MOST_STEPS_IN_A_WAVE)
    tasks = min(max(steps * cards_in_a_step // _FEWEST_CARDS_IN_A_TASK, 2), _MOST_TASKS)
    share = min(max(100 / math.sqrt(games), _LESSON_SHARE), 1)
    return Pace(math.ceil(steps * cards_in_a_step / cards), steps, tasks, share)


def _play(
    layers: tuple[Layers, Layers],
    place: int,
    relative: Relative,
    games: int,
    temperature: float,
    share: float,
    key: int,
) -> Lessons:
    networks = Networks(relative.rules, layers, relative.selections, relative.member.stake)
    rules_rows = [len(each.rows[0]) + place for each in layers]
    return lessons_from(networks, relative.selections, rules_rows, games, temperature, share, key)


def _shuffled(
    pieces: Sequence[bytes], rng: np.random.Generator
) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """The examples, and where each starts."""
    packed = np.frombuffer(b"".join(pieces), np.uint16)
    starts = np.empty(len(packed) // 8 + 1, np.int64)
    return packed, rng.permutation(starts[: list_starts(packed, starts)])


class Run:
    def __init__(
        self, family: Family, games: int, key: int, start: Contents | None, breadths: Sequence[int]
    ) -> None:
        self.family, self.games, self.key, self.start = family, games, key, start
        self.waves = 0  # that have been learnt from
        cards = [rules.players * rules._definition.setting.tricks for rules in family.rules]
        self.pace = _pace(games, (cards[0] + sum(cards) // len(cards)) // 2)
        rng = np.random.default_rng(key)
        self.learners = [
            Learner(rows, [each.selections[i].traits for each in family.relatives], breadths[i], rng)
            for i, rows in enumerate(family.rows)
        ]
        for learner, layers in zip(
            self.learners, (start.policy, start.critic) if start else (), strict=False
        ):
            learner.take_up(layers, rng)

    @property
    def played(self) -> int:
        return min(self.waves * self.pace.games_in_a_wave, self.games)

    def contents(self, grain: int = 1) -> Contents:
        policy, critic = (learner.in_integers(grain) for learner in self.learners)
        members = tuple(relative.member for relative in self.family.relatives)
        games = self.played + (self.start.games if self.start else 0)
        return Contents(self.family.rules[0], games, members, (), NO_CALIBRATION, True, policy, critic)

    def _left(self, wave: int) -> float:
        """The share of the run."""
        return 1 - wave * self.pace.games_in_a_wave / self.games

    def _temperature(self, wave: int) -> float:
        return _LAST_TEMPERATURE + (_FIRST_TEMPERATURE - _LAST_TEMPERATURE) * self._left(wave) ** 2

    def _tasks(self, wave: int) -> list[Task]:
        games_in_a_wave, _, count, share = self.pace
        games = min(games_in_a_wave, self.games - wave * games_in_a_wave)
        layers = self.learners[0].in_integers(), self.learners[1].in_integers()
        keys = np.random.default_rng([self.key, 0, wave]).integers(2**63, size=count).tolist()
        places = [self.family.place_at(wave * count + number) for number in range(count)]
        return [
            functools.partial(
                _play, layers, place, self.family.relatives[place], (games + number) // count,
                self._temperature(wave), share, keys[number],
            )
            for number, place in enumerate(places)
        ]  # fmt: skip

    def play_round(self, workers: Workers, progress: Callable[[int], object]) -> None:
        end = self.waves + max(_STEPS_IN_A_ROUND // self.pace.steps_in_a_wave, 1)
        end = min(end, math.ceil(self.games / self.pace.games_in_a_wave))
        playing = list(map(workers.anywhere, self._tasks(self.waves)))
        while self.waves < end:
            lessons = [each.result() for each in playing]
            playing = self._learn(
                lessons, self._tasks(self.waves + 1) if self.waves + 1 < end else [], workers
            )
            self.waves += 1
            progress(self.played)

    def _learn(self, lessons: list[Lessons], tasks: list[Task], workers: Workers) -> list[Pending[Lessons]]:
        """It starts the next wave's tasks as it goes, so that a thread which a step leaves idle has work."""
        rng, steps = np.random.default_rng([self.key, 1, self.waves]), self.pace.steps_in_a_wave
        examples = [_shuffled(pieces, rng) for pieces in zip(*lessons, strict=True)]
        playing: list[Pending[Lessons]] = []
        for number in range(steps):
            shards = [
                self._find_slopes(learner, packed, starts[number::steps], temperature, workers)
                for learner, (packed, starts), temperature in zip(
                    self.learners, examples, (self._temperature(self.waves), 0), strict=True
                )
            ]
            due = len(tasks) if workers.executor is not None else len(tasks) * (number + 1) // steps
            playing += map(workers.anywhere, tasks[len(playing) : due])
            self._take_step(shards, self.waves * steps + number, workers)
        return playing

    def _find_slopes(
        self,
        learner: Learner,
        packed: NDArray[np.uint16],
        starts: NDArray[np.int64],
        temperature: float,
        workers: Workers,
    ) -> list[Pending[list[NDArray[np.float32]]]]:
        count = math.ceil(len(starts) / _SHARD)
        return [
            workers.here(
                functools.partial(learner.slopes_from, packed, np.sort(starts[shard::count]), temperature)
            )
            for shard in range(count)
        ]

    def _take_step(
        self, shards: list[list[Pending[list[NDArray[np.float32]]]]], step: int, workers: Workers
    ) -> None:
        rate = (_RATE_FROM_A_MODEL if self.start else _RATE) * min(
            self._left(self.waves), (step + 1) / _WARM_UP
        )
        updates = []
        for learner, pending in zip(self.learners, shards, strict=True):
            slopes = [each.result() for each in pending]
            places = range(len(learner.parts) if slopes else 0)
            updates += [
                workers.here(functools.partial(learner.learn, place, slopes, rate, step)) for place in places
            ]
        for update in updates:
            update.result()
