"""What Quick's sense costs against random play, and how much of Heuristic's it has."""

import statistics

import pytest
from peers import PRESETS
from workloads import timed

import trickcore as tc
from trickcore.ai import Heuristic, Quick, Random

every_preset = pytest.mark.parametrize("name", PRESETS)
GAMES_A_ROUND = 50_000


@every_preset
def test_playouts(take_turns, name):
    rules, quick = PRESETS[name], Quick()
    take_turns(
        timed(
            f"quick_playout[{name}]",
            GAMES_A_ROUND,
            lambda: tc.simulate(rules, GAMES_A_ROUND, 1, player=quick),
        ),
        timed(f"random_playout[{name}]", GAMES_A_ROUND, tc.simulate, rules, GAMES_A_ROUND, 1),
        rounds=20,
    )


@every_preset
def test_payoffs_against_random(record, name):
    """These are not times. Their ratio is Quick's share of Heuristic's payoff."""
    for label, player in (("quick", Quick()), ("heuristic", Heuristic())):
        payoffs = tc.arena(PRESETS[name], player, Random(), 2000, seed=1).payoffs
        record({f"{label}_payoff[{name}]": statistics.fmean(payoffs)})
