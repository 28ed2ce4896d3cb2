"""The signals that ask a command to stop."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import NoReturn

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def _stop(number: int, frame: FrameType | None) -> NoReturn:
    raise Stopped(number)


@contextlib.contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> Iterator[None]:
    numbers = _STOPS if threading.current_thread() is threading.main_thread() else []
    # Under nohup a hang-up is ignored, and should stay so.
    numbers = [n for n in numbers if n.name != "SIGHUP" or signal.getsignal(n) is not signal.SIG_IGN]
    earlier = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, previous in earlier.items():
            signal.signal(number, previous)


def raised() -> contextlib.AbstractContextManager[None]:
    """Each of them unwinds the command as Ctrl-C does, so that it can tidy up."""
    return _handled_by(_stop)


def ignored() -> contextlib.AbstractContextManager[None]:
    return _handled_by(signal.SIG_IGN)
