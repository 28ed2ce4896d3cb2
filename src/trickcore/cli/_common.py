"""The options and the output that the commands share."""

import argparse
import contextlib
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from trickcore._messages import languages


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit, and hide all later output


def new_console() -> Console:
    # Names come from files and from the keyboard, so no text is read as markup.
    return _Console(markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """With control characters spelt out, so that a name in a message cannot give the terminal orders."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", "--language", type=str.lower, choices=languages(), help="default: en")


@contextlib.contextmanager
def progress_bar(unit: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to report progress to. The bar goes to a terminal's stderr, and leaves no trace."""
    console = Console(stderr=True)
    if not console.is_terminal:  # Rich 13 prints an empty line even for a bar that is disabled
        yield lambda done: None
        return
    columns = (BarColumn(), MofNCompleteColumn(), unit, TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task(unit, total=total)
        yield lambda done: bar.update(task, completed=done)
