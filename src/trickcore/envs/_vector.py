"""The Gymnasium vector environment, on a Batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from trickcore._plumbing.arguments import whole
from trickcore.ai import Expert, Heuristic, Policy, Quick, Random
from trickcore.batch import Batch
from trickcore.batch._episodes import checked_opponents, endings_of, leads_of, start_episodes, step_episodes
from trickcore.envs import _rendering, _resetting, _shared, _spaces
from trickcore.errors import TrickcoreError, shown
from trickcore.rules import Rules
from trickcore.view import observation_layout

Opponent: TypeAlias = Random | Quick | Heuristic | Expert | Policy
Flags: TypeAlias = NDArray[np.bool_]

# Gymnasium's spaces hold their bounds for every row, so this limit is lower than a Batch's.
_MAX_ENVS = 1 << 17


def vector_env(
    rules: Rules,
    num_envs: int,
    opponent: Opponent | None = None,
    *,
    seat: int = 0,
    illegal: Literal["penalty", "raise"] = "penalty",
    penalty: float = 1.0,
    render_mode: str | None = None,
    trick_reward: float = 0.0,
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    max_episode_steps: int | None = None,
) -> BatchEnv:
    """A Gymnasium ``VectorEnv`` of up to 131,072 :func:`gym_env` games.

    ``reset`` takes one seed or a list of them, and the options ``"reset_mask"`` and ``"game"``.

    :param opponent: a built-in player or a :class:`~trickcore.ai.Policy`; by default ``Heuristic()``.
    :param autoreset_mode: any of Gymnasium's three. With ``SAME_STEP``, a finished game is dealt again at
        once, and its last observation and info are in ``info["final_obs"]`` and ``info["final_info"]``.
    :param max_episode_steps: truncates an episode at that many steps, illegal ones included. ``None`` and -1
        set no limit.
    """
    player = Heuristic() if opponent is None else opponent
    cost = _shared.read_penalty(illegal, penalty)
    return BatchEnv(
        rules, num_envs, player, seat, cost, render_mode, trick_reward, autoreset_mode, max_episode_steps
    )


def _read_autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """Gymnasium takes a member's value, such as "NextStep". Its name will do too."""
    for each in AutoresetMode:
        if mode is each or (
            isinstance(mode, str) and mode.lower() in (each.value.lower(), each.name.lower())
        ):
            return each
    wanted = ", ".join(repr(each.value) for each in AutoresetMode)
    raise TrickcoreError(f"autoreset_mode must be an AutoresetMode, or one of {wanted}, not {shown(mode)}")


def _read_step_limit(steps: int | None) -> int | None:
    if steps is None or (isinstance(steps, int) and steps == -1):
        return None
    return whole(steps, "max_episode_steps", 1, 2**62)


def _info(rows: Flags, masks: Flags, illegal: Flags) -> dict[str, Any]:
    """Gymnasium pairs each entry with the rows that it speaks of."""
    return {
        "action_mask": masks.view(np.int8),
        "_action_mask": rows.copy(),
        "illegal": illegal,
        "_illegal": rows.copy(),
    }


class BatchEnv(VectorEnv[Any, Any, Any]):
    metadata = {**_rendering.METADATA, "autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules,
        num_envs: int,
        opponent: Opponent,
        seat: int,
        penalty: float | None,
        render_mode: str | None,
        trick_reward: float,
        autoreset_mode: AutoresetMode | str,
        max_episode_steps: int | None,
    ) -> None:
        self.single_observation_space = _spaces.box(observation_layout(rules))
        self.single_action_space = _spaces.Discrete(len(rules.moves))
        self.num_envs = whole(num_envs, "num_envs", 1, _MAX_ENVS)
        self.rules, self.penalty = rules, penalty
        self.seat = whole(seat, "seat", 0, rules.players - 1)
        self.render_mode = _rendering.read_render_mode(render_mode)
        others = [other for other in range(rules.players) if other != self.seat]
        self.opponents = checked_opponents(rules, dict.fromkeys(others, opponent))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _spaces.MultiDiscrete(np.full(self.num_envs, len(rules.moves)))
        self._batch: Batch | None = None
        self._set_up_episodes(trick_reward, autoreset_mode, max_episode_steps)

    def _set_up_episodes(self, trick_reward: float, mode: AutoresetMode | str, limit: int | None) -> None:
        self.trick_reward = _shared.read_amount(trick_reward, "trick_reward")
        self.autoreset_mode, self.max_episode_steps = _read_autoreset_mode(mode), _read_step_limit(limit)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._steps = np.zeros(self.num_envs, np.int64)
        # The rows whose episodes are over, and which have yet to be reset.
        self._terminated, self._truncated = np.zeros((2, self.num_envs), np.bool_)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "autoreset_mode" not in state:  # pickled by release 1.0
            self._set_up_episodes(0, AutoresetMode.SAME_STEP, None)

    @property
    def batch(self) -> Batch:
        if self._batch is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._batch

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        chosen = _resetting.read_mask(_shared.option(options, "reset_mask"), self.num_envs)
        if self._batch is None and not chosen.all():
            raise gymnasium.error.ResetNeeded("the first reset must be of every row")
        rows: list[int] = np.flatnonzero(chosen).tolist()
        games = _resetting.read_games(self.rules, _shared.option(options, "game"), rows, self.num_envs)
        games = _resetting.played_to_turn(games, self.seat, next(iter(self.opponents.values())))
        seeds = self._seeds_of(rows, seed)
        deals_again = self.autoreset_mode is AutoresetMode.SAME_STEP
        self._batch = start_episodes(self.rules, self.opponents, deals_again, self._batch, seeds, games)
        self._steps = self._steps * ~chosen
        self._terminated, self._truncated = self._terminated & ~chosen, self._truncated & ~chosen
        return self.batch.observations, _info(chosen, self.batch.masks, np.zeros_like(chosen))

    def _seeds_of(self, rows: list[int], seed: Any) -> dict[int, int | None]:
        """None is for a row that goes on with its own deals."""
        if is_list := isinstance(seed, (list, tuple, range, np.ndarray)):
            given = _resetting.read_seeds(seed, self.num_envs)
        else:
            super().reset(seed=seed)
            given = [None] * self.num_envs
        if self._batch is not None and (is_list or seed is None):
            return {row: given[row] for row in rows}
        first = _shared.draw_seed(self.np_random)
        return {row: first + row if given[row] is None else given[row] for row in rows}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        batch, mode = self.batch, self.autoreset_mode
        active = ~(self._terminated | self._truncated)
        steps = self._steps + active
        truncated = active & (steps >= (self.max_episode_steps or np.inf))
        abandon = (
            truncated if mode is AutoresetMode.SAME_STEP else ~active & (mode is AutoresetMode.NEXT_STEP)
        )
        leads = self._leads(batch)
        payoffs, terminated, skipped = step_episodes(
            batch, actions, active, self.penalty is not None, abandon if abandon.any() else None
        )
        illegal = np.zeros_like(active)
        illegal[skipped] = True
        rewards = payoffs[:, self.seat] - illegal * np.float32(self.penalty or 0)
        later_leads, ended, finals = self._leads(batch), terminated | truncated, {}
        if mode is not AutoresetMode.SAME_STEP:
            if mode is AutoresetMode.DISABLED:
                terminated, truncated = terminated | self._terminated, truncated | self._truncated
            self._terminated, self._truncated = terminated.copy(), truncated.copy()
        elif ended.any():
            rows, endings = endings_of(batch)
            finals, illegal = self._finals(rows, endings, ended, illegal), illegal & ~ended
            if self.trick_reward:
                later_leads[rows] = self._leads(endings)
        if self.trick_reward:
            rewards += self.trick_reward * (later_leads - leads) * active
        self._steps = steps * (active & ~ended)
        info = _info(np.ones_like(active), batch.masks, illegal) | finals
        return batch.observations, rewards, terminated, truncated, info

    def _leads(self, batch: Batch) -> Any:
        return leads_of(batch, self.seat) if self.trick_reward else None

    def _finals(self, rows: list[int], endings: Batch, ended: Flags, illegal: Flags) -> dict[str, Any]:
        observations, masks = np.full(self.num_envs, None), np.zeros_like(self.batch.masks)
        masks[rows] = endings.masks
        for row, observation in zip(rows, endings.observations.copy(), strict=True):
            observations[row] = observation
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": _info(ended, masks, illegal & ended),
            "_final_info": ended.copy(),
        }

    def action_masks(self) -> Flags:
        return self.batch.masks

    def render(self) -> tuple[Any, ...]:
        views = (self.batch.game(row).view(self.seat) for row in range(self.num_envs))
        return tuple(_rendering.render(view, self.render_mode) for view in views)
