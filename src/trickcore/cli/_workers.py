"""The processes or the cluster that a command runs on."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any, cast

from trickcore._plumbing.optional import require
from trickcore.cli import _signals
from trickcore.errors import TrickcoreError


def _start_worker() -> None:
    """Only the parent answers Ctrl-C; and if that is killed outright, nobody else would stop its workers."""

    def follow_parent() -> None:
        cast("BaseProcess", multiprocessing.parent_process()).join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


class _KillablePool(ProcessPoolExecutor):
    """Its futures cannot be cancelled. Before Python 3.12, a pool whose workers are killed while it holds a
    cancelled future prints a traceback."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = super().submit(fn, *args, **kwargs)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Executor]:
    distributed = require("distributed", "dask", "--scheduler")
    try:
        with _signals.raised(), distributed.Client(address, timeout=10) as client:
            try:
                yield client  # not get_executor(), which may log a traceback when its futures are cancelled
            except Exception as error:
                if client.status != "running":
                    raise TrickcoreError("--scheduler: the connection to the cluster was lost") from error
                raise
    except TrickcoreError:
        raise
    except Exception as error:
        cause = error.__cause__ or error  # Dask wraps what went wrong on the cluster
        raise TrickcoreError(f"--scheduler: {type(cause).__name__}: {cause}") from error


@contextlib.contextmanager
def processes(workers: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")  # not forked, because the progress bar has a thread
    with _signals.raised(), _KillablePool(workers, context, _start_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise
