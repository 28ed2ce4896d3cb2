import os
from typing import final

from trickcore._built_in import BuiltIn
from trickcore.ai._model import Model
from trickcore.rules import Move
from trickcore.view import View

@final
class Random(BuiltIn):
    def __new__(cls, seed: int = 0) -> Random: ...
    @property
    def seed(self) -> int: ...

@final
class Heuristic(BuiltIn): ...

@final
class Expert(BuiltIn):
    def __new__(
        cls, seed: int = 0, effort: float = 1.0, model: Model | str | os.PathLike[str] | None = None
    ) -> Expert: ...
    @property
    def seed(self) -> int: ...
    @property
    def effort(self) -> float: ...
    @property
    def model(self) -> Model | None: ...
    def _verdicts(self, view: View) -> list[tuple[Move, float, float, float, float]]: ...
    def _lead(self, view: View, move: Move, other: Move) -> tuple[float, float, float]: ...
