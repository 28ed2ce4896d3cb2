"""What a user's subclass adds to one of our objects, in its __dict__ or its slots."""

from __future__ import annotations

import functools
import types
from typing import Any

from trickcore.errors import wrong_type


@functools.lru_cache(maxsize=256)
def _slots_of(kind: type) -> tuple[str, ...]:
    members = (member for base in kind.__mro__ if "__slots__" in vars(base) for member in vars(base).values())
    return tuple(member.__name__ for member in members if isinstance(member, types.MemberDescriptorType))


def can_have_attributes(instance: object) -> bool:
    kind: type = type(instance)
    return hasattr(instance, "__dict__") or bool(_slots_of(kind))


def pickles_in_its_own_way(kind: type, base: type) -> bool:
    """Such a subclass, which may leave out a lock, say, expects its copies to be made that way too."""
    hooks = ("__reduce__", "__reduce_ex__", "__setstate__")
    return any(getattr(kind, hook, None) is not getattr(base, hook, None) for hook in hooks)


def copy_as_pickled(original: object, memo: dict[int, Any] | None) -> Any:
    """What the copy module does for a class with no __deepcopy__, or with a memo of None no __copy__."""
    import copy

    return copy._reconstruct(original, memo, *original.__reduce_ex__(4))  # type: ignore[attr-defined]


def attributes_of(instance: object) -> dict[str, Any]:
    kind: type = type(instance)
    slots = {name: getattr(instance, name) for name in _slots_of(kind) if hasattr(instance, name)}
    return {**getattr(instance, "__dict__", {}), **slots}


def split_attributes(instance: object, attributes: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that belong in the instance's __dict__, and those in its slots."""
    kind: type = type(instance)
    others = {**attributes}
    return others, {name: others.pop(name) for name in _slots_of(kind) if name in others}


def set_attributes(instance: object, attributes: dict[str, Any]) -> None:
    others, slots = split_attributes(instance, attributes)
    if others:
        vars(instance).update(others)
    for name, value in slots.items():
        object.__setattr__(instance, name, value)


def copy_attributes(original: object, twin: object) -> None:
    """A search may copy a game for each node, so this builds no dict on the way."""
    kind: type = type(original)
    if hasattr(original, "__dict__"):
        twin.__dict__.update(original.__dict__)
    for name in _slots_of(kind):
        if hasattr(original, name):
            object.__setattr__(twin, name, getattr(original, name))


def deep_copy_attributes(original: object, twin: object, memo: dict[int, Any]) -> None:
    from copy import deepcopy  # its caller has imported it already, and `import trickcore` need not

    if not isinstance(memo, dict):
        raise wrong_type("memo", "a dict", memo)
    memo[id(original)] = twin  # an attribute may lead back to its owner
    set_attributes(twin, deepcopy(attributes_of(original), memo))
