"""The named parts of an observation, and of a state."""

import itertools
from typing import NamedTuple

from trickcore.rules import Rules
from trickcore.view.core import _hidden_layout_of, _layout_of


class ObservationLayout(NamedTuple):
    """Where each part lies in :meth:`View.observation`, or in a row of :attr:`Batch.states`."""

    version: int
    """The layout's number. A numbered layout never changes."""
    size: int
    """The length of an observation."""
    slices: dict[str, slice]
    """By name. A part that the rules have no use for is empty."""
    highs: tuple[int, ...]
    """The largest value that each entry can have."""


def observation_layout(rules: Rules) -> ObservationLayout:
    """The layout of these rules' observations."""
    version, offsets = _layout_of(rules)
    slices = _slices(offsets)
    first_left_out = {1: "called", 2: "carry"}.get(version)
    slices = dict(itertools.takewhile(lambda part: part[0] != first_left_out, slices.items()))
    return ObservationLayout(version, offsets["size"], slices, _highs(rules, slices))


def state_layout(rules: Rules) -> ObservationLayout:
    """The layout of :attr:`Batch.states`: a spectator's observation, and then the hidden cards."""
    seen, offsets = observation_layout(rules), _hidden_layout_of(rules)
    slices = seen.slices | _slices(offsets)
    return ObservationLayout(seen.version, offsets["size"], slices, _highs(rules, slices))


def _slices(offsets: dict[str, int]) -> dict[str, slice]:
    return {name: slice(start, stop) for (name, start), (_, stop) in itertools.pairwise(offsets.items())}


def _highs(rules: Rules, slices: dict[str, slice]) -> tuple[int, ...]:
    cards = len(rules.deck)
    tricks = cards // rules.players
    most = {"points": 255, "stock_size": cards, "stock": cards, "tricks": tricks, "tricks_won": tricks}
    if carry := rules._definition.carry:
        most |= {"carry": min(carry.most - carry.least, 255), "carry_high": (carry.most - carry.least) >> 8}
    return tuple(most.get(name, 1) for name, part in slices.items() for _ in range(part.start, part.stop))
