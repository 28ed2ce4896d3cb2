"""Every preset under a versioned id. The version is the observation layout's, with the default options."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

import gymnasium

from trickcore.envs._factories import aec_env
from trickcore.envs._rendering import METADATA
from trickcore.envs._shared import MOST_STEPS
from trickcore.envs._single import gym_env
from trickcore.envs._vector import vector_env
from trickcore.errors import TrickcoreError, shown
from trickcore.games._options import options_of
from trickcore.games._preset import BUILT_IN, PRESETS, WATCHERS
from trickcore.view import observation_layout

try:
    from pettingzoo.env_registry import registration as _zoo
except ImportError:  # PettingZoo has had a registry only since 1.27, and Gymnasium's users need none
    _zoo = None

# By id, the name of the preset that has it.
_OWNERS: dict[str, str] = {}


def _make(factory: Callable[..., Any], game: str, /, **keywords: Any) -> Any:
    """Takes the game's options and the environment's together. Saved specs name this and the next three."""
    if game not in PRESETS:
        raise TrickcoreError(f"no preset is called {shown(game)} here: import the module that defines it")
    names = options_of(PRESETS[game])
    rules = PRESETS[game](**{name: keywords.pop(name) for name in names if name in keywords})
    if factory is not vector_env:
        keywords.pop("max_episode_steps", None)
    return factory(rules, **keywords)


def make_gym_env(*, _preset: str, **keywords: Any) -> Any:
    return _make(gym_env, _preset, **keywords)


def make_vector_env(*, _preset: str, **keywords: Any) -> Any:
    return _make(vector_env, _preset, **keywords)


def make_aec_env(*, _preset: str, **keywords: Any) -> Any:
    return _make(aec_env, _preset, **keywords)


# gymnasium.make reads the modes from here, to offer "ansi_list" and "rgb_array_list".
vars(make_gym_env)["metadata"] = METADATA


def _id_of(game: str) -> str:
    kind = PRESETS[game]
    if any(kind.__name__ == other.__name__ for name, other in BUILT_IN.items() if name != game):
        raise TrickcoreError(f"a built-in game's class is called {kind.__name__} too")
    defaults = {name: option.default for name, option in options_of(kind).items()}
    return f"trickcore/{kind.__name__}-v{observation_layout(kind(**defaults)).version}"


def _forget(name: str) -> None:
    """Both libraries warn of an id that is registered twice, as it is when a notebook's cell runs again."""
    del _OWNERS[name]
    gymnasium.registry.pop(name, None)
    if _zoo:
        _zoo.aec_registry.pop(name, None)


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
        entry_point=f"{__name__}:make_gym_env",
        vector_entry_point=f"{__name__}:make_vector_env",
        max_episode_steps=MOST_STEPS,
        kwargs={"_preset": game},
    )
    if _zoo:
        _zoo.register("aec", name, entry_point=f"{__name__}:make_aec_env", kwargs={"_preset": game})


def register() -> None:
    """The presets that there are, and those to come."""
    for game in list(PRESETS):
        _register(game)
    WATCHERS.append(_register)
