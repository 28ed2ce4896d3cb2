"""Runs contests in chunks on any executor, and explains a player that cannot get there."""

import functools
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor

from trickcore._plumbing.executors import Sent, in_order, is_dask, submit
from trickcore._plumbing.optional import require
from trickcore.ai._failure import name_of
from trickcore.errors import PlayerFailed, TrickcoreError
from trickcore.tournament._contest import Contest, Pair, Player

_MOST_CHUNKS_IN_FLIGHT = 1024


def _chunks(contest: Contest, deals: int) -> Iterator[range]:
    size = contest.chunk_size(deals)
    return (range(start, min(start + size, deals)) for start in range(0, deals, size))


def run_chunks(contests: Sequence[Contest], deals: int, executor: Executor | None) -> Iterator[list[Pair]]:
    """In order: all the deals of the first contest, then those of the next."""
    if executor is None:
        for contest in contests:
            yield from map(contest.play_deals, _chunks(contest, deals))
        return
    tasks = ((contest, _task_for(contest, executor)) for contest in contests)
    sending = (Sent(executor, task, chunk) for contest, task in tasks for chunk in _chunks(contest, deals))
    try:
        yield from in_order(sending, _MOST_CHUNKS_IN_FLIGHT)
    except (PlayerFailed, BrokenExecutor, CancelledError):  # an executor that cancels may never answer again
        raise
    except Exception:
        _blame_a_player(contests, executor)
        raise


def _task_for(contest: Contest, executor: Executor) -> Callable[[range], list[Pair]]:
    """The players are never arguments, which Dask may take for tasks and call. And a worker process that
    cannot unpickle its task dies, so they travel to one as bytes, which the task itself unpickles."""
    from concurrent.futures import ProcessPoolExecutor  # here, because it loads all of multiprocessing

    if is_dask(executor):
        return functools.partial(_play_pickled, require("cloudpickle", "dask", "Dask").dumps(contest))
    return _PoolTask(contest) if isinstance(executor, ProcessPoolExecutor) else contest.play_deals


class _PoolTask:
    """Pickled anew for each chunk, because a pipe inside a player can be unpickled only once."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest

    def __call__(self, numbers: range) -> list[Pair]:
        return self.contest.play_deals(numbers)

    def __reduce__(self) -> tuple[object, ...]:
        from multiprocessing.reduction import ForkingPickler

        return functools.partial, (_play_pickled, bytes(ForkingPickler.dumps(self.contest)))


def _play_pickled(pickled: bytes, numbers: range) -> list[Pair]:
    try:
        contest: Contest = pickle.loads(pickled)
    except SystemExit as error:  # the caller would get it back, and exit in silence
        raise pickle.UnpicklingError("it called sys.exit()") from error
    return contest.play_deals(numbers)


def _blame_a_player(contests: Sequence[Contest], executor: Executor) -> None:
    """Raises if the executor can get a harmless player to a worker, but not one of these."""

    def error_in_sending(player: Player) -> Exception | None:
        trial = Contest(contests[0].rules, (player, player), contests[0].titles, 0)
        try:
            submit(executor, _task_for(trial, executor), range(0)).result()
        except Exception as error:
            return error
        return None

    if error_in_sending(repr):
        return
    by_title = dict(pair for each in contests for pair in zip(each.titles, each.players, strict=True))
    for title, player in by_title.items():
        if (error := error_in_sending(player)) and not isinstance(error, BrokenExecutor):
            raise TrickcoreError(
                f"{title}, {name_of(player)}, cannot be sent to the workers, which need to "
                f"pickle it and to import its module: {type(error).__name__}: {error}"
            ) from error
