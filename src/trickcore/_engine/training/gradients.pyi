import numpy as np
from numpy.typing import NDArray

def list_starts(packed: NDArray[np.uint16], starts: NDArray[np.int64]) -> int: ...
def add_slopes(
    packed: NDArray[np.uint16],
    starts: NDArray[np.int64],
    temperature: float,
    breadth: int,
    weights: list[NDArray[np.float32]],
    slopes: list[NDArray[np.float32]],
) -> None: ...
