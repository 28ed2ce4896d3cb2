"""Sends tasks to any executor, Dask's included."""

import collections
import functools
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from typing import Any, Generic, Protocol, TypeVar

from trickcore.errors import PlayerFailed, wrong_type

_Result = TypeVar("_Result", covariant=True)


class Pending(Protocol[_Result]):
    def result(self) -> _Result: ...
    def cancel(self) -> bool: ...


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)


def is_dask(executor: Executor) -> bool:
    return any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__)


def submit(executor: Executor, task: Callable[..., _Result], *arguments: Any) -> Future[_Result]:
    """By default Dask takes equal calls for one. A resend would get the first failure back, and two equal
    jobs would cancel each other's tasks."""
    send: Callable[..., Future[_Result]] = executor.submit
    return send(task, *arguments, pure=False) if is_dask(executor) else send(task, *arguments)


class Sent(Generic[_Result]):
    def __init__(self, executor: Executor, task: Callable[..., _Result], *arguments: Any) -> None:
        self.send = functools.partial(submit, executor, task, *arguments)
        self.future = self.send()

    def result(self) -> _Result:
        """A task that the executor fails is sent once more. Dask fails a sound one if its worker dies just
        as the result is fetched."""
        try:
            return self.future.result()
        except (PlayerFailed, BrokenExecutor, CancelledError):
            raise
        except Exception:
            self.future = self.send()
            return self.future.result()

    def cancel(self) -> bool:
        return self.future.cancel()


def in_order(sending: Iterable[Pending[_Result]], most_in_flight: int) -> Generator[_Result, None, None]:
    """The tasks' results. A task is sent as it is drawn from the iterable. If one fails, or this is closed,
    the others are called off."""
    waiting: collections.deque[Pending[_Result]] = collections.deque()
    try:
        for sent in sending:
            waiting.append(sent)
            if len(waiting) == most_in_flight:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        waiting.clear()  # the pool is failing these itself, and before Python 3.12 trips on a cancelled one
        raise
    finally:
        for sent in waiting:
            sent.cancel()
