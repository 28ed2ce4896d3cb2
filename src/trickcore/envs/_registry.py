"""The built-in games under versioned ids. The version is the observation layout's."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any

import gymnasium
import pettingzoo

from trickcore.envs._aec import aec_env
from trickcore.envs._single import gym_env
from trickcore.envs._vector import vector_env
from trickcore.games import PRESETS

# Far more than a deal has, so that only a learner that keeps making illegal moves meets it.
_MOST_STEPS = 1000


def _make(factory: Callable[..., Any], game: str, **keywords: Any) -> Any:
    """Takes the game's options and the environment's together."""
    names = inspect.signature(PRESETS[game]).parameters
    rules = PRESETS[game](**{name: keywords.pop(name) for name in names if name in keywords})
    keywords.pop("max_episode_steps", None)
    return factory(rules, **keywords)


def register() -> None:
    for game in PRESETS:
        name = f"trickcore/{game.title()}-v1"
        gymnasium.register(
            name,
            entry_point=functools.partial(_make, gym_env, game),
            vector_entry_point=functools.partial(_make, vector_env, game),
            max_episode_steps=_MOST_STEPS,
        )
        pettingzoo.register("aec", name, entry_point=functools.partial(_make, aec_env, game))
