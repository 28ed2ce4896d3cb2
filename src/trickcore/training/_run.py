"""A run of self-play, in rounds.

A round is some waves of games. While the networks learn from one wave, in several steps, the workers play the
next. Nothing is under way between two rounds, so a checkpoint needs only the learners.
"""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trickcore._engine.training.gradients import list_starts
from trickcore._plumbing.executors import Pending
from trickcore.ai._layers import Layers
from trickcore.ai._model_file import Contents
from trickcore.ai._networks import NO_CALIBRATION, Networks
from trickcore.training._family import Family, Relative
from trickcore.training._learner import Learner
from trickcore.training._self_play import lessons_from
from trickcore.training._workers import Workers

_RATE = 4e-3
_RATE_FROM_A_MODEL = 1.5e-3
_WARM_UP = 100  # steps
_FIRST_TEMPERATURE = 0.025
_LAST_TEMPERATURE = 0.005
_CARDS_IN_A_ROUND = 2**21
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

    waves_in_a_round: int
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
    waves = max(_CARDS_IN_A_ROUND // (steps * cards_in_a_step), 1)
    return Pace(waves, math.ceil(steps * cards_in_a_step / cards), steps, tasks, share)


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


def _shuffled(pieces: Sequence[bytes], key: list[int]) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """The examples, and where each starts."""
    packed = np.frombuffer(b"".join(pieces), np.uint16)
    starts = np.empty(len(packed) // 8 + 1, np.int64)
    return packed, np.random.default_rng(key).permutation(starts[: list_starts(packed, starts)])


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

    def _rate(self, step: int) -> float:
        highest = _RATE if self.start is None else _RATE_FROM_A_MODEL
        return highest * min(self._left(self.waves), (step + 1) / _WARM_UP)

    def _tasks(self, wave: int) -> list[Task]:
        _, games_in_a_wave, _, count, share = self.pace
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
        end = min(self.waves + self.pace.waves_in_a_round, math.ceil(self.games / self.pace.games_in_a_wave))
        playing = list(map(workers.anywhere, self._tasks(self.waves)))
        while self.waves < end:
            lessons = [each.result() for each in playing]
            playing = self._learn(lessons, self.waves + 1 < end, workers)
            self.waves += 1
            progress(self.played)

    def _learn(self, lessons: list[Lessons], goes_on: bool, workers: Workers) -> list[Pending[Lessons]]:
        """The two networks take turns to hand out work, and the next wave's tasks are started in between. So
        a thread that one of them leaves idle has something to do."""
        tasks, turns = self._tasks(self.waves + 1) if goes_on else [], 2 * self.pace.steps_in_a_wave
        playing = list(map(workers.anywhere, tasks if workers.executor is not None else ()))
        both = [
            self._steps(number, pieces, workers) for number, pieces in enumerate(zip(*lessons, strict=True))
        ]
        for turn, _ in enumerate(zip(*both, strict=True)):
            playing += map(workers.anywhere, tasks[len(playing) : 1 + len(tasks) * turn // turns])
        return playing

    def _steps(self, number: int, pieces: Sequence[bytes], workers: Workers) -> Iterator[None]:
        """Of one network, in one wave. It yields whenever it has handed out work, and would have to wait."""
        learner, steps = self.learners[number], self.pace.steps_in_a_wave
        temperature = 0 if number else self._temperature(self.waves)
        shuffling = workers.here(functools.partial(_shuffled, pieces, [self.key, 1 + number, self.waves]))
        yield
        packed, starts = shuffling.result()
        for step in range(self.waves * steps, (self.waves + 1) * steps):
            own = starts[step % steps :: steps]
            count = math.ceil(len(own) / _SHARD)
            finding = [
                workers.here(functools.partial(learner.slopes_from, packed, own[shard::count], temperature))
                for shard in range(count)
            ]
            yield
            shards = [each.result() for each in finding]
            updating = [
                workers.here(functools.partial(learner.learn, place, shards, self._rate(step), step))
                for place in range(len(learner.parts) if shards else 0)
            ]
            yield
            for update in updating:
                update.result()
