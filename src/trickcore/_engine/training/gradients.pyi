from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Examples: TypeAlias = NDArray[np.uint8]
_Floats: TypeAlias = NDArray[np.float32]

EXAMPLE_SIZE: int
PARTS_SHAPE: tuple[int, int]

def read_inputs(
    examples: _Examples, context: _Floats, cards: _Floats, parts: _Floats, pooled: _Floats
) -> None: ...
def learn_inputs(
    examples: _Examples,
    parts: _Floats,
    part_slopes: _Floats,
    pooled_slopes: _Floats,
    context_slopes: _Floats,
    card_slopes: _Floats,
) -> None: ...
def learn_answers(
    examples: _Examples,
    temperature: float,
    wakes: bool,
    table: _Floats,
    parts: _Floats,
    summaries: _Floats,
    table_slopes: _Floats,
    part_slopes: _Floats,
    summary_slopes: _Floats,
) -> float: ...
