"""What Expert believes of the hidden cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trickcore.ai._model import ModelChoice
from trickcore.ai._players import Expert
from trickcore.ai._searcher import beliefs_of
from trickcore.ai._standing import deal_in
from trickcore.match import MatchView
from trickcore.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def beliefs(
    view: View | MatchView, seed: int = 0, effort: float = 1.0, model: ModelChoice = None
) -> NDArray[np.float64]:
    """The chance that each seat holds each card, given how it has bid and played. It needs NumPy.

    The array is ``(players, len(rules.deck))``, by seat and by the card's action. What the view knows is
    exactly 0 or 1. The view may be any seat's or a spectator's, at any point. The other arguments are
    :class:`Expert`'s.
    """
    return beliefs_of(Expert(seed, effort, model), deal_in(view) if isinstance(view, MatchView) else view)
