"""The file from which a run goes on."""

import hashlib
import io
import time
import zipfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trickcore._plumbing.files import write_atomically
from trickcore.errors import InvalidModel
from trickcore.training._run import Run

_SECONDS_BETWEEN_SAVES = 20  # after self-play
_RESULTS = "results of "


class Checkpoint:
    def __init__(self, path: str, run: Run) -> None:
        self.path, self.run, self.saved_at = path, run, time.monotonic()
        # By name, the rows of figures from the deals that Expert has played at the end.
        self.results: dict[str, list[list[float]]] = {}
        start = run.start.as_file()[-32:] if run.start else b""
        settings = b"%d %d %s %s" % (run.games, run.key, start, run.contents().header())
        self.settings = np.frombuffer(hashlib.sha256(settings).digest(), np.uint8)

    def _arrays(self) -> list[NDArray[np.float32]]:
        parts = [part for learner in self.run.learners for part in learner.parts]
        return [array for part in parts for array in vars(part.matrix).values()]

    def save(self) -> None:
        file, named = io.BytesIO(), {_RESULTS + name: np.array(rows) for name, rows in self.results.items()}
        named |= {"settings": self.settings, "waves": np.array(self.run.waves)}
        np.savez(file, *self._arrays(), **named)  # type: ignore[arg-type]
        write_atomically(Path(self.path), file.getvalue())
        self.saved_at = time.monotonic()

    def save_if_due(self) -> None:
        if time.monotonic() > self.saved_at + _SECONDS_BETWEEN_SAVES:
            self.save()

    def resume(self) -> None:
        try:
            with np.load(self.path) as saved:
                is_ours = np.array_equal(saved["settings"], self.settings)
                for number, array in enumerate(self._arrays() if is_ours else ()):
                    array[:] = saved[f"arr_{number}"]
                self.run.waves = int(saved["waves"])
                for name in saved.files:
                    if name.startswith(_RESULTS):
                        self.results[name.removeprefix(_RESULTS)] = saved[name].tolist()
        except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile):
            raise self._refusal("it is damaged, or is not a checkpoint") from None
        if not is_ours:
            raise self._refusal(
                "it is from a run with other rules, games, seed or start, or of another width"
            )
        for learner in self.run.learners:
            for part in learner.parts:
                part.refresh()

    def _refusal(self, cause: str) -> InvalidModel:
        return InvalidModel(f"cannot go on from {self.path!r}: {cause}. Delete it to start afresh")
