"""What a user's subclass adds to one of our objects, in its __dict__ or its slots.

Its *state* has the form that pickle and copy use: None, a dict, or a dict and the slots as a pair.
"""

import functools
import types
from collections.abc import Container
from typing import Any

from trickcore._plumbing.arguments import pickled_dict, pickled_parts
from trickcore.errors import wrong_type


@functools.lru_cache(maxsize=256)
def _slots_of(kind: type) -> tuple[str, ...]:
    members = (member for base in kind.__mro__ if "__slots__" in vars(base) for member in vars(base).values())
    return tuple(member.__name__ for member in members if isinstance(member, types.MemberDescriptorType))


def can_have_attributes(instance: object) -> bool:
    kind: type = type(instance)
    return hasattr(instance, "__dict__") or bool(_slots_of(kind))


def default_state(instance: object, without: Container[str] = ()) -> Any:
    """Like object.__getstate__, which Python 3.10 lacks."""
    kind: type = type(instance)
    in_dict = {
        name: value for name, value in getattr(instance, "__dict__", {}).items() if name not in without
    }
    in_slots = {name: getattr(instance, name) for name in _slots_of(kind) if hasattr(instance, name)}
    return (in_dict or None, in_slots) if in_slots else in_dict or None


def set_state(instance: object, state: Any) -> None:
    """What pickle does for a class with no __setstate__. A slot's value may also come in the dict."""
    kind: type = type(instance)
    parts = pickled_parts(state, 2) if isinstance(state, tuple) else [state]
    for part in [pickled_dict(part) for part in parts if part is not None]:
        for name, value in part.items():
            if name in _slots_of(kind):
                object.__setattr__(instance, name, value)
            else:
                vars(instance)[name] = value


def copy_state(original: Any, twin: Any) -> None:
    _hand_over(twin, original.__getstate__())


def deep_copy_state(original: Any, twin: Any, memo: dict[int, Any]) -> None:
    from copy import deepcopy  # its caller has imported it already, and `import trickcore` need not

    if not isinstance(memo, dict):
        raise wrong_type("memo", "a dict", memo)
    memo[id(original)] = twin  # an attribute may lead back to its owner
    _hand_over(twin, deepcopy(original.__getstate__(), memo))


def _hand_over(twin: Any, state: Any) -> None:
    if state is not None:
        getattr(type(twin), "__setstate__", set_state)(twin, state)
