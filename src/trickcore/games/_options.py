"""Reads a preset's options from its signature and its docstring."""

import functools
import inspect
import re
import types
import typing
from collections.abc import Callable
from typing import Any, NamedTuple

from trickcore.rules.core import Rules

PLAIN_TYPES = (bool, int, str)


class Option(NamedTuple):
    default: Any
    kind: type | None  # one of PLAIN_TYPES, or None for what a flag or a record cannot hold
    choices: tuple[Any, ...]  # of a Literal
    may_be_none: bool
    help: str


def _read_options(preset: type) -> dict[str, Option]:
    init = inspect.unwrap(inspect.getattr_static(preset, "__init__"))
    if not inspect.isfunction(init) or init is inspect.unwrap(Rules.__init__):
        raise TypeError(f"{preset.__name__} needs an __init__ that takes its options")
    options = {}
    for name, given in list(inspect.signature(init).parameters.items())[1:]:
        if given.default is given.empty or given.kind is given.POSITIONAL_ONLY:
            raise TypeError(f"the option {name} of {preset.__name__} must be a keyword with a default")
        options[name] = Option(given.default, *_values_of(_hint(given, init)), _help(preset, name))
    return options


options_of: Callable[[type], dict[str, Option]] = functools.lru_cache(maxsize=256)(_read_options)


def _hint(parameter: inspect.Parameter, function: types.FunctionType) -> Any:
    """The default's type stands in for an annotation that is missing, or only for a type checker."""
    if parameter.annotation is parameter.empty:
        return type(parameter.default)
    alone = types.SimpleNamespace(__annotations__={"hint": parameter.annotation})
    try:
        return typing.get_type_hints(alone, function.__globals__)["hint"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return type(parameter.default)


def _values_of(hint: Any) -> tuple[type | None, tuple[Any, ...], bool]:
    """An Option's kind, choices and may_be_none."""
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    kinds: set[type] = set()
    choices: list[Any] = []
    for part in typing.get_args(hint) if is_union else [hint]:
        if typing.get_origin(part) is typing.Literal:
            kinds.update(map(type, typing.get_args(part)))
            choices += [value for value in typing.get_args(part) if value is not None]
        else:
            kinds.add(part)
    others = kinds - {type(None)}
    kind = next((kind for kind in PLAIN_TYPES if others == {kind}), None)
    return kind, tuple(choices), type(None) in kinds


def _help(preset: type, name: str) -> str:
    """As plain text. There is none under `python -OO`, which drops docstrings."""
    for base in preset.__mro__:
        if base is Rules:
            break  # Rules describes its own fields, which are not the preset's options
        text = inspect.cleandoc(base.__doc__ or "")
        if found := re.search(rf"^:param {name}:(.*(?:\n[ \t]+\S.*)*)", text, re.MULTILINE):
            return " ".join(re.sub(r':\w+:`~?|``"|"``|`', "", found[1]).split()).removesuffix(".")
    return ""
