"""Teaches Expert any rule set by self-play."""

import errno
import itertools
import logging
import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from pathlib import Path

from trickcore._plumbing.arguments import flag, seed_key, whole
from trickcore._plumbing.executors import check_executor
from trickcore._plumbing.files import is_taken, write_atomically
from trickcore._plumbing.optional import require_numpy
from trickcore._plumbing.threads import read_threads
from trickcore.ai import Model
from trickcore.ai._model import model_from, path_from
from trickcore.ai._model_file import Contents
from trickcore.ai._row_names import row_names
from trickcore.errors import InvalidModel, wrong_type
from trickcore.rules import Rules
from trickcore.training._dataset import dataset

__all__ = ["dataset", "train"]

MAX_RULES = 1000
_MAX_GAMES = 10**10
# The saved weights are multiples of it, so a model compresses by a fifth more. At 16 its policy gets weaker.
_GRAIN = 4


def train(
    rules: Rules | Iterable[Rules],
    path: str | os.PathLike[str],
    games: int = 100_000,
    seed: int = 0,
    *,
    threads: int = 1,
    executor: Executor | None = None,
    wide: bool = False,
    start: Model | str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    overwrite: bool = False,
) -> Model:
    """Learns the rules by self-play, and writes a model for ``Expert(model=path)``. It needs NumPy.

    It ends by playing the model against Expert with none: see :attr:`Model.trials
    <trickcore.ai.Model.trials>`. Where the model is not shown to help, Expert will not use it, and a warning
    is logged.

    As it goes it saves a checkpoint, with ``.checkpoint`` added to the path. If it is stopped, the same call
    goes on from there, and gives the model that an unbroken run would have.

    :param rules: or a list of up to 1,000, for one model that plays them all. The first then gets half of the
        games.
    :param threads: from 1 to 256. The model does not depend on them, or on the executor.
    :param executor: plays the games, while the threads learn from them. It may be a Dask client.
    :param wide: whether the critic is twice as wide. A game then takes about a third longer, and after
        some millions of them the critic judges the late tricks a little better.
    :param start: a model to go on from, which may be for a close variant of the rules. If it is wide, so is
        the new one.
    :param progress: called now and then with the number of games played.
    :param overwrite: whether to replace a file that is already at the path.
    :raises FileExistsError: if there is such a file, and ``overwrite`` is false.
    :raises InvalidModel: for a start that does not fit, or a checkpoint that is damaged or from another run.
    :raises InvalidRules: for rules that are too unlike each other to share a model.
    """
    listed = _listed(rules)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "callable", progress)
    if seed is None:  # a run that drew its own could not be resumed
        raise wrong_type("seed", "an int", seed)
    games, key, name = whole(games, "games", 1, _MAX_GAMES), seed_key(seed), path_from(path, "path")
    threads, breadths = read_threads(threads), [1, 1 + flag(wide, "wide")]
    check_executor(executor)
    if (earlier := _checked_start(model_from(start, "start"), listed)) is not None:
        breadths = [earlier.policy.breadth, max(earlier.critic.breadth, breadths[1])]
    _check_writable(name, flag(overwrite, "overwrite"))  # now, and not after hours of work
    require_numpy("train")
    from trickcore.training._calibration import calibrated
    from trickcore.training._checkpoint import Checkpoint
    from trickcore.training._family import Family
    from trickcore.training._run import Run
    from trickcore.training._trials import tried
    from trickcore.training._workers import hired

    report = progress or (lambda played: None)
    with hired(threads, executor) as workers:
        run = Run(Family(listed), games, key, earlier, breadths)
        checkpoint = Checkpoint(f"{name}.checkpoint", run)
        if os.path.lexists(checkpoint.path):
            checkpoint.resume()
        checkpoint.save()
        while run.played < games:
            run.play_round(workers, report)
            checkpoint.save()
        contents = calibrated(run.contents(_GRAIN), checkpoint, workers, lambda: report(games))
        contents = tried(contents, checkpoint, workers, lambda: report(games))
    checkpoint.save()
    _check_writable(name, overwrite)  # a file may have come meanwhile, and the checkpoint still has the work
    write_atomically(Path(name), contents.as_file())
    Path(checkpoint.path).unlink(missing_ok=True)
    for trial in contents.trials:
        logging.getLogger("trickcore").log(logging.INFO if trial.helps else logging.WARNING, "%s", trial)
    return Model(name)


def _listed(rules: Rules | Iterable[Rules]) -> list[Rules]:
    is_one = isinstance(rules, (Rules, str)) or not isinstance(rules, Iterable)
    listed = [rules] if is_one else list(itertools.islice(rules, MAX_RULES + 1))  # type: ignore[arg-type]
    whole(len(listed), "the number of rules", 1, MAX_RULES)
    for each in listed:
        if not isinstance(each, Rules):
            raise wrong_type("rules", "a Rules, such as Briscola(), or a list of them", each)
    return listed  # type: ignore[return-value]


def _checked_start(start: Model | None, listed: list[Rules]) -> Contents | None:
    """Some of the rules must have more facts about the cards in common with the start's than not."""
    if start is None:
        return None
    known = set(row_names(start.rules, False)[1])
    for rules in listed:
        own = set(row_names(rules, False)[1])
        if len(own & known) > len(own ^ known) or start.plays(rules):
            return start._contents
    raise InvalidModel(f"cannot start from {start.path!r}: its rules are too unlike these")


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
