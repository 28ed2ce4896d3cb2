"""The Gymnasium vector environment, on a Batch."""

from __future__ import annotations

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from trickcore._arguments import whole
from trickcore.ai import Expert, Heuristic, Random
from trickcore.batch import Batch
from trickcore.envs import _rendering, _shared
from trickcore.rules import Rules

# Gymnasium's spaces hold their bounds for every row, so this limit is lower than a Batch's.
_MAX_ENVS = 1 << 17


def vector_env(
    rules: Rules,
    num_envs: int,
    opponent: Random | Heuristic | Expert | None = None,
    *,
    seat: int = 0,
    illegal: Literal["penalty", "raise"] = "penalty",
    penalty: float = 1.0,
    render_mode: str | None = None,
) -> BatchEnv:
    """A Gymnasium ``VectorEnv`` of up to 131,072 :func:`gym_env` games, with a built-in opponent.

    A finished game is dealt again in the same step (``AutoresetMode.SAME_STEP``), and its last observation
    is in ``info["final_obs"]``.
    """
    player = Heuristic() if opponent is None else opponent
    return BatchEnv(rules, num_envs, player, seat, _shared.read_penalty(illegal, penalty), render_mode)


class BatchEnv(VectorEnv[Any, Any, Any]):
    metadata = {"render_modes": _rendering.RENDER_MODES, "autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules,
        num_envs: int,
        opponent: Random | Heuristic | Expert,
        seat: int,
        penalty: float | None,
        render_mode: str | None,
    ) -> None:
        self.single_observation_space = _shared.observation_box(rules)
        self.single_action_space = gymnasium.spaces.Discrete(len(rules.moves))
        self.num_envs = whole(num_envs, "num_envs", 1, _MAX_ENVS)
        self.rules, self.penalty = rules, penalty
        self.seat = whole(seat, "seat", 0, rules.players - 1)
        self.render_mode = _rendering.read_render_mode(render_mode)
        self.opponents = {other: opponent for other in range(rules.players) if other != self.seat}
        Batch(rules, 1, 0, opponents=self.opponents)  # refuses a wrong opponent now, and not at reset()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._batch: Batch | None = None

    @property
    def batch(self) -> Batch:
        if self._batch is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._batch

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        self._batch = Batch(
            self.rules, self.num_envs, _shared.draw_seed(self.np_random), opponents=self.opponents
        )
        return self.batch.observations, self._info(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        payoffs, done, skipped, endings = self.batch._step_for_env(actions, self.penalty is not None)
        rewards = payoffs[:, self.seat] - skipped * np.float32(self.penalty or 0)
        info = self._info(skipped)
        if len(endings):
            final = np.full(self.num_envs, None)
            for row, ending in zip(np.flatnonzero(done).tolist(), endings, strict=True):
                final[row] = ending
            info |= {
                "final_obs": final,
                "_final_obs": done.copy(),
                "final_info": {},
                "_final_info": done.copy(),
            }
        return self.batch.observations, rewards, done, np.zeros_like(done), info

    def _info(self, illegal: NDArray[np.bool_]) -> dict[str, Any]:
        every_row = np.ones_like(illegal)
        masks = self.batch.masks.view(np.int8)
        return {"action_mask": masks, "_action_mask": every_row, "illegal": illegal, "_illegal": every_row}

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.masks

    def render(self) -> tuple[Any, ...]:
        views = (self.batch.game(row).view(self.seat) for row in range(self.num_envs))
        return tuple(_rendering.render(view, self.render_mode) for view in views)
