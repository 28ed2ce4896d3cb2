"""The PettingZoo environment."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from trickcore._arguments import seed_key
from trickcore.envs import _rendering, _shared
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.view import observation_layout


def aec_env(rules: Rules, *, render_mode: str | None = None) -> TableEnv:
    """A PettingZoo ``AECEnv`` with an agent, ``player_0`` and up, in every seat.

    An observation is a dict of ``"observation"`` and ``"action_mask"``. The rewards are the deal's payoffs.
    An illegal action raises :class:`~trickcore.IllegalMove`, and changes nothing.
    """
    return TableEnv(rules, render_mode)


class TableEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        box = _shared.observation_box(rules)
        self.rules = rules
        self.render_mode = _rendering.read_render_mode(render_mode)
        self.metadata = {
            "name": f"{rules.name}_v{observation_layout(rules).version}",
            "render_modes": _rendering.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        actions = len(rules.moves)
        self.observation_spaces = {
            agent: spaces.Dict({"observation": box, "action_mask": spaces.Box(0, 1, (actions,), np.int8)})
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self._generator = np.random.default_rng()
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np.random.default_rng(seed_key(seed))
        self.game: Game = _shared.new_game(self.rules, self._generator)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game.view(self.possible_agents.index(agent))
        return {"observation": view.observation(), "action_mask": _shared.mask_of(view)}

    def step(self, action: Any) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        self.game.play(_shared.move_of(self.rules, action))
        if result := self.game.result:
            self.rewards = dict(zip(self.agents, result.payoffs, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.agents[self.game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return _rendering.render(
            self.game.view(self.possible_agents.index(self.agent_selection)), self.render_mode
        )

    def close(self) -> None:
        """There is nothing to release."""
