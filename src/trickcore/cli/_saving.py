"""Saved games on disk."""

import itertools
import os
import shlex
from pathlib import Path

from trickcore.records import MAX_SIZE

# With the curly ones that phones and word processors put in.
_QUOTES = {"'": "'", '"': '"', "\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"'}


def read(path: str | Path) -> bytes:
    """Reads just past the limit of a record, so that a huge file is refused at once."""
    with open(path, "rb") as file:
        return file.read(MAX_SIZE + 1)


def typed_path(text: str) -> Path:
    """A file's name as it would be typed to a shell, though spaces and apostrophes need no quotes.

    :raises ValueError: for a quote that is not closed.
    """
    if text.startswith(tuple(_QUOTES)):
        text = " ".join(shlex.split(text.translate(str.maketrans(_QUOTES))))
    else:
        text = text.replace("\\ ", " ")
    return Path(os.path.expanduser(text))


def unused_path(directory: Path, stem: str) -> Path:
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not os.path.lexists(path := directory / f"{name}.json"))
