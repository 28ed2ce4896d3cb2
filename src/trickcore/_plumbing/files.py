"""Writing a file so that a crash cannot leave half of it, and nothing is replaced by mistake."""

import errno
import functools
import os
import shutil
import uuid
from pathlib import Path


def is_taken(path: Path, overwrite: bool) -> bool:
    """Whether writing there would lose something that the user has not agreed to lose. Only a plain file is
    ever replaced, and an empty one, such as mktemp makes, holds nothing."""
    return path.exists() and not (path.is_file() and (overwrite or not path.stat().st_size))


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """The file holds either its old contents or all of the new, whenever the process stops.

    :param mode: the permissions of a file that is new, before the umask.
    """
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):  # replacing it would take no notice
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = path.with_name(f".trickcore-{uuid.uuid4().hex}")
    try:
        with open(temporary, "xb", opener=functools.partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)
