from collections.abc import Sequence
from typing import final

from trickcore.ai._layers import Layers, Selection
from trickcore.rules import Rules

ACTIVATION_UNIT: int
NO_CALIBRATION: tuple[float, ...]
WEIGHT_UNIT: int
TABLE_WIDTHS: tuple[int, ...]
WIDTHS: tuple[int, ...]

def as_played(rules: Rules) -> tuple[tuple[str, object], ...]: ...
def block_sizes(rows: Sequence[int], breadth: int) -> list[int]: ...

@final
class Networks:
    def __new__(
        cls,
        rules: Rules,
        layers: Sequence[Layers],
        selections: Sequence[Selection],
        stake: float,
        calibration: tuple[float, ...] = ...,
        judges_stages: bool = True,
    ) -> Networks: ...
