"""Each instruction set in a process of its own, beside the yardstick and release 1.0."""

from peers import yardstick
from workloads import GAMES, expert_move_cost, simulated_game_cost

from trickcore._engine.simulate.dispatch import available


def simulating(label, worker, games=100_000):
    def turn():
        return {
            f"simulate_{label}[{name}]": min(worker(simulated_game_cost, name, games) for _ in range(5))
            for name in GAMES
        }

    return turn


def test_simulate(take_turns, start_worker, release_1_0, tmp_path):
    turns = [simulating("best", start_worker()), simulating("1.0_best", start_worker(source=release_1_0))]
    turns += [simulating(tier, start_worker(tier)) for tier in available() if tier != "avx512"]
    turns += yardstick(tmp_path, "best", "-march=native")
    if "avx2" in available():
        turns.append(simulating("1.0_avx2", start_worker("avx2", release_1_0)))
        turns += yardstick(tmp_path, "avx2", "-march=x86-64-v3")
    take_turns(*turns, rounds=6)


def test_expert(take_turns, start_worker):
    def moving(tier):
        worker = start_worker(tier)
        return lambda: {f"expert_move_{tier}": worker(expert_move_cost)}

    take_turns(*map(moving, available()), rounds=10)
