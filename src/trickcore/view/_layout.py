"""The named parts of an observation."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from trickcore.rules import Rules
from trickcore.view.core import _layout_offsets


class ObservationLayout(NamedTuple):
    """Where each part lies in :meth:`View.observation`, for one rule set."""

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
    offsets = _layout_offsets(rules)
    starts = itertools.pairwise(offsets.items())
    slices = {name: slice(start, stop) for (name, start), (_, stop) in starts}
    most = {"points": 255, "stock_size": len(rules.deck), "tricks": len(rules.deck) // rules.players}
    highs = (most.get(name, 1) for name, part in slices.items() for _ in range(part.start, part.stop))
    return ObservationLayout(1, offsets["size"], slices, tuple(highs))
