"""Guards the hot paths by counting instructions under callgrind, which noise cannot change.

It then plants two slowdowns, and fails unless the guard trips on them.
"""

import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from workloads import GAMES, after_tricks, hardest_view, mid_game, play_games, with_cards_left

import trickcore as tc
from trickcore._engine.simulate.dispatch import available

# Instructions for each unit of work, with gcc 12 and Python 3.11 on x86-64 with AVX2.
EXPECTED = {
    "python move": 1_750,
    "copy": 880,
    "view": 1_400,
    "from_view": 5_300,
    "batch from_view": 4_900,
    "legal and winner": 2_300,
    "batch from_views": 4_600,
    "loads": 920_000,
    "solve brisca": 36_000_000,
    "solve a payoff": 6_200_000,
    "solve_many": 370_000,
    "solve briscola": 9_700_000,
    "solve tarocchi": 11_500_000,
    "solve_moves tressette": 10_000_000,
}
EXPECTED_ON_AVX2 = {
    "simulate briscola": 310,
    "simulate tarocchi": 2_100,
    "simulate hearts": 1_700,
    "simulate french tarot": 2_900,
    "simulate a game": 1_700,
    "simulate a view": 4_400,
    "simulate 64 samples": 4_900,
    "simulate skat": 2_500,
    "simulate bridge": 2_400,
    "quick tarocchi": 6_100,
    "quick belote": 4_200,
    "batch briscola": 780,
    "batch tarocchi": 1_270,
    "batch take": 1_500,
    "expert move": 15_900_000,
}
EXPECTED_ON_PLAIN = {"simulate briscola": 5_200, "expert move": 85_500_000}
ALLOWANCE = 1.3  # for other compilers and Pythons


def simulating(source, games, player=None):
    return lambda: tc.simulate(source, games, 1, player=player), games


def stepping(rules, rows=128, steps=80):
    """The actions are chosen beforehand, so that only the Batch counts."""
    rehearsal, rng, actions = tc.Batch(rules, rows, seed=1), np.random.default_rng(1), []
    for _ in range(steps):
        actions.append((rng.random(rehearsal.masks.shape) + rehearsal.masks).argmax(1))
        rehearsal.step(actions[-1])
    return lambda: all(map(tc.Batch(rules, rows, seed=1).step, actions)), rows * steps


def solving(solve, rules, cards):
    """Several deals, since a small change to the order of moves can double the search of one."""
    games = [with_cards_left(rules, cards, seed) for seed in range(8)]
    return lambda: all(map(solve, games)), len(games)


def workloads():
    """By name: the work, and how many units it does."""
    briscola, tarocchi = GAMES.values()
    game, early, opening = mid_game(tarocchi), after_tricks(tarocchi, 1), after_tricks(briscola, 1)
    view, hand, table, trick = game.view(2), game.hand(0), game.tricks[0].cards, tarocchi.trick
    batch, rows = tc.Batch(tarocchi, 128, seed=1), np.arange(128)
    views, record = [game.view(seat) for seat in range(3)], tc.dumps(after_tricks(tarocchi, 25))
    endings = [with_cards_left(tarocchi, 15, seed) for seed in range(32)]
    return {
        "simulate briscola": simulating(briscola, 20_000),
        "simulate tarocchi": simulating(tarocchi, 2048),
        "simulate hearts": simulating(tc.Hearts(), 2048),
        "simulate french tarot": simulating(tc.FrenchTarot(), 2048),
        "simulate a game": simulating(early, 2048),
        "simulate a view": simulating(hardest_view(early), 2048),
        "simulate 64 samples": simulating(hardest_view(early), 64),
        "simulate skat": simulating(tc.Skat(), 2048),
        "simulate bridge": simulating(tc.Bridge(), 2048),
        "quick tarocchi": simulating(tarocchi, 2048, tc.ai.Quick()),
        "quick belote": simulating(tc.Belote(), 2048, tc.ai.Quick()),
        "batch briscola": stepping(briscola),
        "batch tarocchi": stepping(tarocchi),
        "batch take": (lambda: batch.take(rows), 128),
        "batch from_view": (lambda: tc.Batch.from_view(view, 128, 1), 128),
        "batch from_views": (lambda: tc.Batch.from_views(views, 32, 1), 32 * len(views)),
        "loads": (lambda: all(tc.loads(record) for _ in range(50)), 50),
        "expert move": (lambda: tc.ai.Expert(effort=0.1)(opening.view(opening.turn)), 1),
        "python move": (lambda: play_games(tarocchi, 50), play_games(tarocchi, 50)),
        "copy": (lambda: all(game.copy() for _ in range(2000)), 2000),
        "view": (lambda: all(game.view(1) for _ in range(2000)), 2000),
        "from_view": (lambda: all(tc.Game.from_view(view, seed) for seed in range(500)), 500),
        "legal and winner": (
            lambda: all((trick.legal(hand, table, None), trick.winner(table, None)) for _ in range(2000)),
            2000,
        ),
        "solve briscola": solving(tc.solve, briscola, 24),
        "solve tarocchi": solving(tc.solve, tarocchi, 27),
        "solve_moves tressette": solving(tc.solve_moves, tc.Tressette(), 24),
        "solve brisca": solving(tc.solve, tc.Brisca(), 24),
        "solve a payoff": solving(partial(tc.solve, goal="payoff"), tc.Spades(), 28),
        "solve_many": (lambda: tc.solve_many(endings), len(endings)),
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


def count_instructions(kernel, **environment):
    with tempfile.TemporaryDirectory() as folder:
        options = ["-q", "--tool=callgrind", "--dump-before=getppid", f"--callgrind-out-file={folder}/count"]
        command = ["valgrind", *options, sys.executable, __file__, "--run-workloads"]
        environment |= {"TRICKCORE_KERNEL": kernel, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        subprocess.run(command, check=True, env=os.environ | environment)
        parts = sorted(Path(folder).glob("count.*"), key=lambda path: int(path.suffix[1:]))
        totals = [
            int(re.search(r"^totals: (\d+)", part.read_text(), re.MULTILINE)[1]) for part in parts[1::2]
        ]
    return {
        name: total / units for (name, (_, units)), total in zip(workloads().items(), totals, strict=True)
    }


def too_slow(counts, expected):
    return {name for name in expected if counts[name] > ALLOWANCE * expected[name]}


def report(counts, expected, suffix=""):
    """Returns whether all is well."""
    slow = too_slow(counts, expected)
    for name, count in expected.items():
        line = f"{name + suffix:<26}{counts[name]:>14,.0f} instructions; expected {count:,}"
        print(line, "TOO SLOW" * (name in slow))
    return not slow


def main():
    on_avx2 = EXPECTED_ON_AVX2 if "avx2" in available() else {}
    is_well = report(count_instructions("avx2"), EXPECTED | on_avx2)
    # One of the planted slowdowns is the plain path, so the same run guards that.
    slowed = count_instructions("plain", PLANT_SLOWDOWN="1")
    is_well &= report(slowed, EXPECTED_ON_PLAIN, ", plain")
    planted = {"python move", *on_avx2}
    unnoticed = planted - too_slow(slowed, EXPECTED | on_avx2)
    print("planted slowdowns that went unnoticed:", ", ".join(sorted(unnoticed)) or "none")
    return 0 if is_well and not unnoticed else 1


if __name__ == "__main__":
    sys.exit(run_workloads() if "--run-workloads" in sys.argv else main())
