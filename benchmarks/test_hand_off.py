"""Making the rules for one deal of Skat, score formula and all, as examples/skat.py does."""

import runpy
from pathlib import Path

import pyspiel
from workloads import timed

SKAT = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "skat.py"))
DEALS = [(contract, seat, (seat + 1) % 3) for contract in [*SKAT["BASE_VALUES"], "null"] for seat in range(3)]


def test_hand_off(take_turns):
    take_turns(
        timed("hand_off_rules", len(DEALS), lambda: [SKAT["rules_for"](*deal) for deal in DEALS]),
        timed("open_spiel_load_skat", len(DEALS), lambda: [pyspiel.load_game("skat") for _ in DEALS]),
        lambda: {"a_budget_of_50_microseconds": 50_000},
        rounds=500,
    )
