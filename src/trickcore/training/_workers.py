"""Where a run's tasks are done. No result depends on that."""

import collections
import contextlib
import functools
import importlib
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from typing import Generic, TypeVar

from trickcore._plumbing.executors import Pending, Sent, in_order

_Result = TypeVar("_Result", covariant=True)

_MOST_IN_FLIGHT = 128  # each may hold a model


class _Deferred(Generic[_Result]):
    """With one thread, the caller does a task when it needs the result."""

    def __init__(self, task: Callable[[], _Result]) -> None:
        self.result = task

    def cancel(self) -> bool:
        return True


class Workers:
    def __init__(self, pool: Executor | None, executor: Executor | None) -> None:
        self.pool, self.executor = pool, executor
        self.sent: collections.deque[Pending[object]] = collections.deque(maxlen=_MOST_IN_FLIGHT)

    def here(self, task: Callable[[], _Result]) -> Pending[_Result]:
        return _Deferred(task) if self.pool is None else self.pool.submit(task)

    def anywhere(self, task: Callable[[], _Result]) -> Pending[_Result]:
        """The task must pickle."""
        if self.executor is None:
            return self.here(task)
        sent = Sent(self.executor, task)
        self.sent.append(sent)
        return sent

    def in_order(self, tasks: Iterable[Callable[[], _Result]]) -> Generator[_Result, None, None]:
        """Close it to call off the rest."""
        return in_order(map(self.anywhere, tasks), _MOST_IN_FLIGHT)


def _one_thread_a_matrix() -> contextlib.AbstractContextManager[object]:
    """The matrices are too small to share out, and NumPy's idle threads would spin in the way of ours."""
    try:
        limits = importlib.import_module("threadpoolctl").threadpool_limits
    except ModuleNotFoundError:  # training needs only NumPy
        return contextlib.nullcontext()
    return limits(1, "blas")  # type: ignore[no-any-return]


@contextlib.contextmanager
def hired(threads: int, executor: Executor | None) -> Iterator[Workers]:
    with contextlib.ExitStack() as stack:
        stack.enter_context(_one_thread_a_matrix())
        pool = ThreadPoolExecutor(threads) if threads > 1 else None
        if pool is not None:
            stack.callback(functools.partial(pool.shutdown, cancel_futures=True))
        workers = Workers(pool, executor)
        try:
            yield workers
        except BrokenExecutor:  # it is failing them itself, and before Python 3.12 trips on a cancelled one
            raise
        except BaseException:
            for sent in workers.sent:
                sent.cancel()
            raise
