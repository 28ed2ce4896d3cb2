"""One of a model's networks in floating point, where it can learn."""

import collections
import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trickcore._engine.training.gradients import add_slopes
from trickcore.ai._layers import Layers, RowNames
from trickcore.ai._networks import ACTIVATION_UNIT, TABLE_WIDTHS, WEIGHT_UNIT, WIDTHS, block_sizes
from trickcore.training._family import split_number
from trickcore.training._soap import Floats, Matrix

_SMOOTHED_FROM = 25  # values


def _aligned(shape: tuple[int, ...]) -> Floats:
    """Zeros that start on a line of the cache, which makes learning a fifth quicker."""
    memory = np.zeros(4 * math.prod(shape) + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: 4 * math.prod(shape)].view(np.float32).reshape(shape)


def _knots(size: int) -> list[int]:
    """The values of a number that have weights of their own. Small values differ most, so they have more."""
    if size < _SMOOTHED_FROM:
        return list(range(size))
    spaced = itertools.accumulate(min(1 + i // 3, 6) for i in range(size))
    return [0, *itertools.takewhile(lambda knot: knot < size - 2, spaced), size - 2, size - 1]


def _blends_in(names: Sequence[str]) -> dict[int, dict[int, float]]:
    """By each row that lies between two knots of a number, its share of those."""
    blends, start = {}, 0
    for _, run in itertools.groupby(names, lambda name: split_number(name)[0]):
        size = len(list(run))
        for low, high in itertools.pairwise(start + knot for knot in _knots(size)):
            for row in range(low + 1, high):
                blends[row] = {low: (high - row) / (high - low), high: (row - low) / (high - low)}
        start += size
    return blends


class _Table:
    """Rows for the engine. Some have no weights of their own, and share what others learn. A row between two
    knots blends theirs. After the named rows, one for each rule set sums the rows of its traits."""

    def __init__(
        self, names: Sequence[str], width: int, traits: Sequence[Sequence[int]], rng: np.random.Generator
    ) -> None:
        shares = _blends_in(names) | {
            len(names) + i: dict.fromkeys(each, 1.0) for i, each in enumerate(traits)
        }
        self.names, self.shape = names, (len(names) + len(traits), width)
        self.own_rows = np.array([row for row in range(len(names)) if row not in shares], int)
        self.mixed_rows = np.array(list(shares), int)
        self.sources = np.array(sorted({row for each in shares.values() for row in each}), int)
        mix = [[each.get(row, 0) for row in self.sources.tolist()] for each in shares.values()]
        self.mix = np.array(mix, np.float32).reshape(len(shares), len(self.sources))
        self.matrix = Matrix(rng.normal(0, 0.08, (len(self.own_rows), width)).astype(np.float32))
        # Rules that start well apart can sooner learn to be played in opposite ways.
        self.matrix.weights[np.isin(self.own_rows, [row for each in traits for row in each])] *= 4
        self.rows = _aligned(self.shape)
        self.refresh()

    def refresh(self) -> None:
        self.rows[self.own_rows] = self.matrix.weights
        self.rows[self.mixed_rows] = self.mix @ self.rows[self.sources]

    def learn(self, slopes: Floats, rate: float, step: int) -> None:
        slopes[self.sources] += self.mix.T @ slopes[self.mixed_rows]
        self.matrix.learn(slopes[self.own_rows], rate, step)
        self.refresh()

    def take_up(self, names: Sequence[str], rows: Floats) -> None:
        """A number that those rows lack gets the nearest one's, and any other fact starts at 0."""
        known: dict[str, dict[int, int]] = collections.defaultdict(dict)
        for place, name in enumerate(names):
            stem, number = split_number(name)
            known[stem][number or 0] = place
        for own, row in enumerate(self.own_rows.tolist()):
            stem, number = split_number(self.names[row])
            near = [(abs(other - (number or 0)), place) for other, place in known[stem].items()]
            self.matrix.weights[own] = rows[min(near)[1]] if near else 0


class _Dense:
    """Its last row is its bias."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self.rows, self.transposed = _aligned((inputs + 1, outputs)), _aligned((outputs, inputs))
        self.rows[:] = rng.normal(0, inputs**-0.5, self.rows.shape)
        self.matrix = Matrix(self.rows)
        self.refresh()

    def refresh(self) -> None:
        self.transposed[:] = self.rows[:-1].T

    def learn(self, slopes: Floats, rate: float, step: int) -> None:
        self.matrix.learn(slopes, rate, step)
        self.refresh()


class Learner:
    """The network that ``kernels/network.h`` describes."""

    def __init__(
        self, rows: RowNames, traits: Sequence[Sequence[int]], breadth: int, rng: np.random.Generator
    ) -> None:
        """:param traits: for each rule set, the rows of its traits."""
        self.names, self.breadth = rows, breadth
        self.tables = [
            _Table(names, breadth * width, () if place else traits, rng)
            for place, (names, width) in enumerate(zip(rows, TABLE_WIDTHS, strict=True))
        ]
        self.layers = [_Dense(breadth * a, breadth * b, rng) for a, b in itertools.pairwise(WIDTHS)]
        self.parts: list[_Table | _Dense] = [*self.tables, *self.layers]

    def slopes_from(
        self, packed: NDArray[np.uint16], starts: NDArray[np.int64], temperature: float
    ) -> list[Floats]:
        """For each part. The temperature is 0 for a critic."""
        weights = [part.rows for part in self.parts]
        slopes = [_aligned(each.shape) for each in weights]
        transposed = [layer.transposed for layer in self.layers]
        add_slopes(packed, np.sort(starts), temperature, self.breadth, weights + transposed, slopes)
        return slopes

    def learn(self, place: int, shards: Sequence[list[Floats]], rate: float, step: int) -> None:
        """One part takes a step, by the sum of the slopes from some shards of the examples."""
        self.parts[place].learn(functools.reduce(np.add, [each[place] for each in shards]), rate, step)

    def in_integers(self, grain: int = 1) -> Layers:
        """As the engine reads them, with the weights of each two inputs side by side.

        :param grain: each is rounded to a multiple of it."""
        parts = [ACTIVATION_UNIT * table.rows[: len(table.names)] for table in self.tables]
        for layer in self.layers:
            pairs = layer.rows[:-1].reshape(-1, 2, layer.rows.shape[1]).transpose(0, 2, 1)
            parts += [WEIGHT_UNIT * pairs, ACTIVATION_UNIT * layer.rows[-1]]
        numbers = np.rint(np.concatenate([part.ravel() for part in parts]) / grain) * grain
        return Layers(self.breadth, self.names, np.clip(numbers, -32767, 32767).astype("<i2").tobytes())

    def take_up(self, start: Layers, rng: np.random.Generator) -> None:
        """From a narrower network, each unit is doubled, and its two copies share out what it passed on."""
        copies, sizes = self.breadth // start.breadth, block_sizes(list(map(len, start.rows)), start.breadth)
        blocks = np.split(np.frombuffer(start.weights, "<i2").astype(np.float32), np.cumsum(sizes)[:-1])
        for table, names, block in zip(self.tables, start.rows, blocks, strict=False):
            rows = block.reshape(-1, table.shape[1] // copies)
            table.take_up(names, rows.repeat(copies, 1) / np.float32(ACTIVATION_UNIT))
        for layer, block in zip(self.layers, blocks[len(self.tables) :], strict=True):
            width = layer.rows.shape[1] // copies
            weights = (
                block[:-width].reshape(-1, width, 2).transpose(0, 2, 1).reshape(-1, 1, width) / WEIGHT_UNIT
            )
            shares = rng.dirichlet(np.full(copies, 8), (len(weights), width * copies)).transpose(0, 2, 1)
            layer.rows[:-1] = (weights.repeat(copies, 2) * shares).reshape(-1, width * copies)
            layer.rows[-1] = block[-width:].repeat(copies) / ACTIVATION_UNIT
        for part in self.parts:
            part.refresh()
