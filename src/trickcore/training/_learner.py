"""One of a model's networks in floating point, where it can learn."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trickcore._engine.training.gradients import PARTS_SHAPE, learn_answers, learn_inputs, read_inputs
from trickcore.ai._networks import ACTIVATION_UNIT, WEIGHT_UNIT, WIDTHS, table_shapes
from trickcore.rules import Rules
from trickcore.training._soap import Floats, Matrix

_CHUNK = 128  # examples, whose activations then stay in the cache
_SMOOTHED_FROM = 25  # values
# The engine skips activations of zero, so they are pushed down while more than this share are above it.
_MOST_ACTIVE = 0.2
_THRIFT = 0.02


def _knots(size: int) -> list[int]:
    """The values of a number that have weights of their own. Small values differ most, so they have more."""
    if size < _SMOOTHED_FROM:
        return list(range(size))
    spaced = itertools.accumulate(min(1 + i // 3, 6) for i in range(size))
    return [0, *itertools.takewhile(lambda knot: knot < size - 2, spaced), size - 2, size - 1]


class _Table:
    """Rows for the engine. A row between two knots of a number blends theirs, and so shares what they
    learn."""

    def __init__(
        self, rows: int, width: int, numbers: Sequence[tuple[int, int]], rng: np.random.Generator
    ) -> None:
        is_own = np.ones(rows, bool)
        for start, size in numbers:
            is_own[start : start + size] = np.isin(np.arange(size), _knots(size))
        self.own_rows = np.flatnonzero(is_own)
        self.blends = None
        if not is_own.all():
            hats = [np.interp(np.arange(rows), self.own_rows, hat) for hat in np.eye(len(self.own_rows))]
            self.blends = np.stack(hats, 1).astype(np.float32)
        self.matrix = Matrix(rng.normal(0, 0.08, (len(self.own_rows), width)).astype(np.float32))

    def rows(self) -> Floats:
        return self.matrix.weights if self.blends is None else self.blends @ self.matrix.weights

    def learn(self, slopes: Floats, rate: float, step: int) -> None:
        self.matrix.learn(slopes if self.blends is None else self.blends.T @ slopes, rate, step)


class Learner:
    """The network that ``kernels/network.h`` describes. A dense layer's last row is its bias."""

    def __init__(self, rules: Rules, is_critic: bool, rng: np.random.Generator) -> None:
        self.tables = [_Table(*shape, rng) for shape in table_shapes(rules, is_critic)]
        self.layers = [
            Matrix(rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32))
            for inputs, outputs in itertools.pairwise(WIDTHS)
        ]
        self.matrices = [*(table.matrix for table in self.tables), *self.layers]
        self.steps = 0
        self.is_taken_up = False

    def learn(self, examples: NDArray[np.uint8], temperature: float, rate: float) -> float:
        """Takes one step, and returns the examples' mean error. The temperature is 0 for a critic."""
        if not len(examples):
            return 0
        rows = [table.rows() for table in self.tables]
        slopes = [np.zeros_like(each) for each in (*rows, *(layer.weights for layer in self.layers))]
        error = sum(
            self._add_slopes(examples[start : start + _CHUNK], temperature, rows, slopes)
            for start in range(0, len(examples), _CHUNK)
        )
        learners: list[_Table | Matrix] = [*self.tables, *self.layers]
        for learner, slope in zip(learners, slopes, strict=True):
            learner.learn(slope, rate, self.steps)
        self.steps += 1
        return error / len(examples)

    def _add_slopes(
        self, examples: NDArray[np.uint8], temperature: float, rows: list[Floats], slopes: list[Floats]
    ) -> float:
        context, cards, questions = rows
        context_slopes, card_slopes, question_slopes, *layer_slopes = slopes
        parts, part_slopes = np.empty((2, len(examples), *PARTS_SHAPE), np.float32)
        signal = np.empty((len(examples), context.shape[1]), np.float32)
        read_inputs(examples, context, cards, parts, signal)
        inputs: list[Floats] = []
        for layer in self.layers:
            inputs.append(np.maximum(signal, 0, out=signal) if inputs else signal)
            signal = signal @ layer.weights[:-1]
            signal += layer.weights[-1]
        slope = np.empty_like(signal)
        error = learn_answers(
            examples, temperature, self.is_taken_up, questions, parts, signal, question_slopes, part_slopes,
            slope,
        )  # fmt: skip
        for number in reversed(range(len(self.layers))):
            layer_slopes[number][:-1] += inputs[number].T @ slope
            layer_slopes[number][-1] += slope.sum(0)
            slope = slope @ self.layers[number].weights[:-1].T
            if np.count_nonzero(inputs[number][:16]) > _MOST_ACTIVE * inputs[number][:16].size:
                slope += _THRIFT * np.abs(slope[:16]).mean()
            if number:
                slope *= inputs[number] > 0
        learn_inputs(examples, parts, part_slopes, slope, context_slopes, card_slopes)
        return error

    def in_integers(self) -> bytes:
        """As the engine reads them, with the weights of each two inputs side by side."""
        parts = [ACTIVATION_UNIT * table.rows() for table in self.tables]
        for layer in self.layers:
            pairs = layer.weights[:-1].reshape(-1, 2, layer.weights.shape[1]).transpose(0, 2, 1)
            parts += [WEIGHT_UNIT * pairs, ACTIVATION_UNIT * layer.weights[-1]]
        numbers = np.rint(np.concatenate([part.ravel() for part in parts]))
        return bytes(np.clip(numbers, -32767, 32767).astype("<i2").data)

    def take_up(self, numbers: NDArray[np.int16]) -> NDArray[np.int16]:
        """Sets the weights from the start of what in_integers() wrote, and returns the rest."""
        self.is_taken_up = True
        for table in self.tables:
            rows, numbers = np.split(numbers, [table.rows().size])
            table.matrix.weights[:] = rows.reshape(table.rows().shape)[table.own_rows] / ACTIVATION_UNIT
        for layer in self.layers:
            width = layer.weights.shape[1]
            pairs, bias, numbers = np.split(numbers, [layer.weights.size - width, layer.weights.size])
            layer.weights[:-1] = (
                pairs.reshape(-1, width, 2).transpose(0, 2, 1).reshape(-1, width) / WEIGHT_UNIT
            )
            layer.weights[-1] = bias / ACTIVATION_UNIT
        return numbers
