from collections.abc import Mapping
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickcore._built_in import BuiltIn
from trickcore.game import Game
from trickcore.rules import Rules

@final
class Batch:
    def __init__(
        self,
        rules: Rules,
        size: int,
        seed: int | None = None,
        *,
        opponents: Mapping[int, BuiltIn] | None = None,
    ) -> None: ...
    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]: ...
    def _step_for_env(
        self, actions: ArrayLike, skip_illegal: bool
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], NDArray[np.uint8]]: ...
    def game(self, index: int) -> Game: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def observations(self) -> NDArray[np.uint8]: ...
    @property
    def masks(self) -> NDArray[np.bool_]: ...
    @property
    def turns(self) -> NDArray[np.int8]: ...
    def __len__(self) -> int: ...
    def __setstate__(self, state: Any, /) -> None: ...
