from typing import final

import numpy as np
from numpy.typing import NDArray

from trickcore.ai._built_in import BuiltIn
from trickcore.ai._network import Network
from trickcore.ai._networks import Networks
from trickcore.match import MatchView
from trickcore.rules import Move, Rules
from trickcore.view import View

@final
class Searcher(BuiltIn):
    def __new__(
        cls, rules: Rules, key: int, effort: float, skill: int, aid: Networks | Network | None
    ) -> Searcher: ...

def beliefs_of(expert: BuiltIn, view: View) -> NDArray[np.float64]: ...

@final
class Question:
    def __new__(cls, expert: BuiltIn, view: View | MatchView) -> Question: ...
    def move(self) -> Move: ...
    def forecast(self) -> tuple[Move, list[float]]: ...
    def verdicts(self) -> list[tuple[Move, float, float, float, float, float | None]]: ...
    def lead(self, move: Move, other: Move) -> tuple[float, float, float]: ...
