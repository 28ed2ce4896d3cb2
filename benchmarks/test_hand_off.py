"""Making the rules for one deal of Solo Whist, score formula and all, as examples/hand_off.py does."""

import runpy
from pathlib import Path

import pyspiel
from workloads import timed

import trickcore as tc

RULES_FOR = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "hand_off.py"))["rules_for"]
DEALS = [(bidders, trump) for bidders in ([0], [3], [0, 1], [1, 3]) for trump in list(tc.Suit)[:4]]


def test_hand_off(take_turns):
    take_turns(
        timed("hand_off_rules", len(DEALS), lambda: [RULES_FOR(*deal) for deal in DEALS]),
        timed("open_spiel_load_skat", len(DEALS), lambda: [pyspiel.load_game("skat") for _ in DEALS]),
        lambda: {"a_budget_of_50_microseconds": 50_000},
        rounds=500,
    )
