"""The median time to solve a whole Briscola deal, and the last 12 tricks of Tarocchi."""

import statistics
import time

import pytest
from workloads import GAMES, with_cards_left

import trickcore as tc

CARDS_LEFT = {"briscola": 40, "tarocchi": 36}


def timed(function, game):
    started = time.perf_counter_ns()
    answer = function(game)
    return answer, time.perf_counter_ns() - started


@pytest.mark.parametrize("name", GAMES)
def test_solve(record, native, name):
    games = [with_cards_left(GAMES[name], CARDS_LEFT[name], seed) for seed in range(51)]
    pairs = [(timed(tc.solve, game), timed(native("plain_search").solve, game)) for game in games]
    assert [ours.points for (ours, _), _ in pairs] == [theirs for _, (theirs, _) in pairs]
    record(f"solve[{name}]", statistics.median(ours for (_, ours), _ in pairs))
    record(f"plain_search[{name}]", statistics.median(theirs for _, (_, theirs) in pairs))
