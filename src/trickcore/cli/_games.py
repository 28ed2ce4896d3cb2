"""The game's name and the flags for its options, which follow from the presets."""

import argparse
import contextlib
import functools
import os
import re
from collections.abc import Callable, Sequence
from typing import Any

from trickcore.cli import _importing, _saving
from trickcore.errors import InvalidRules, TrickcoreError, shown, wrong_type
from trickcore.games._options import Option, options_of
from trickcore.games._preset import PRESETS, preset_named
from trickcore.match import MAX_LENGTH
from trickcore.records import loads
from trickcore.rules import Rules

# Keeps an option apart from a command's own argument of the same name.
_PREFIX = "option "
_MOST_WORDS = 5  # of a name


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def _owners() -> dict[str, dict[str, Option]]:
    """By option, then by game. A flag either takes a value or does not, and its first game decides which."""
    owners: dict[str, dict[str, Option]] = {}
    for game, kind in PRESETS.items():
        for name, option in options_of(kind).items():
            others = owners.get(name, {}).values()
            if option.kind and all((other.kind is bool) == (option.kind is bool) for other in others):
                owners.setdefault(name, {})[game] = option
    return owners


def add_name(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument(
        "game",
        type=game_named,
        nargs="?" if optional else None,
        help=f"{', '.join(PRESETS)}; or your own, as module:Class or as a file with a record of rules",
    )


def game_named(typed: str) -> str | Rules:
    """A preset's name, or the rules of a game that takes no options."""
    if os.path.isfile(path := os.path.expanduser(typed)) and not preset_named(typed):
        return _own_game(lambda: loads(_saving.read(path), Rules), typed)
    if _importing.names_an_object(typed):
        return _own_game(lambda: _imported(typed), typed)
    if name := preset_named(typed):
        return name
    if os.path.splitext(typed)[1]:
        raise argparse.ArgumentTypeError(f"there is no file {shown(typed)}")
    raise argparse.ArgumentTypeError(
        f"invalid choice: {shown(typed)} (choose from {', '.join(PRESETS)}, or give module:Class or a file)"
    )


def _own_game(load: Callable[[], str | Rules], typed: str) -> str | Rules:
    try:
        with _importing.blamed(typed):
            return load()
    except TrickcoreError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _imported(typed: str) -> str | Rules:
    found = _importing.object_named(typed)
    if name := next((name for name, kind in PRESETS.items() if kind is found), None):
        return name
    rules = found() if callable(found) else found
    if not isinstance(rules, Rules):
        raise wrong_type("a game", "a Preset, a Rules, or a function that returns one", rules)
    return rules


def with_name_joined(arguments: Sequence[str]) -> list[str]:
    """The shell splits a name that is typed with spaces, as in `play oh hell`."""
    for start in range(1, len(arguments)):
        for end in range(start + 2, min(start + _MOST_WORDS, len(arguments)) + 1):
            words = arguments[start:end]
            if all(map(str.isalnum, words)) and not preset_named(words[0]) and preset_named("".join(words)):
                return [*arguments[:start], " ".join(words), *arguments[end:]]
    return list(arguments)


def add_options(parser: argparse.ArgumentParser, *, takes_lists: bool = False) -> None:
    """Call it last: a flag that the command has already stays the command's."""
    group = functools.cache(parser.add_argument_group)
    for name, options in _owners().items():
        first, *others = options
        title = "options of several games" if others else f"{PRESETS[first].__name__}'s options"
        add = functools.partial(group(title).add_argument, dest=_PREFIX + name, default=None)
        with contextlib.suppress(argparse.ArgumentError):
            if options[first].kind is not bool:
                check = functools.partial(
                    _checked, list(options.values()), _read_list if takes_lists else _read
                )
                add(flag_of(name), type=check, metavar=_metavar(options), help=_help(options))
                continue
            add(flag_of(name), action="store_true", help=_help(options))
            if any(option.default is not False for option in options.values()):
                add(flag_of(f"no_{name}"), action="store_false")


def _metavar(options: dict[str, Option]) -> str:
    if all(option.choices for option in options.values()):
        return "{" + ",".join(dict.fromkeys(str(c) for o in options.values() for c in o.choices)) + "}"
    return "N" if all(option.kind is int for option in options.values()) else "VALUE"


def _help(options: dict[str, Option]) -> str:
    parts = []
    for game, option in options.items():
        is_unset = option.default is None or option.default is False
        default = "" if is_unset else f"(default: {'on' if option.default is True else option.default})"
        parts.append(" ".join(filter(None, [f"{game}:" if len(options) > 1 else "", option.help, default])))
    return "; ".join(parts).replace("%", "%%")


def _read(option: Option, typed: str) -> Any:
    """:raises InvalidRules: with what the value must be."""
    word = typed.strip().casefold()
    for choice in option.choices:
        if word == str(choice).casefold():
            return choice
    if option.may_be_none and word == "none":
        return None
    if not option.choices:
        with contextlib.suppress(ValueError):
            return int(typed) if option.kind is int else typed
    wanted = " or ".join(map(str, option.choices)) or "a whole number"
    raise InvalidRules(f"must be {wanted}, not {shown(typed)}")


def _read_list(option: Option, typed: str) -> list[Any]:
    """Values with commas between. Two numbers with two dots between stand for the whole run, as in 7..1."""
    if option.kind is str and not option.choices:
        return [_read(option, typed)]
    values: list[Any] = []
    for part in typed.split(","):
        if option.kind is not int or not (ends := re.fullmatch(r"\s*(\d{1,9})\s*\.\.+\s*(\d{1,9})\s*", part)):
            values.append(_read(option, part))
            continue
        first, last = map(int, ends.groups())
        step = 1 if first <= last else -1
        values += [_read(option, str(number)) for number in range(first, last + step, step)[: MAX_LENGTH + 1]]
        if len(values) > MAX_LENGTH:
            raise InvalidRules(f"may list at most {MAX_LENGTH} values")
    return values


def _checked(options: list[Option], read: Callable[[Option, str], object], typed: str) -> str:
    """The game may come later on the line, so this refuses only what no game would read."""
    problems = []
    for option in options:
        try:
            read(option, typed)
        except InvalidRules as error:
            problems.append(str(error))
    if len(problems) == len(options) and len(set(problems)) == 1:
        raise argparse.ArgumentTypeError(problems[0])
    return typed


def names_listed() -> str:
    *others, last = PRESETS
    return f"{', '.join(others)} or {last}"


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    given = {name: value for name, value in vars(args).items() if value is not None}
    return {name.removeprefix(_PREFIX): value for name, value in given.items() if name.startswith(_PREFIX)}


def has_option(game: str | Rules, name: str) -> bool:
    return game in _owners().get(name, ())


def values_by_option(game: str | Rules, given: dict[str, Any]) -> dict[str, list[Any]]:
    owners, lists = _owners(), {}
    for name, value in given.items():
        if not isinstance(game, str) or game not in owners[name]:
            other = game if isinstance(game, str) else "of a game from a file or with no Preset of its own"
            raise InvalidRules(f"{flag_of(name)} is an option of {' and '.join(owners[name])}, not {other}")
        try:
            lists[name] = _read_list(owners[name][game], value) if isinstance(value, str) else [value]
        except InvalidRules as error:
            raise InvalidRules(f"{flag_of(name)} {error}") from None
    return lists


def rules_by_deal(game: str | Rules, given: dict[str, Any]) -> list[Rules]:
    """There is more than one if an option has a list of values."""
    lists = values_by_option(game, given)
    if not isinstance(game, str):
        return [game]
    deals = max(map(len, lists.values()), default=1)
    for name, values in lists.items():
        if len(values) not in (1, deals):
            raise InvalidRules(f"{flag_of(name)} has {len(values)} values, but another option has {deals}")
    return [
        PRESETS[game](**{name: values[deal % len(values)] for name, values in lists.items()})
        for deal in range(deals)
    ]


def rules_from(args: argparse.Namespace) -> Rules:
    rules, *others = rules_by_deal(args.game, given_options(args))
    if others:
        raise InvalidRules("only the commands play and train take a list of values for an option")
    return rules
