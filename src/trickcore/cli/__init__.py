"""The ``trickcore`` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import trickcore
from trickcore.cli import _arena, _common, _engine, _games, _play, _replay, _signals, _simulate, _train
from trickcore.errors import TrickcoreError
from trickcore.games._preset import PRESETS

__all__ = ["main"]

_COMMANDS = {
    "play": _play,
    "simulate": _simulate,
    "arena": _arena,
    "replay": _replay,
    "train": _train,
    "engine": _engine,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(_common.printable(message))


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # it was closed when the command started
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and name != "stderr":
            stream.reconfigure(errors="replace")


def _new_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="trickcore", description="Trick-taking card games from the terminal.")
    parser.add_argument("--version", action="version", version=f"trickcore {trickcore.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    return parser


def _parsed(arguments: Sequence[str]) -> argparse.Namespace:
    """A user's Preset has flags of its own only once its module has been imported, which reading the game's
    name does. So the line is then read again."""
    known, parser = dict(PRESETS), _new_parser()
    args, unknown = parser.parse_known_args(arguments)
    return args if known == PRESETS and not unknown else _new_parser().parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    _prepare_streams()
    args = _parsed(_games.with_name_joined(sys.argv[1:] if arguments is None else arguments))
    try:
        status: int = _COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python would report the closed pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TrickcoreError, OSError, ModuleNotFoundError) as error:
        message = (
            error.message(getattr(args, "lang", None) or "en") if isinstance(error, TrickcoreError) else error
        )
        print(_common.printable(f"trickcore: error: {message}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt as stop:
        print("trickcore: interrupted", file=sys.stderr)
        return 128 + stop.number if isinstance(stop, _signals.Stopped) else 130
    return status
