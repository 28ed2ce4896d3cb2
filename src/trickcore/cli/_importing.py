"""A user's own object, named on the command line as module:name."""

import contextlib
import functools
import importlib
import os
import sys
from collections.abc import Iterator
from typing import Any

from trickcore.errors import TrickcoreError


def names_an_object(typed: str) -> bool:
    module, _, attribute = typed.rpartition(":")
    return bool(module) and all(map(str.isidentifier, attribute.split(".")))


def object_named(typed: str) -> Any:
    """The module may also be given as its file, as in games/whist.py:Whist."""
    path, _, attribute = typed.rpartition(":")
    folder, module = os.path.split(os.path.expanduser(path))
    if (folder := os.path.abspath(folder)) not in sys.path:
        sys.path.insert(0, folder)  # as `python -m` would
    is_file = os.path.isfile(os.path.join(folder, module))
    imported = importlib.import_module(module.removesuffix(".py") if is_file else module)
    return functools.reduce(getattr, attribute.split("."), imported)


@contextlib.contextmanager
def blamed(typed: str) -> Iterator[None]:
    """For running the user's code, which may raise anything."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise TrickcoreError(f"cannot load {typed}: {type(error).__name__}: {error}") from error
