"""Collects the cost of each piece of work, and ends the run with its ratio to a peer."""

import importlib
import json
import shutil
import subprocess
import sys
import timeit
from pathlib import Path

import pytest
from chart import RESULTS
from targets import TARGETS

NANOSECONDS = {}


@pytest.fixture
def measure(benchmark, request):
    """Times `work`, which does `units` of something. The best round counts, since noise only ever adds."""

    def run(work, units):
        benchmark.group = request.node.path.stem.removeprefix("test_")
        benchmark(work)
        NANOSECONDS[request.node.name.removeprefix("test_")] = 1e9 * benchmark.stats.stats.min / units

    return run


@pytest.fixture
def record():
    """For a cost, in nanoseconds, that pytest-benchmark cannot time by itself."""
    return NANOSECONDS.__setitem__


@pytest.fixture
def take_turns():
    """Times each (work, units) by name in turn, so that a busy spell on a shared machine slows them all."""

    def run(works, rounds):
        for name, (work, units) in [*works.items()] * rounds:
            cost = 1e9 * timeit.timeit(work, number=1) / units
            NANOSECONDS[name] = min(NANOSECONDS.get(name, cost), cost)

    return run


@pytest.fixture(scope="session")
def native(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("native"), tmp_path_factory.mktemp("bench") / "native")
    subprocess.run([sys.executable, "setup.py", "-q", "build_ext", "--inplace"], cwd=folder, check=True)
    sys.path.insert(0, str(folder))
    return importlib.import_module


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("ratios")
    terminalreporter.line(f"{'work':<34}{'ns':>14}  {'peer':<32}{'ns':>14}{'ratio':>8}{'target':>8}")
    rows = []
    for work, peer, target in TARGETS:
        if work in NANOSECONDS and peer in NANOSECONDS:
            ours, theirs = NANOSECONDS[work], NANOSECONDS[peer]
            rows.append((work, peer, theirs / ours, target))
            verdict = "  MISSED" if target and theirs / ours < target else ""
            costs = f"{work:<34}{ours:>14,.1f}  {peer:<32}{theirs:>14,.1f}"
            terminalreporter.line(f"{costs}{theirs / ours:>8.2f}{target or '':>8}{verdict}")
    RESULTS.parent.mkdir(exist_ok=True)
    RESULTS.write_text(json.dumps(rows))
