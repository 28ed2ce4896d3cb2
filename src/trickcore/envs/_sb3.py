"""The vector environment, in the form that Stable-Baselines3 takes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from trickcore.envs._vector import BatchEnv
from trickcore.errors import TrickcoreError

# The methods of the vector environment that answer for each row.
_BY_ROW = ("action_masks", "render")


class BatchVecEnv(VecEnv):  # type: ignore[misc]
    def __init__(self, env: BatchEnv) -> None:
        self.env = env
        self._actions: Any = None
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)
        self.metadata["render_fps"] = env.metadata["render_fps"]

    def reset(self) -> NDArray[np.uint8]:
        # seed() gives each row the next number, so two seeds would share all but a few of their rows' deals.
        games = [options.get("game") for options in self._options]
        observations, info = self.env.reset(seed=self._seeds[0], options={"game": games})
        self.reset_infos = _by_row(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[np.uint8], Any, Any, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        infos, done = _by_row(info), terminated | truncated
        for row in np.flatnonzero(done).tolist():
            self.reset_infos[row] = infos[row]
            infos[row] = {
                "action_mask": info["final_info"]["action_mask"][row],
                "illegal": bool(info["final_info"]["illegal"][row]),
                "TimeLimit.truncated": not terminated[row],
                "terminal_observation": info["final_obs"][row],
            }
        return observations, rewards, done, infos

    def close(self) -> None:
        self.env.close()

    def action_masks(self) -> NDArray[np.bool_]:
        return self.env.action_masks()

    def get_images(self) -> list[Any]:
        return list(self.env.render()) if self.render_mode == "rgb_array" else [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * len(self._rows(indices))

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if len(set(self._rows(indices))) != self.num_envs:
            raise TrickcoreError(f"the rows share one environment, so {attr_name} can only be set for all")
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **keywords: Any) -> list[Any]:
        if method_name not in _BY_ROW:
            raise AttributeError(f"a row has only the methods {' and '.join(_BY_ROW)}, not {method_name}")
        answers = getattr(self.env, method_name)(*args, **keywords)
        return [answers[row] for row in self._rows(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * len(self._rows(indices))

    def _rows(self, indices: Any) -> list[int]:
        return list(self._get_indices(indices))


def _by_row(info: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"action_mask": mask, "illegal": illegal, "TimeLimit.truncated": False}
        for mask, illegal in zip(info["action_mask"], info["illegal"].tolist(), strict=True)
    ]
