"""Shares a long simulation out among threads, in chunks."""

import sys
import threading
from collections.abc import Callable

from trickcore.simulation._runner import Runner


class Job:
    def __init__(self, runner: Runner, games: int) -> None:
        self.runner = runner
        self.games = games
        self.lock = threading.Lock()
        self.stopped = False
        self.failure: BaseException | None = None
        self.claimed = self.finished = 0
        self.sums = runner.run(0, 0)

    def play_chunk(self) -> bool:
        with self.lock:
            first = self.claimed
            size = 0 if self.stopped else min(self.runner.chunk, self.games - first)
            self.claimed += size
        if not size:
            return False
        sums = self.runner.run(first, size)
        with self.lock:
            self.sums = list(map(int.__add__, self.sums, sums))
            self.finished += size
        return True

    def help(self) -> None:
        try:
            while self.play_chunk():
                pass
        except BaseException as error:  # a user's player may raise anything, and the caller should get it
            self.failure = self.failure or error
            self.stopped = True

    def run(self, threads: int, progress: Callable[[int], object] | None) -> list[int]:
        # The threads end with the call, so a later fork inherits none.
        count = min(threads - 1, self.games // self.runner.chunk)
        if sys.platform == "emscripten":  # it has no threads, and the result does not depend on them
            count = 0
        helpers = [threading.Thread(target=self.help) for _ in range(count)]
        try:
            for helper in helpers:
                helper.start()
            while self.play_chunk():
                if progress:
                    progress(self.finished)
            for helper in helpers:
                helper.join()
        finally:
            self.stopped = True
            self.runner.call_off()
            for helper in helpers:
                if helper.is_alive():
                    helper.join()
        if self.failure is not None:
            raise self.failure
        if progress:
            progress(self.games)
        return self.sums
