"""The spaces of observations and actions.

Gymnasium samples only from int8 masks, but ours are bool, which is what indexing and ``~`` need. So the
action spaces take either. They keep Gymnasium's class names, since some trainers test a space by its name.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces

from trickcore.view import ObservationLayout


def box(layout: ObservationLayout) -> spaces.Space[Any]:
    return spaces.Box(0, np.array(layout.highs, np.uint8), dtype=np.uint8)


def _as_int8(mask: Any) -> Any:
    return mask.astype(np.int8) if isinstance(mask, np.ndarray) and mask.dtype == np.bool_ else mask


class Discrete(spaces.Discrete):  # type: ignore[type-arg, unused-ignore]
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(_as_int8(mask), probability)


class MultiDiscrete(spaces.MultiDiscrete):  # type: ignore[type-arg, unused-ignore]
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """The mask may be one array, with a row for each game."""
        if isinstance(mask, (np.ndarray, tuple)):
            mask = tuple(map(_as_int8, mask))
        return super().sample(mask, probability)
