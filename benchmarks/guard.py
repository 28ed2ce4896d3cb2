"""Guards the hot paths by counting instructions under callgrind, which noise cannot change.

It then plants two slowdowns, and fails unless the guard trips on them.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from workloads import GAMES, mid_game, play_games, with_cards_left

import trickcore as tc

# Instructions for each unit of work, with gcc 12 and Python 3.11 on x86-64 with AVX2.
EXPECTED = {
    "simulate briscola": 570,
    "simulate tarocchi": 2_400,
    "python move": 2_000,
    "copy": 880,
    "view": 1_400,
    "from_view": 5_300,
    "legal and winner": 2_300,
    "solve": 7_900_000,
}
ALLOWANCE = 1.3  # for other compilers and Pythons


def workloads():
    """By name: the work, and how many units it does."""
    briscola, tarocchi = GAMES.values()
    game, ending = mid_game(tarocchi), with_cards_left(tarocchi, 27)
    view, hand, table, trick = game.view(2), game.hand(0), game.tricks[0].cards, tarocchi.trick
    return {
        "simulate briscola": (lambda: tc.simulate(briscola, 20_000, 1), 20_000),
        "simulate tarocchi": (lambda: tc.simulate(tarocchi, 5000, 1), 5000),
        "python move": (lambda: play_games(tarocchi, 50), play_games(tarocchi, 50)),
        "copy": (lambda: all(game.copy() for _ in range(2000)), 2000),
        "view": (lambda: all(game.view(1) for _ in range(2000)), 2000),
        "from_view": (lambda: all(tc.Game.from_view(view, seed) for seed in range(500)), 500),
        "legal and winner": (
            lambda: all((trick.legal(hand, table, None), trick.winner(table, None)) for _ in range(2000)),
            2000,
        ),
        "solve": (lambda: tc.solve(ending), 1),
    }


class ListsMovesTwice(tc.Game):
    def legal_moves(self):
        super().legal_moves()
        return super().legal_moves()


def run_workloads():
    if os.environ.get("PLANT_SLOWDOWN"):
        tc.Game = ListsMovesTwice
    for work, _ in workloads().values():
        work()  # once for the imports and the caches
        os.getppid()  # callgrind starts a new count at each call to this
        work()
        os.getppid()


def count_instructions(**environment):
    with tempfile.TemporaryDirectory() as folder:
        options = ["-q", "--tool=callgrind", "--dump-before=getppid", f"--callgrind-out-file={folder}/count"]
        command = ["valgrind", *options, sys.executable, __file__, "--run-workloads"]
        subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": "0", **environment})
        parts = sorted(Path(folder).glob("count.*"), key=lambda path: int(path.suffix[1:]))
        totals = [
            int(re.search(r"^totals: (\d+)", part.read_text(), re.MULTILINE)[1]) for part in parts[1::2]
        ]
    return {
        name: total / units for (name, (_, units)), total in zip(workloads().items(), totals, strict=True)
    }


def too_slow(counts):
    has_kernels = tc.simulate(GAMES["briscola"], 1).kernel != "plain"
    guarded = [name for name in counts if has_kernels or not name.startswith("simulate")]
    return {name for name in guarded if counts[name] > ALLOWANCE * EXPECTED[name]}, has_kernels


def main():
    counts = count_instructions()
    slow, has_kernels = too_slow(counts)
    for name, count in counts.items():
        print(
            f"{name:<20}{count:>14,.0f} instructions; expected {EXPECTED[name]:,}",
            "TOO SLOW" * (name in slow),
        )
    caught, _ = too_slow(count_instructions(PLANT_SLOWDOWN="1", TRICKCORE_KERNEL="plain"))
    planted = {"python move", *(["simulate briscola", "simulate tarocchi"] if has_kernels else [])}
    print("planted slowdowns caught:", ", ".join(sorted(caught & planted)))
    return 1 if slow or planted - caught else 0


if __name__ == "__main__":
    sys.exit(run_workloads() if "--run-workloads" in sys.argv else main())
