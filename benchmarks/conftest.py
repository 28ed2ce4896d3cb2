"""Collects the cost of each piece of work, and ends the run with its ratio to a peer."""

import contextlib
import importlib
import multiprocessing
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from releases import ROOT, NotInHistory, build_in_place, built_release
from targets import TARGETS

NANOSECONDS = {}


@pytest.fixture
def record():
    """Takes costs by name. The best round counts, since noise only ever adds."""

    def keep_best(costs):
        for name, cost in costs.items():
            NANOSECONDS[name] = min(NANOSECONDS.get(name, cost), cost)

    return keep_best


@pytest.fixture
def take_turns(benchmark, record):
    """Calls each turn in every round, so that a busy spell on a shared machine slows them all. A turn returns
    its costs by name. The first one also appears in pytest-benchmark's table."""

    def run(first, *others, rounds):
        def run_others():
            for turn in others:
                record(turn())

        benchmark.pedantic(lambda: record(first()), setup=run_others, rounds=rounds)

    return run


@pytest.fixture(scope="session")
def native(tmp_path_factory):
    folder = shutil.copytree(ROOT / "benchmarks" / "native", tmp_path_factory.mktemp("bench") / "native")
    build_in_place(folder)
    sys.path.insert(0, str(folder))
    return importlib.import_module


@pytest.fixture
def start_worker():
    """Starts a process with another kernel or release, and returns a way to call a function there."""
    with contextlib.ExitStack() as workers:

        def start(kernel="", release=None):
            pool = workers.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("TRICKCORE_KERNEL", kernel)
                if release:
                    try:
                        patch.syspath_prepend(built_release(release))
                    except NotInHistory as error:
                        pytest.skip(str(error))
                pool.submit(int).result()  # the process starts with its first job
            return lambda function, *arguments: pool.submit(function, *arguments).result()

        yield start


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios")
    terminalreporter.line(f"{'work':<36}{'ns':>16}  {'peer':<36}{'ns':>16}{'ratio':>8}{'target':>8}")
    for work, peer, target in TARGETS:
        if work in NANOSECONDS and peer in NANOSECONDS:
            ours, theirs = NANOSECONDS[work], NANOSECONDS[peer]
            verdict = "  MISSED" if target and theirs / ours < target else ""
            costs = f"{work:<36}{ours:>16,.1f}  {peer:<36}{theirs:>16,.1f}"
            terminalreporter.line(
                f"{costs}{theirs / ours:>8.2f}{f'{target:.3g}' if target else '':>8}{verdict}"
            )
