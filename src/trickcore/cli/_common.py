"""The options and the output that the commands share."""

from __future__ import annotations

import argparse
import contextlib
import inspect
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from trickcore._messages import languages
from trickcore.errors import InvalidRules
from trickcore.games import PRESETS
from trickcore.rules import Rules

GAME_OPTIONS = {name: game for game, kind in PRESETS.items() for name in inspect.signature(kind).parameters}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit, and hide all later output


def new_console() -> Console:
    # Names come from files and from the keyboard, so no text is read as markup.
    return _Console(markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """With control characters spelt out, so that a name in a message cannot give the terminal orders."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def add_game_arguments(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument("game", type=str.lower, choices=PRESETS, nargs="?" if optional else None)
    add = parser.add_argument_group("Briscola's options").add_argument
    add("--players", type=int, metavar="{2,3,4,6}", help="default: 2")
    add("--partners-look", action="store_true", default=None, help="partners see each other's last cards")
    add = parser.add_argument_group("Tarocchi's options").add_argument
    add("--target", type=int, metavar="N", help="what the soloist needs (default: 61, or 40 in threes)")
    add("--counting", choices=["cards", "threes"], help="default: cards")
    add("--all-pass", choices=["redeal", "dealer"], help="what follows three passes (default: redeal)")
    add(
        "--high-trumps-from",
        type=int,
        metavar="N",
        help="the lowest trump that may not be discarded (default: 20)",
    )
    add("--angel-high", action="store_true", default=None, help="trump 20 beats trump 21")


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", "--language", type=str.lower, choices=languages(), help="default: en")


def rules_from(args: argparse.Namespace) -> Rules:
    options = {name: getattr(args, name) for name in GAME_OPTIONS if getattr(args, name) is not None}
    for name in options:
        if GAME_OPTIONS[name] != args.game:
            raise InvalidRules(
                f"--{name.replace('_', '-')} is an option of {GAME_OPTIONS[name]}, not {args.game}"
            )
    return PRESETS[args.game](**options)


@contextlib.contextmanager
def progress_bar(unit: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to report progress to. The bar goes to a terminal's stderr, and leaves no trace."""
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), unit, TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(unit, total=total)
        yield lambda done: bar.update(task, completed=done)
