from typing import final

from trickcore.rules import Rules

ACTIVATION_UNIT: int
NO_CALIBRATION: tuple[float, ...]
WEIGHT_UNIT: int
WIDTHS: tuple[int, ...]

def as_played(rules: Rules) -> tuple[tuple[str, object], ...]: ...
def table_shapes(rules: Rules, is_critic: bool) -> list[tuple[int, int, list[tuple[int, int]]]]: ...

@final
class Networks:
    def __new__(
        cls, rules: Rules, stake: float, calibration: tuple[float, ...], weights: bytes
    ) -> Networks: ...
    def can_play(self, rules: Rules) -> bool: ...
