import _thread
import pickle
import random
import statistics
import threading

import pytest
from helpers import RULE_SETS, every_vector_tier, heuristic_positions, main_rule_sets, position, run_python

import trickcore as tc


@main_rule_sets
def test_results_do_not_depend_on_the_threads(rules):
    for source in (rules, position(rules, 1, 20), position(rules, 1, 20).view(1)):
        games = 100_003 if source is rules else 10_007
        alone = tc.simulate(source, games, seed=1)
        assert alone == tc.simulate(source, games, seed=1, threads=3) != tc.simulate(source, games, seed=2)
        assert alone.games == games


@every_vector_tier
def test_each_tier_can_be_forced_and_gives_the_same_results(tier):
    script = """
import hashlib, trickcore as tc
for rules in tc.Briscola(), tc.Tarocchi():
    stats, view = tc.simulate(rules, 5000, seed=1), tc.Game(rules, 1).view(0)
    batch = tc.Batch(rules, 50, seed=1, opponents={0: tc.ai.Heuristic()})
    arrays = hashlib.sha256(batch.observations.tobytes() + batch.masks.tobytes()).hexdigest()
    print(stats.wins, stats.mean_points, arrays, tc.ai.advise(view, effort=0.02))
print(stats.kernel)
"""
    runs = [
        run_python("-c", script, env={"TRICKCORE_KERNEL": name}).stdout.splitlines()
        for name in ("plain", tier)
    ]
    assert tuple(lines.pop() for lines in runs) == ("plain", tier)
    assert runs[0] == runs[1]


def test_an_unknown_tier_is_refused():
    done = run_python("-c", "import trickcore", env={"TRICKCORE_KERNEL": "mmx"}, check=False)
    assert "must be one of" in done.stderr


@every_vector_tier
def test_every_built_in_and_declared_game_runs_on_the_vector_kernels(tier):
    script = """
import pickle, trickcore as tc
for rules in pickle.loads(bytes.fromhex(input())):
    print(tc.simulate(rules, 1).kernel)
"""
    pickled = pickle.dumps([rules for rules, _ in RULE_SETS.values()]).hex()
    kernels = run_python("-c", script, env={"TRICKCORE_KERNEL": tier}, input=pickled).stdout.split()
    assert kernels == [tier] * len(RULE_SETS)


@main_rule_sets
@pytest.mark.parametrize("kind", ["rules", "game", "view"])
def test_it_estimates_what_a_python_loop_does(rules, kind):
    start, rng, points = position(rules, 2, 18), random.Random(1), []
    source = {"rules": rules, "game": start, "view": start.view(1)}[kind]
    for seed in range(2000):
        game = (
            tc.Game(rules, seed)
            if kind == "rules"
            else start.copy()
            if kind == "game"
            else tc.Game.from_view(source, seed)
        )
        while not game.is_over:
            game.play(rng.choice(game.legal_moves()))
        points.append(game.points[0])
    stats = tc.simulate(source, 20_000, seed=1)
    assert stats.mean_points[0] == pytest.approx(statistics.fmean(points), abs=stats.stdev_points[0] / 10)
    assert stats.stdev_points[0] == pytest.approx(statistics.pstdev(points), rel=0.1)


@pytest.mark.parametrize(
    "rules",
    [tc.Briscola(players=3), tc.Tarocchi(all_pass="dealer"), tc.Chiamata(), tc.Hearts(), tc.OhHell()],
    ids=repr,
)
def test_mean_payoffs_are_those_of_a_python_loop(rules):
    start, rng, payoffs = list(heuristic_positions(rules, 2))[-15], random.Random(1), []
    for _ in range(2000):
        game = start.copy()
        while moves := game.legal_moves():
            game.play(rng.choice(moves))
        payoffs.append(game.result.payoffs)
    stats = tc.simulate(start, 50_000, seed=1)
    for mean, found in zip(stats.mean_payoffs, zip(*payoffs, strict=True), strict=True):
        assert mean == pytest.approx(statistics.fmean(found), abs=statistics.stdev(found) / 10 + 1e-9)
    assert sum(tc.simulate(rules, 10_000, seed=1).mean_payoffs) == pytest.approx(0, abs=1e-9)


def test_counts_add_up():
    stats = tc.simulate(tc.Briscola(), 10_000, seed=1)
    assert sum(stats.wins) + stats.draws == 10_000
    assert sum(stats.mean_points) == pytest.approx(120)
    assert tc.simulate(tc.Tarocchi(), 80_000, seed=1).draws == pytest.approx(10_000, rel=0.05)
    finished = position(tc.Briscola(), 1, 0)
    assert tc.simulate(finished, 5).mean_points == finished.points


def test_ctrl_c_stops_it_and_its_threads():
    before, reports = threading.active_count(), []

    def report(done):
        reports.append(done)
        if len(reports) == 3:
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        tc.simulate(tc.Briscola(), 10**15, threads=2, progress=report)
    assert threading.active_count() == before
    assert reports == sorted(set(reports))


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"games": 0}, tc.TrickcoreError),
        ({"games": 1e6}, TypeError),
        ({"games": 10**30}, tc.TrickcoreError),
        ({"threads": 0}, tc.TrickcoreError),
        ({"seed": "1"}, TypeError),
        ({"source": "briscola"}, TypeError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error):
        tc.simulate(**{"source": tc.Briscola(), "games": 10, **arguments})
