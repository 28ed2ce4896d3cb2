import numpy as np
from numpy.typing import NDArray

from trickcore.ai._model import Model
from trickcore.game import Game
from trickcore.match import MatchView
from trickcore.view import View

def policy_at(model: Model, view: View | MatchView) -> NDArray[np.float32]: ...
def value_at(model: Model, game: Game) -> NDArray[np.float32]: ...
