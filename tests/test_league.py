import itertools
import json
import math
import multiprocessing
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from helpers import POLICY, counted, run_command, run_python
from scipy.optimize import minimize

import trickcore as tc
from trickcore.ai import Heuristic, Random

BRISCOLA = tc.Briscola()
PLAYERS = {"random": Random(), "heuristic": Heuristic(), "policy": POLICY, "other": Random(5)}


@pytest.mark.parametrize("rules", [BRISCOLA, tc.Chiamata(), tc.Hearts()], ids=lambda rules: rules.name)
def test_each_pair_has_the_arenas_report_and_the_ratings_fit_them_best(rules):
    progress, names = [], list(PLAYERS)
    table = tc.league(rules, PLAYERS, 40, seed=1, progress=progress.append)
    pairs = list(itertools.combinations(names, 2))
    assert table.reports == {(a, b): tc.arena(rules, PLAYERS[a], PLAYERS[b], 40, seed=1) for a, b in pairs}
    assert (progress, progress[-1]) == (sorted(set(progress)), 6 * 40)

    def surprise(strengths):
        total = 0
        for (a, b), report in table.reports.items():
            lead, score = strengths[names.index(a)] - strengths[names.index(b)], (40 * report.score + 1) / 42
            total += score * np.logaddexp(0, -lead) + (1 - score) * np.logaddexp(0, lead)
        return total

    best = minimize(surprise, np.zeros(4), tol=1e-8).x * 400 / math.log(10)
    assert table.ratings == pytest.approx(dict(zip(names, best - best.mean(), strict=True)), abs=0.01)
    assert (
        list(table.ratings) == list(table.intervals) == sorted(names, key=lambda name: -table.ratings[name])
    )
    assert all(low < table.ratings[name] < high for name, (low, high) in table.intervals.items())
    assert pickle.loads(pickle.dumps(table)) == table


def test_for_two_players_the_gap_and_its_interval_are_the_arenas_in_elo():
    table = tc.league(BRISCOLA, {"a": Heuristic(), "b": Random()}, 3000, seed=1)
    report = table.reports["a", "b"]
    gaps = [400 * math.log10(score / (1 - score)) for score in (report.score, *report.interval)]
    assert [2 * table.ratings["a"], *(2 * end for end in table.intervals["a"])] == pytest.approx(gaps, abs=2)


def test_equal_players_are_level_and_a_player_that_always_wins_has_a_finite_rating():
    level = tc.league(BRISCOLA, dict.fromkeys("abc", Heuristic()), 5, seed=1)
    assert level.ratings == {"a": 0, "b": 0, "c": 0}
    assert level.intervals["a"][0] < -20
    stages = [tc.stages.TrickBids()]
    rules = tc.Rules(
        name="most", players=2, hand_size=4, trick=BRISCOLA.trick, stock=tc.Stock.LEFT_OUT, stages=stages,
        score=tc.scoring.me.bid,
    )  # fmt: skip
    bidders = {str(bid): lambda view, bid=bid: str(bid) if view.stage else view.hand[0] for bid in range(5)}
    ladder = tc.league(rules, bidders, 200, seed=1)
    assert {report.score for report in ladder.reports.values()} == {0}
    assert list(ladder.ratings) == list("43210")
    assert ladder.ratings["4"] == pytest.approx(-ladder.ratings["0"])
    assert ladder.intervals["4"][1] < 3000


@pytest.mark.slow
def test_the_intervals_cover_the_true_ratings_about_95_percent_of_the_time():
    rules, players = tc.OhHell(players=3, tricks=2), {"a": Heuristic(), "b": Random(1), "c": Random(2)}
    truth = tc.league(rules, players, 30_000, seed=-1).ratings
    tables = [tc.league(rules, players, 100, seed) for seed in range(300)]
    covered = [low <= truth[name] <= high for each in tables for name, (low, high) in each.intervals.items()]
    assert 0.93 <= np.mean(covered) <= 0.98


def test_a_policy_is_called_for_many_games_at_once():
    calls = []
    tc.league(BRISCOLA, {"a": counted(calls), "b": Random(), "c": Heuristic()}, 200, seed=1)
    assert (len(calls), sum(calls)) == (2 * 40, 2 * 400 * 20)


def test_every_executor_gives_the_same_table():
    for executor in ThreadPoolExecutor(3), ProcessPoolExecutor(2, multiprocessing.get_context("spawn")):
        with executor:
            assert tc.league(BRISCOLA, PLAYERS, 30, 1, executor) == tc.league(BRISCOLA, PLAYERS, 30, 1)


def test_a_player_that_fails_or_cannot_reach_the_workers_is_named():
    with pytest.raises(tc.PlayerFailed, match=r"the player 'last', len, failed in seat"):
        tc.league(BRISCOLA, {**PLAYERS, "last": len}, 2)
    locked = tc.ai.Policy(lambda _, masks, lock=threading.Lock(): masks.argmax(1))  # noqa: B008
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        pytest.raises(tc.TrickcoreError, match=r"the player 'last', .* cannot be sent to the workers"),
    ):
        tc.league(BRISCOLA, {**PLAYERS, "last": locked}, 2, 1, pool)


@pytest.mark.parametrize(
    ("players", "deals", "error", "message"),
    [
        ([Random(), Random()], 1, TypeError, "a mapping from names"),
        ({"a": Random()}, 1, tc.TrickcoreError, "from 2 to 64, not 1"),
        (dict.fromkeys(map(str, range(65)), Random()), 1, tc.TrickcoreError, "not 65"),
        ({"a": Random(), 2: Random()}, 1, TypeError, "name must be a str"),
        ({"a": Random(), "b": "expert"}, 1, TypeError, "the player 'b' must be a callable"),
        (PLAYERS, 10**8, tc.TrickcoreError, "deals must be"),
    ],
)
def test_bad_arguments(players, deals, error, message):
    with pytest.raises(error, match=message):
        tc.league(BRISCOLA, players, deals)


def test_it_needs_no_numpy():
    script = """
import sys; sys.modules["numpy"] = None
import trickcore as tc
print(*tc.league(tc.Briscola(), {"r": tc.ai.Random(), "h": tc.ai.Heuristic()}, 9, 1).ratings)
"""
    assert run_python("-c", script).stdout == "h r\n"


def test_the_command_takes_more_than_two_players():
    command = "arena oh hell random heuristic random --deals 20 --seed 1 --tricks 3"
    players = {"random": Random(), "heuristic": Heuristic(), "random #2": Random()}
    table = tc.league(tc.OhHell(tricks=3), players, 20, 1)
    found = json.loads(run_command(*command.split(), "--json", "--workers", 2).stdout)
    assert (found["ratings"], found["deals"]) == (table.ratings, 20)
    assert {name: tuple(ends) for name, ends in found["intervals"].items()} == table.intervals
    scores = {(pair["first"], pair["second"]): pair["score"] for pair in found["pairs"]}
    assert scores == {pair: report.score for pair, report in table.reports.items()}
    lines = run_command(*command.split()).stdout.splitlines()
    assert lines[2].split()[:2] == ["heuristic", f"{table.ratings['heuristic']:+.0f}"]
    assert "random scores 50.0% against random #2; mean payoff +0.000" in lines
