"""Saved games on disk."""

from __future__ import annotations

import errno
import itertools
import os
import shlex
import shutil
import tempfile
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


def write_atomically(path: Path, text: str) -> None:
    """The file holds either its old contents or all of the new, whenever the process stops."""
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):  # replacing it would take no notice
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=".trickcore-")
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if path.exists():
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
