from typing import Literal, final

from trickcore.ai._built_in import BuiltIn
from trickcore.ai._model import Model, ModelChoice
from trickcore.ai._network import Network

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
        cls, seed: int = 0, effort: float = 1.0, model: ModelChoice = None, skill: int = 10
    ) -> Expert: ...
    @property
    def seed(self) -> int: ...
    @property
    def effort(self) -> float: ...
    @property
    def model(self) -> Model | Network | Literal[False] | None: ...
    @property
    def skill(self) -> int: ...
