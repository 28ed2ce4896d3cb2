"""Keeps the game of `trickcore play` on disk, and writes over no other file unless it is told to."""

import contextlib
import hashlib
import json
import os
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from trickcore._plumbing.files import is_taken, write_atomically
from trickcore.cli import _common, _saving
from trickcore.cli._texts import Texts
from trickcore.errors import TrickcoreError
from trickcore.game import Game
from trickcore.match import Match
from trickcore.records import to_dict
from trickcore.records._versions import fields_added_since

SETTINGS_FIELD = "play"


def _tell(text: str) -> None:
    """The terminal or the pipe may be gone, and that must not stop a save."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            print(_common.printable(text), file=stream, flush=True)
            return


def _identity(path: Path, contents: bytes) -> tuple[str, bytes]:
    return os.path.realpath(path), hashlib.sha256(contents).digest()


class Saver:
    def __init__(
        self, saved: Game | Match, settings: dict[str, str], say: Texts, resumed: tuple[Path, bytes] | None
    ) -> None:
        """`resumed` is the file that it came from, with its record, whose other top-level fields are kept."""
        self.saved, self.say = saved, say
        self.path: Path | None = None
        self.fields: dict[str, Any] = json.loads(resumed[1]) if resumed else {}
        if resumed:
            # The save is of the newest version, in which these would no longer be the app's own.
            kind = "match" if isinstance(saved, Match) else "game"
            for name in self.fields.keys() & fields_added_since(self.fields["version"], kind):
                self.fields[f"own_{name}"] = self.fields.pop(name)
        if isinstance(kept := self.fields.setdefault(SETTINGS_FIELD, {}), dict):
            kept.update(settings, language=say.language)
        # A file is this game's own only while it holds what was read or written here.
        self.own_files = {_identity(*resumed)} if resumed else set()

    def start(self, path: Path, overwrite: bool = False) -> None:
        """Saves there now and after every move.

        :raises TrickcoreError: if it cannot, with the reason.
        """
        text = self._record()
        try:
            if is_taken(path, overwrite or self._is_own(path)):
                raise FileExistsError(self.say("exists"))
            self.own_files.add(_identity(path, text.encode()))
            write_atomically(path, text.encode(), 0o600)  # it shows every hand
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise TrickcoreError(self.say("not_saved", path=path, reason=reason)) from None
        self.path = path

    def on_request(self, path: Path | None) -> None:
        if self._save_to_first_of(iter([path]) if path else self._places()):
            self._tell_how_to_go_on()

    def after_move(self) -> None:
        earlier = self.path
        if earlier and not self._save_to_first_of(self._places()):
            self.path = None  # or it would complain after every move
        elif self.path != earlier:
            self._tell_how_to_go_on()

    def on_leaving(self) -> None:
        if self.saved.is_over and not self.path:
            return
        _tell("")
        if self._save_to_first_of(self._places()):
            self._tell_how_to_go_on()
        else:
            _tell(self.say("record") + "\n" + self._record())

    def _record(self) -> str:
        return json.dumps({**self.fields, **to_dict(self.saved)}) + "\n"

    def _is_own(self, path: Path) -> bool:
        return path.is_file() and _identity(path, _saving.read(path)) in self.own_files

    def _places(self) -> Iterator[Path]:
        if self.path:
            yield self.path
        yield _saving.unused_path(Path(), self.saved.rules.name.replace("/", "-"))
        with contextlib.suppress(OSError):
            yield _saving.unused_path(Path(tempfile.gettempdir()), "trickcore")

    def _save_to_first_of(self, paths: Iterator[Path]) -> bool:
        for path in paths:
            try:
                self.start(path)
            except TrickcoreError as error:
                _tell(str(error))
            else:
                return True
        return False

    def _tell_how_to_go_on(self) -> None:
        _tell(self.say("saved_over" if self.saved.is_over else "saved", path=shlex.quote(str(self.path))))
