"""Teaches Expert any rule set by self-play."""

import errno
import os
from collections.abc import Callable
from pathlib import Path

from trickcore._plumbing.arguments import flag, seed_key, whole
from trickcore._plumbing.files import is_taken, write_atomically
from trickcore._plumbing.optional import require_numpy
from trickcore.ai import Model
from trickcore.ai._model import model_from, path_from
from trickcore.ai._networks import table_shapes
from trickcore.errors import InvalidModel, wrong_type
from trickcore.rules import Rules

__all__ = ["train"]

_MAX_GAMES = 10**10


def train(
    rules: Rules,
    path: str | os.PathLike[str],
    games: int = 100_000,
    seed: int = 0,
    *,
    start: Model | str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    overwrite: bool = False,
) -> Model:
    """Learns the rules by self-play, and writes a model for ``Expert(model=path)``. It needs NumPy.

    As it goes it saves a checkpoint, with ``.checkpoint`` added to the path. If it is stopped, the same call
    goes on from there, and gives the model that an unbroken run would have.

    :param start: a model to go on from, which may be for a close variant of the rules.
    :param progress: called now and then with the number of games played.
    :param overwrite: whether to replace a file that is already at the path.
    :raises FileExistsError: if there is such a file, and ``overwrite`` is false.
    :raises InvalidModel: for a start that does not fit, or a checkpoint that is damaged or from another run.
    """
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "a Rules, such as Briscola()", rules)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "callable", progress)
    if seed is None:  # a run that drew its own could not be resumed
        raise wrong_type("seed", "an int", seed)
    games, key, name = whole(games, "games", 1, _MAX_GAMES), seed_key(seed), path_from(path, "path")
    start = model_from(start, "start")
    if start is not None and any(
        table_shapes(start.rules, each) != table_shapes(rules, each) for each in (False, True)
    ):
        raise InvalidModel(f"cannot start from {start.path!r}: its rules are too unlike these")
    _check_writable(name, flag(overwrite, "overwrite"))  # now, and not after hours of work
    require_numpy("train")
    from trickcore.training._calibration import calibrated
    from trickcore.training._run import Run

    run, checkpoint = Run(rules, games, key, start), f"{name}.checkpoint"
    if os.path.lexists(checkpoint):
        try:
            run.resume(checkpoint)
        except ValueError as error:
            raise InvalidModel(
                f"cannot go on from {checkpoint!r}: {error}. Delete it to start afresh"
            ) from None
    report = progress or (lambda played: None)
    write_atomically(Path(checkpoint), run.checkpoint())
    while run.played < games:
        run.play_round(report)
        write_atomically(Path(checkpoint), run.checkpoint())
    contents = calibrated(run.contents(), games, key, lambda: report(games))
    _check_writable(name, overwrite)  # a file may have come meanwhile, and the checkpoint still has the work
    write_atomically(Path(name), contents.as_file())
    Path(checkpoint).unlink(missing_ok=True)
    return Model(name)


def _check_writable(name: str, overwrite: bool) -> None:
    folder = os.path.dirname(os.path.realpath(name))
    if not os.path.isdir(folder):
        number = errno.ENOENT
    elif os.path.isdir(name) or not os.path.basename(name):
        number = errno.EISDIR
    elif is_taken(Path(name), overwrite):
        advice = ". Name another, or replace it with overwrite=True (--overwrite)" * os.path.isfile(name)
        raise FileExistsError(errno.EEXIST, f"The file already exists{advice}", name)
    elif not os.access(folder, os.W_OK) or (os.path.exists(name) and not os.access(name, os.W_OK)):
        number = errno.EACCES
    else:
        return
    raise OSError(number, os.strerror(number), name)
