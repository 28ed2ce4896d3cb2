"""Saved games on disk."""

from __future__ import annotations

import itertools
import os
import shutil
import tempfile
from pathlib import Path

from trickcore.errors import InvalidRecord
from trickcore.records import MAX_SIZE, loads


def read(path: str | Path) -> bytes:
    """Reads just past the limit of a record, so that a huge file is refused at once."""
    with open(path, "rb") as file:
        return file.read(MAX_SIZE + 1)


def may_replace(path: Path) -> bool:
    """Whether writing here would destroy nothing but an earlier save."""
    if not path.exists():
        return True
    if not path.is_file():
        return False
    try:
        return not path.stat().st_size or loads(read(path)) is not None
    except InvalidRecord:
        return False


def unused_path(directory: Path, stem: str) -> Path:
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not os.path.lexists(path := directory / f"{name}.json"))


def write_atomically(path: Path, text: str) -> None:
    """The file holds either its old contents or all of the new, whenever the process stops."""
    path = Path(os.path.realpath(path))
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=".trickcore-")
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if path.exists():
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
