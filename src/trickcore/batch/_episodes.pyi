from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickcore.ai import Policy
from trickcore.ai._built_in import BuiltIn
from trickcore.batch import Batch
from trickcore.game import Game
from trickcore.rules import Rules

def checked_opponents(
    rules: Rules, opponents: Mapping[int, BuiltIn | Policy]
) -> dict[int, BuiltIn | Policy]: ...
def start_episodes(
    rules: Rules,
    opponents: Mapping[int, BuiltIn | Policy],
    deals_again: bool,
    earlier: Batch | None,
    seeds: dict[int, int | None],
    games: dict[int, Game],
) -> Batch: ...
def step_episodes(
    batch: Batch, actions: ArrayLike, where: ArrayLike | None, skips_illegal: bool, abandon: ArrayLike | None
) -> tuple[NDArray[np.float32], NDArray[np.bool_], list[int]]: ...
def endings_of(batch: Batch) -> tuple[list[int], Batch]: ...
def leads_of(batch: Batch, seat: int) -> NDArray[np.float64]: ...
