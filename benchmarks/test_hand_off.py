"""Making the rules for one deal of Skat, score formula and all, as examples/skat.py does."""

import runpy
from pathlib import Path

import pyspiel

SKAT = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "skat.py"))
DEALS = [(contract, seat, (seat + 1) % 3) for contract in [*SKAT["BASE_VALUES"], "null"] for seat in range(3)]


def test_hand_off(take_turns, record):
    works = {
        "hand_off_rules": (lambda: [SKAT["rules_for"](*deal) for deal in DEALS], len(DEALS)),
        "open_spiel_load_skat": (lambda: [pyspiel.load_game("skat") for _ in DEALS], len(DEALS)),
    }
    take_turns(works, 500)
    record("a_budget_of_50_microseconds", 50_000)
