"""Any rule set for Gymnasium, PettingZoo, Stable-Baselines3 and OpenSpiel. It needs the ``rl`` extra.

Importing this module registers every :class:`~trickcore.Preset` with the first two, even one that is defined
later. An id such as ``trickcore/Briscola-v1`` has the class's name and the observation layout's version.
"""

from trickcore._plumbing.optional import require as _require

for _module in ("numpy", "gymnasium"):
    _require(_module, "rl", "trickcore.envs")

from trickcore.envs._factories import aec_env, open_spiel_game, sb3_env  # noqa: E402
from trickcore.envs._registry import register as _register  # noqa: E402
from trickcore.envs._single import gym_env  # noqa: E402
from trickcore.envs._vector import vector_env  # noqa: E402

__all__ = ["aec_env", "gym_env", "open_spiel_game", "sb3_env", "vector_env"]

_register()
