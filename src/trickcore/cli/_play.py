"""Sit down and play against the computer."""

from __future__ import annotations

import argparse
import json
import signal
from pathlib import Path
from typing import Any

from trickcore.cli import _common, _saving
from trickcore.cli._session import LEVELS, Session
from trickcore.errors import InvalidRecord, TrickcoreError
from trickcore.game import Game
from trickcore.match import Match
from trickcore.records import loads

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _common.add_game_arguments(parser, optional=True)
    _common.add_language_argument(parser)
    parser.add_argument(
        "--level", type=str.lower, choices=LEVELS, help="of the other players (default: medium)"
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--wins", type=int, metavar="N", help="a match, to the first to win N deals")
    length.add_argument("--deals", type=int, metavar="N", help="a match of N deals (default: one deal)")
    parser.add_argument("--seed", type=int, metavar="N", help="fixes the deals")
    parser.add_argument("--save", type=Path, metavar="FILE", help="where to save (default: a new file here)")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game or match")


def _resumed(args: argparse.Namespace) -> tuple[Match, dict[str, Any]]:
    for name in (*_common.GAME_OPTIONS, "wins", "deals", "seed"):
        if getattr(args, name) is not None:
            raise TrickcoreError(f"--{name.replace('_', '-')} cannot change a game that is resumed")
    text = _saving.read(args.resume)
    saved = loads(text)
    if isinstance(saved, Game):
        game, saved = saved, Match.__new__(Match)
        saved._resume({"deals": 1}, [game])
    if not isinstance(saved, Match):
        raise InvalidRecord(f"{args.resume} holds no game or match")
    if args.game not in (None, saved.rules.name):
        raise InvalidRecord(f"{args.resume} holds {saved.rules.name}, not {args.game}")
    settings = json.loads(text).get("play")
    return saved, settings if isinstance(settings, dict) else {}


def _session(args: argparse.Namespace) -> Session:
    settings: dict[str, Any] = {}
    if args.resume:
        match, settings = _resumed(args)
    elif args.game:
        deals = 1 if args.wins is None and args.deals is None else args.deals
        match = Match(_common.rules_from(args), wins=args.wins, deals=deals, seed=args.seed)
    else:
        raise TrickcoreError("name a game, briscola or tarocchi, or give --resume FILE")
    level = args.level or settings.get("level", "medium")
    language = args.lang or settings.get("language", "en")
    if level not in tuple(LEVELS) or language not in ("en", "it"):
        raise InvalidRecord("play: the level or the language is unknown")
    return Session(match, level, language, args.save or args.resume)


def run(args: argparse.Namespace) -> int:
    session = _session(args)
    earlier = {number: signal.signal(number, signal.default_int_handler) for number in _STOP_SIGNALS}
    try:
        session.run()
        if session.path:
            session.save()
    except (EOFError, KeyboardInterrupt, OSError):
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not lose the game
        session.save_somewhere()
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
    return 0
