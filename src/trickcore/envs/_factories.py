"""The adapters whose libraries are imported only once they are used, so that none stands in another's way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from trickcore._plumbing.optional import require
from trickcore.envs._shared import MOST_STEPS
from trickcore.envs._vector import Opponent, vector_env
from trickcore.rules import Rules

if TYPE_CHECKING:
    from trickcore.envs._aec import TableEnv
    from trickcore.envs._open_spiel import SpielGame
    from trickcore.envs._sb3 import BatchVecEnv


def aec_env(rules: Rules, *, render_mode: str | None = None, trick_reward: float = 0.0) -> TableEnv:
    """A PettingZoo ``AECEnv`` with an agent, ``player_0`` and up, in every seat.

    An observation is a dict of ``"observation"`` and ``"action_mask"``. The rewards are the deal's payoffs,
    with any ``trick_reward`` as in :func:`gym_env`. An illegal action raises :class:`~trickcore.IllegalMove`,
    and changes nothing. ``reset(options={"game": game})`` starts from a copy of that game.

    ``state()`` is a row of :attr:`Batch.states <trickcore.Batch.states>`, so **it holds hidden cards**.
    """
    require("pettingzoo", "rl", "aec_env")
    from trickcore.envs._aec import TableEnv

    return TableEnv(rules, render_mode, trick_reward)


def sb3_env(
    rules: Rules,
    num_envs: int,
    opponent: Opponent | None = None,
    *,
    seat: int = 0,
    illegal: Literal["penalty", "raise"] = "penalty",
    penalty: float = 1.0,
    render_mode: str | None = None,
    trick_reward: float = 0.0,
    max_episode_steps: int | None = MOST_STEPS,
) -> BatchVecEnv:
    """A :func:`vector_env` as a Stable-Baselines3 ``VecEnv``, with the masks that MaskablePPO asks for.

    It needs the ``sb3`` extra.
    """
    require("stable_baselines3", "sb3", "sb3_env")
    from trickcore.envs._sb3 import BatchVecEnv

    return BatchVecEnv(
        vector_env(
            rules,
            num_envs,
            opponent,
            seat=seat,
            illegal=illegal,
            penalty=penalty,
            render_mode=render_mode,
            trick_reward=trick_reward,
            max_episode_steps=max_episode_steps,
        )
    )


def open_spiel_game(rules: Rules) -> SpielGame:
    """An OpenSpiel ``Game``, whose returns are the payoffs. It needs the ``openspiel`` extra.

    Chance picks the dealer and then deals the cards one by one. From there on, ``state.game`` is a copy of
    the :class:`~trickcore.Game`, and the actions are those of ``rules.moves``.
    """
    require("pyspiel", "openspiel", "open_spiel_game")
    from trickcore.envs._open_spiel import game_for

    return game_for(rules)
