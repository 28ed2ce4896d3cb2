"""What one seat knows."""

from trickcore.view._layout import ObservationLayout, observation_layout, state_layout
from trickcore.view.core import View

__all__ = ["ObservationLayout", "View", "observation_layout", "state_layout"]
