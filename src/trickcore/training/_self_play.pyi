import numpy as np
from numpy.typing import NDArray

from trickcore.ai._networks import Networks
from trickcore.batch import Batch

def choose_actions(
    batch: Batch, networks: Networks, temperature: float, key: int, actions: NDArray[np.int64]
) -> None: ...
def write_lessons(
    batch: Batch,
    networks: Networks,
    temperature: float,
    key: int,
    for_policy: NDArray[np.uint8],
    for_critic: NDArray[np.uint8],
) -> tuple[int, int]: ...
