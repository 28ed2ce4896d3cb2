"""The Gymnasium environment: one learner, with an opponent in every other seat."""

from __future__ import annotations

from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from trickcore._plumbing.arguments import whole
from trickcore.ai import Heuristic
from trickcore.envs import _rendering, _shared, _spaces
from trickcore.errors import IllegalMove, wrong_type
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.tournament import Player
from trickcore.view import observation_layout


def gym_env(
    rules: Rules,
    opponent: Player | None = None,
    *,
    seat: int = 0,
    illegal: Literal["penalty", "raise"] = "penalty",
    penalty: float = 1.0,
    render_mode: str | None = None,
    trick_reward: float = 0.0,
) -> SeatEnv:
    """A Gymnasium ``Env`` for one seat. An episode is a deal, and its reward is the seat's payoff.

    The legal actions are in ``info["action_mask"]``, and in ``action_masks()`` for MaskablePPO.
    ``reset(options={"game": game})`` starts from a copy of that game.

    :param opponent: plays every other seat, a partner's too; by default ``Heuristic()``.
    :param illegal: with ``"penalty"``, an illegal action costs ``penalty``, sets ``info["illegal"]`` and
        leaves the game as it was. With ``"raise"``, it raises :class:`~trickcore.IllegalMove`.
    :param trick_reward: what a step adds to the reward for each point that it adds to the seat's lead, so
        that every trick pays at once. See :ref:`rewards`.
    """
    player = Heuristic() if opponent is None else opponent
    return SeatEnv(rules, player, seat, _shared.read_penalty(illegal, penalty), render_mode, trick_reward)


class SeatEnv(gymnasium.Env[NDArray[np.uint8], Any]):
    metadata = _rendering.METADATA.copy()  # Gymnasium's own vectors may write to it
    trick_reward = 0.0  # for a pickle from release 1.0

    def __init__(
        self,
        rules: Rules,
        opponent: Player,
        seat: int,
        penalty: float | None,
        render_mode: str | None,
        trick_reward: float,
    ) -> None:
        if not callable(opponent):
            raise wrong_type("opponent", "a callable from a View to a move", opponent)
        self.observation_space = _spaces.box(observation_layout(rules))
        self.action_space = _spaces.Discrete(len(rules.moves))
        self.rules, self.opponent, self.penalty = rules, opponent, penalty
        self.seat = whole(seat, "seat", 0, rules.players - 1)
        self.render_mode = _rendering.read_render_mode(render_mode)
        self.trick_reward = _shared.read_amount(trick_reward, "trick_reward")
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        if (chosen := _shared.option(options, "game")) is not None:
            game = _shared.read_game(self.rules, chosen)
            self._let_opponents_move(game)
            if game.is_over:
                raise _shared.ends_too_soon(self.seat)
            super().reset(seed=seed)
            return self._go_on_with(game)
        super().reset(seed=seed)
        earlier = self._game if seed is None else None
        while True:  # a deal that ends before this seat's first turn is no episode
            game = earlier = _shared.new_game(self.rules, self.np_random, earlier)
            self._let_opponents_move(game)
            if not game.is_over:
                return self._go_on_with(game)

    def step(self, action: Any) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        # A copy, so that an opponent that fails leaves the episode as it was.
        before, game = self.game, self.game.copy()
        try:
            game.play(_shared.move_of(self.rules, action))
        except IllegalMove:
            if self.penalty is None or game.is_over:
                raise
            observation, info = self._go_on_with(game)
            return observation, -self.penalty, False, False, {**info, "illegal": True}
        observation, info = self._go_on_with(game)
        reward = _shared.reward_of(before, game, self.seat, self.trick_reward)
        return observation, reward, game.is_over, False, info

    def _let_opponents_move(self, game: Game) -> None:
        while game.turn not in (None, self.seat):
            game.play(self.opponent(game.view(game.turn)))

    def _go_on_with(self, game: Game) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        self._let_opponents_move(game)
        self._game = game
        if self.render_mode == "human":
            self.render()
        view = game.view(self.seat)
        return view.observation(), {"action_mask": view.mask().astype(np.int8), "illegal": False}

    def action_masks(self) -> NDArray[np.bool_]:
        return self.game.view(self.seat).mask()

    def render(self) -> Any:
        return _rendering.render(self.game.view(self.seat), self.render_mode)
