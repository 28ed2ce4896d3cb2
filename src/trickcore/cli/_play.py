"""Sit down and play against the computer."""

import argparse
import contextlib
import json
import os
import shlex
from pathlib import Path
from typing import Any

from trickcore._messages import languages
from trickcore.cli import _common, _games, _models, _saving, _signals
from trickcore.cli._saver import SETTINGS_FIELD, Saver
from trickcore.cli._session import LEVELS, Session
from trickcore.cli._texts import Texts
from trickcore.errors import InvalidRecord, TrickcoreError, shown
from trickcore.game import Game
from trickcore.games._preset import PRESETS
from trickcore.match import Match
from trickcore.records import loads
from trickcore.rules import Rules


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _games.add_name(parser, optional=True)
    _common.add_language_argument(parser)
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=LEVELS,
        metavar="LEVEL",
        help="of the other players: easy, medium (the default), hard, or a skill from 1 to 10",
    )
    _models.add_argument(parser, "for the other players, the hints and the review")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--wins", type=int, metavar="N", help="a match, to the first to win N deals")
    length.add_argument("--deals", type=int, metavar="N", help="a match of N deals (default: one deal)")
    length.add_argument(
        "--to", type=int, metavar="N", help="a match to a total score of N; also --target, except in tarocchi"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="fixes the deals")
    parser.add_argument("--save", type=_path, metavar="FILE", help="save there after every move")
    parser.add_argument("--overwrite", action="store_true", help="let --save replace a file that exists")
    parser.add_argument("--resume", type=_path, metavar="FILE", help="go on with a saved game or match")
    parser.epilog = (
        "An option with several values, such as --tricks 7..1 or 7,5,3, makes a match of one deal each. "
        "With --wins or --to, the last goes on until the match is decided."
    )
    _games.add_options(parser, takes_lists=True)


def _resumed(args: argparse.Namespace) -> tuple[Game | Match, bytes]:
    own = [name for name in ("wins", "deals", "to", "seed") if getattr(args, name) is not None]
    if given := [*_games.given_options(args), *own]:
        raise TrickcoreError(f"{_games.flag_of(given[0])} cannot change a game that is resumed")
    record = _saving.read(args.resume)
    saved = loads(record)
    if not isinstance(saved, (Game, Match)):
        raise InvalidRecord(f"{args.resume} holds no game or match")
    name = args.game.name if isinstance(args.game, Rules) else args.game
    if name not in (None, saved.rules.name) and not isinstance(saved.rules, PRESETS.get(name, ())):
        raise InvalidRecord(f"{args.resume} holds {saved.rules.name}, not {name}")
    return saved, record


def _new_match(args: argparse.Namespace) -> Match:
    if not args.game:
        raise TrickcoreError(f"name a game ({_games.names_listed()}), or give --resume FILE")
    options = _games.given_options(args)
    lengths = {"--wins": args.wins, "--deals": args.deals, "--to": args.to}
    if "target" in options and not _games.has_option(args.game, "target"):
        lengths["--target"] = _match_target(options.pop("target"))
    given = [flag for flag, length in lengths.items() if length is not None]
    listed = _games.rules_by_deal(args.game, options)
    given += ["an option's list of values"] * (len(listed) > 1 and args.deals is not None)
    if len(given) > 1:
        first, second, *_ = given
        raise TrickcoreError(f"{first} and {second} both say how long the match is: give one")
    target = lengths.get("--target", args.to)
    return Match(
        listed[0] if args.deals is not None else listed,
        wins=args.wins,
        deals=args.deals,
        seed=args.seed,
        target=target,
    )


def _match_target(typed: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise TrickcoreError(f"--target must be a whole number, not {shown(typed)}") from None


def _settings(args: argparse.Namespace, record: bytes | None) -> tuple[str, str, str | None]:
    """The level, the language, and the model as it was typed."""
    saved = json.loads(record).get(SETTINGS_FIELD) if record else None
    settings: dict[str, Any] = saved if isinstance(saved, dict) else {}
    level = args.level or settings.get("level", "medium")
    language = args.lang or settings.get("language", "en")
    model = args.model or settings.get("model")
    if level not in tuple(LEVELS) or language not in languages():
        raise InvalidRecord(f"{SETTINGS_FIELD}: the level or the language is unknown")
    if not args.model and model not in (None, _models.NONE) and not os.path.isfile(str(model)):
        raise InvalidRecord(f"the game was played with the model {shown(model)}, which is gone. Give --model")
    return level, language, model


def _start_saving(saver: Saver, args: argparse.Namespace) -> None:
    if args.overwrite and not args.save:
        raise TrickcoreError("--overwrite needs --save FILE")
    path = args.save or (None if saver.saved.is_over else args.resume)
    try:
        if path:
            saver.start(path, args.overwrite)
    except TrickcoreError as error:
        is_in_the_way = args.save and not args.overwrite and os.path.isfile(args.save)
        advice = saver.say(
            "resume_or_overwrite" if is_in_the_way else "save_elsewhere", path=shlex.quote(str(path))
        )
        raise TrickcoreError(f"{error}\n{advice}") from None


def _rules_to_come(saved: Game | Match) -> list[Rules]:
    if isinstance(saved, Game) or saved._settings()["deals"] == 1:
        return [saved.rules]
    return [saved.game.rules, saved._next_rules(), *saved._rules_by_deal]


def run(args: argparse.Namespace) -> int:
    saved, record = _resumed(args) if args.resume else (_new_match(args), None)
    level, language, typed = _settings(args, record)
    model = _models.for_rules(typed, _rules_to_come(saved))
    settings = {"level": level} | ({"model": _models.lasting_name(model)} if typed else {})
    saver = Saver(saved, settings, Texts(language), (args.resume, record) if record else None)
    _start_saving(saver, args)
    with _signals.raised():
        try:
            with contextlib.suppress(EOFError, KeyboardInterrupt, OSError):
                Session(saver, level, model).run()
        finally:
            with _signals.ignored():  # a second Ctrl-C must not lose the game
                saver.on_leaving()
    return 0
