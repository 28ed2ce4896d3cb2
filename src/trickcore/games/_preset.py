"""Presets, and the one registry of them that records, the command line and the environments read."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, ClassVar

from trickcore.errors import InvalidRules, shown, wrong_type
from trickcore.games._options import options_of
from trickcore.rules import Rules

# By name, in the order of definition, so the built-in ones come first.
PRESETS: dict[str, type[Preset]] = {}
# A user's class may take one of these names over in PRESETS, but a record's `preset` still means this one.
BUILT_IN: dict[str, type[Preset]] = {}
# Each is called with the name of every preset that is defined from then on.
WATCHERS: list[Callable[[str], None]] = []


class Preset(Rules):
    """A game with a name and a few options: ``class Whist(Preset, name="whist")``.

    Its ``__init__`` takes the options as keywords, each with a default, and calls ``super().__init__``.
    Each option must read back as an attribute of the same name, as ``players`` already does.

    The repr, copies, pickles and records then hold the options, and the game has an environment id. An
    option annotated as ``bool``, ``int``, ``str`` or a ``Literal``, with or without ``| None``, is also a
    flag of the command line, described by its ``:param`` line in the class's docstring. Where the class is
    not defined, a record loads as plain :class:`Rules`.

    The name is lower-case letters, digits and underscores. A later class takes it over, even from a built-in
    game. A subclass that gives no name counts as the preset that it extends.
    """

    __slots__ = ()
    __module__ = "trickcore"
    # The nearest class that was given a name, and that name.
    _preset: ClassVar[type[Preset] | None] = None
    _preset_name: ClassVar[str | None] = None

    def __init_subclass__(cls, *, name: str | None = None, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if name is not None:
            _register(cls, name)

    def _arguments(self) -> dict[str, Any]:
        kind = self._preset
        if kind is None:
            return super()._arguments()
        values = option_values(self, kind)
        # Or a pickle would come back as another game.
        if not is_built_in(kind) and not Rules.__eq__(self, kind(**values)):
            raise TypeError(f"the options of {self!r} do not read back as they were given")
        return values

    def _set_up_again(self, arguments: dict[str, Any]) -> None:
        (self._preset or Rules).__init__(self, **arguments)

    def __repr__(self) -> str:
        if self._preset is None:
            return super().__repr__()
        values = option_values(self, self._preset)
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in values.items())})"


def option_values(rules: Rules, kind: type[Preset]) -> dict[str, Any]:
    """The keywords with which `kind`, a class of these rules, would make them."""
    for name in options_of(kind):
        if not hasattr(rules, name):
            raise TypeError(f"{kind.__name__} must keep its option {name} as an attribute of that name")
    return {name: getattr(rules, name) for name in options_of(kind)}


def is_built_in(kind: type) -> bool:
    return kind.__module__.partition(".")[0] == "trickcore"


def preset_named(typed: str) -> str | None:
    """The registered name that a person means, whatever the case and the marks between its words."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    return next((name for name in PRESETS if letters(name) == letters(typed)), None)


def _register(kind: type[Preset], name: str) -> None:
    if not isinstance(name, str):
        raise wrong_type("a preset's name", "a str", name)
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise InvalidRules(
            f"a preset's name must be a lower-case letter, then letters, digits or _, not {shown(name)}"
        )
    if is_built_in(kind):
        BUILT_IN[name] = kind
    else:
        options_of(kind)  # so that a signature which cannot work is refused where it is written
        taken = preset_named(name)
        if taken not in (None, name):
            raise InvalidRules(f"the name {name!r} is typed the same as that of the preset {taken!r}")
    kind._preset, kind._preset_name = kind, name
    PRESETS[name] = kind
    for watcher in WATCHERS:
        watcher(name)
