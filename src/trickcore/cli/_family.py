"""The list of rules that a line of `trickcore train` stands for."""

import argparse
import contextlib
import itertools
import math
from collections.abc import Iterator
from typing import Any

from trickcore.cli import _games
from trickcore.errors import InvalidRules, shown
from trickcore.games._options import options_of
from trickcore.games._preset import PRESETS
from trickcore.rules import Rules
from trickcore.training import MAX_RULES

_MOST_MIXES = 10 * MAX_RULES  # of which many may be no game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "one model for several rules",
        "An option may have several values, as in --tricks 7,1..6. The model learns every mix of them that "
        "makes a game. Half of its games are by the first values.",
    )
    group.add_argument(
        "--vary",
        type=lambda typed: [name.strip(" -").lower().replace("-", "_") for name in typed.split(",")],
        action="extend",
        default=[],
        metavar="OPTIONS",
        help="with commas between: switches or choices, whose other values it also learns",
    )
    group.add_argument(
        "--also", type=_games.game_named, action="append", default=[], metavar="GAME", help="another game"
    )


def _every_value(game: str, name: str, given: list[Any]) -> list[Any]:
    option = options_of(PRESETS[game])[name]
    if not (values := (False, True) if option.kind is bool else option.choices):
        raise InvalidRules(f"--vary takes a switch or a choice. For {_games.flag_of(name)}, list the values")
    return [*(given or [option.default]), *values]


def _settings(game: str | Rules, given: dict[str, Any], varied: list[str]) -> Iterator[Rules]:
    lists = _games.values_by_option(game, given)
    if not isinstance(game, str):
        yield game
        return
    lists |= {name: _every_value(game, name, lists.get(name, [])) for name in varied}
    distinct = [dict.fromkeys(values) for values in lists.values()]
    if math.prod(map(len, distinct)) > _MOST_MIXES:
        raise InvalidRules(
            f"the options have too many values: a model learns at most {MAX_RULES:,} rule sets"
        )
    first, *others = (dict(zip(lists, values, strict=True)) for values in itertools.product(*distinct))
    made = {PRESETS[game](**first): None}
    for options in others:
        with contextlib.suppress(InvalidRules):
            made[PRESETS[game](**options)] = None
    for name, values in lists.items():
        for value in set(values) - {getattr(rules, name) for rules in made} if name in given else ():
            PRESETS[game](**first | {name: value})  # it says why no mix has that value
    yield from made


def rules_from(args: argparse.Namespace) -> list[Rules]:
    """An option applies to each game that has it."""
    games, given = [args.game, *args.also], _games.given_options(args)
    for name in args.vary:
        if not any(_games.has_option(game, name) for game in games):
            raise InvalidRules(f"--vary: the game has no option {shown(name)}")
    unowned = {name for name in given if not any(_games.has_option(game, name) for game in games)}
    return [
        rules
        for game in games
        for rules in _settings(
            game,
            {
                name: value
                for name, value in given.items()
                if name in unowned or _games.has_option(game, name)
            },
            [name for name in args.vary if _games.has_option(game, name)],
        )
    ]
