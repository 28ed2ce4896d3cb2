from collections.abc import Sequence

from trickcore.ai._layers import Selection
from trickcore.ai._networks import Networks

def lessons_from(
    networks: Networks,
    selections: Sequence[Selection],
    rules_rows: Sequence[int],
    games: int,
    temperature: float,
    lesson_share: float,
    key: int,
) -> tuple[bytes, bytes]: ...
