"""The named parts of an observation."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from trickcore.rules import Rules
from trickcore.view.core import _layout_of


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
    version, offsets = _layout_of(rules)
    starts = itertools.pairwise(offsets.items())
    slices = {name: slice(start, stop) for (name, start), (_, stop) in starts}
    if version == 1:
        slices = dict(itertools.takewhile(lambda part: part[0] != "called", slices.items()))
    tricks = len(rules.deck) // rules.players
    most = {"points": 255, "stock_size": len(rules.deck), "tricks": tricks, "tricks_won": tricks}
    highs = (most.get(name, 1) for name, part in slices.items() for _ in range(part.start, part.stop))
    return ObservationLayout(version, offsets["size"], slices, tuple(highs))
