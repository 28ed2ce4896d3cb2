"""The ``trickcore`` command."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence

import trickcore
from trickcore.cli import _arena, _play, _replay, _simulate
from trickcore.errors import TrickcoreError

__all__ = ["main"]

_COMMANDS = {"play": _play, "simulate": _simulate, "arena": _arena, "replay": _replay}


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    parser = argparse.ArgumentParser(prog="trickcore", description="Briscola and Tarocchi from the terminal.")
    parser.add_argument("--version", action="version", version=f"trickcore {trickcore.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    args = parser.parse_args(arguments)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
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
        print(f"trickcore: error: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("trickcore: interrupted", file=sys.stderr)
        return 130
    return status
