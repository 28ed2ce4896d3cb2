"""Each instruction set in a process of its own, beside the yardstick and past releases."""

import itertools

from peers import yardstick
from workloads import GAMES, expert_move_cost, simulated_game_cost

from trickcore._engine.simulate.dispatch import available

PAST = ("1.0", "1.1")


def test_simulate(take_turns, record, start_worker, tmp_path):
    workers = {"best": start_worker()} | {f"{old}_best": start_worker(release=old) for old in PAST}
    workers |= {tier: start_worker(tier) for tier in available() if tier != "avx512"}
    yardsticks = yardstick(tmp_path, "best", "-march=native")
    if "avx2" in workers:
        workers |= {f"{old}_avx2": start_worker("avx2", old) for old in PAST}
        yardsticks += yardstick(tmp_path, "avx2", "-march=x86-64-v3")

    def short_turns():
        """A yardstick's turn takes seconds, so the workers alternate many times between two of those."""
        for _, name, (label, worker) in itertools.product(range(10), GAMES, workers.items()):
            record({f"simulate_{label}[{name}]": worker(simulated_game_cost, name, 50_000)})
        return {}

    take_turns(short_turns, *yardsticks, rounds=6)


def test_expert(take_turns, start_worker):
    def moving(tier):
        worker = start_worker(tier)
        return lambda: {f"expert_move_{tier}": worker(expert_move_cost)}

    take_turns(*map(moving, available()), rounds=40)
