"""What one seat knows."""

from trickcore.view._layout import ObservationLayout, observation_layout, state_layout
from trickcore.view._score_sheet import ScoreLine
from trickcore.view.core import View

__all__ = ["ObservationLayout", "ScoreLine", "View", "observation_layout", "state_layout"]
