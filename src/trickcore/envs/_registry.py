"""Every preset under a versioned id. The version is the observation layout's, with the default options."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable
from typing import Any

import gymnasium
import pettingzoo
from pettingzoo.env_registry.registration import aec_registry

from trickcore.envs._aec import aec_env
from trickcore.envs._single import gym_env
from trickcore.envs._vector import vector_env
from trickcore.errors import TrickcoreError
from trickcore.games._preset import PRESETS, WATCHERS, built_in_presets, options_of
from trickcore.view import observation_layout

# Far more than a deal has, so that only a learner that keeps making illegal moves meets it.
_MOST_STEPS = 1000
# By id, the name of the preset that has it.
_OWNERS: dict[str, str] = {}


def _make(factory: Callable[..., Any], game: str, **keywords: Any) -> Any:
    """Takes the game's options and the environment's together."""
    names = options_of(PRESETS[game])
    rules = PRESETS[game](**{name: keywords.pop(name) for name in names if name in keywords})
    keywords.pop("max_episode_steps", None)
    return factory(rules, **keywords)


def _id_of(game: str) -> str:
    kind = PRESETS[game]
    if any(kind.__name__ == other.__name__ for other in built_in_presets().values() if other is not kind):
        raise TrickcoreError(f"a built-in game's class is called {kind.__name__} too")
    defaults = {name: option.default for name, option in options_of(kind).items()}
    return f"trickcore/{kind.__name__}-v{observation_layout(kind(**defaults)).version}"


def _forget(name: str) -> None:
    """Both libraries warn of an id that is registered twice, as it is when a notebook's cell runs again."""
    del _OWNERS[name]
    gymnasium.registry.pop(name, None)
    aec_registry.pop(name, None)


def _register(game: str) -> None:
    try:
        name = _id_of(game)
    except Exception as error:  # the preset is a user's code, and is still of use without an id
        warnings.warn(f"the preset {game} gets no environment id: {error}", stacklevel=4)
        return
    for old in [old for old, owner in _OWNERS.items() if owner == game or old == name]:
        _forget(old)
    _OWNERS[name] = game
    gymnasium.register(
        name,
        entry_point=functools.partial(_make, gym_env, game),
        vector_entry_point=functools.partial(_make, vector_env, game),
        max_episode_steps=_MOST_STEPS,
    )
    pettingzoo.register("aec", name, entry_point=functools.partial(_make, aec_env, game))


def register() -> None:
    """The presets that there are, and those to come."""
    for game in list(PRESETS):
        _register(game)
    WATCHERS.append(_register)
