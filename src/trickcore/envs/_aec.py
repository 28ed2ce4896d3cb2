"""The PettingZoo environment."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from trickcore._plumbing.arguments import seed_key
from trickcore.batch import Batch
from trickcore.envs import _rendering, _shared, _spaces
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.view import observation_layout, state_layout


class TableEnv(AECEnv):  # type: ignore[misc]
    trick_reward = 0.0  # for a pickle from release 1.0

    def __init__(self, rules: Rules, render_mode: str | None = None, trick_reward: float = 0.0) -> None:
        super().__init__()
        layout = observation_layout(rules)
        self.rules, self.trick_reward = rules, _shared.read_amount(trick_reward, "trick_reward")
        self.render_mode = _rendering.read_render_mode(render_mode)
        name = f"{rules.name}_v{layout.version}"
        self.metadata = {"name": name, "is_parallelizable": False, **_rendering.METADATA}
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        box, actions = _spaces.box(layout), len(rules.moves)
        self.observation_spaces = {
            agent: spaces.Dict({"observation": box, "action_mask": spaces.Box(0, 1, (actions,), np.int8)})
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: _spaces.Discrete(actions) for agent in self.possible_agents}
        self._generator = np.random.default_rng()
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @functools.cached_property
    def state_space(self) -> spaces.Space[Any]:
        return _spaces.box(state_layout(self.rules))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        chosen = _shared.option(options, "game")
        game = None if chosen is None else _shared.read_game(self.rules, chosen)
        if seed is not None:
            self._generator = np.random.default_rng(seed_key(seed))
        earlier = vars(self).get("game") if seed is None else None
        self.game: Game = _shared.new_game(self.rules, self._generator, earlier) if game is None else game
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game.view(self.possible_agents.index(agent))
        return {"observation": view.observation(), "action_mask": view.mask().astype(np.int8)}

    def state(self) -> NDArray[np.uint8]:
        """A row of Batch.states, which holds every hidden card."""
        state: NDArray[np.uint8] = Batch.from_games([self.game]).states[0].copy()
        return state

    def step(self, action: Any) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        before = self.game.copy()
        self.game.play(_shared.move_of(self.rules, action))
        if self.trick_reward or self.game.is_over:
            self._cumulative_rewards[self.agent_selection] = 0.0
            self.rewards = {
                agent: _shared.reward_of(before, self.game, seat, self.trick_reward)
                for seat, agent in enumerate(self.agents)
            }
            self._accumulate_rewards()
        if self.game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[self.game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        view = self.game.view(self.possible_agents.index(self.agent_selection))
        return _rendering.render(view, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


aec_env = TableEnv  # pickles from release 1.0 look for the factory here
