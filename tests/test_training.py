"""The trainer learns any rules, and survives being stopped."""

import itertools
import logging
import os
import signal
import statistics
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from helpers import LATER_RULE_SETS, ROOT, positions
from hypothesis import given, settings
from model_bridge import to_rules
from small_games import SMALL, SMALL_AUCTION
from staged_games import STAGED
from strategies import mixtures

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Random
from trickcore.ai._networks import WIDTHS
from trickcore.ai._row_names import row_names
from trickcore.cli import main
from trickcore.scoring import me
from trickcore.tournament._contest import Contest
from trickcore.training._luck import luck_of_draws


def policy_of(model):
    """The policy with no search, which would hide a model that has learnt nothing."""
    return lambda batch: model.policy(batch).argmax(1)


def payoff_against_random(model, rules=None):
    """Of seat 0, less three standard errors."""
    batch, payoffs = tc.Batch(rules or model.rules, 500, seed=1), []
    while len(payoffs) < 3000:
        rewards, done = batch.step(np.where(batch.turns, batch.actions_of(Random()), policy_of(model)(batch)))
        payoffs += rewards[done, 0].tolist()
    return statistics.fmean(payoffs) - 3 * statistics.stdev(payoffs) / len(payoffs) ** 0.5


def put_to_use(model):
    """As if its trial had shown that it helps."""
    members = tuple(member._replace(helps=True) for member in model._contents.members)
    return tc.ai.Model._of(model._contents._replace(members=members))


@pytest.fixture
def short_trials(monkeypatch):
    monkeypatch.setattr("trickcore.training._trials._MOST_DEALS", 2)
    monkeypatch.setattr("trickcore.training._calibration._MOST_DEALS", 2)


def with_score(score, **options):
    fixed = {"trick": SMALL.trick, "trump": tc.Suit.CUPS, "stock": tc.Stock.LEFT_OUT}
    return tc.Rules(name="ours", players=3, hand_size=5, score=score, **fixed, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "floor"),
    [
        (SMALL, 0.2),
        (SMALL_AUCTION, 0.3),
        (tc.OhHell(players=3, tricks=4), 0.5),
        (with_score(me.tricks == 2), 0.01),
        (with_score(me.points, lowest_wins=True), 3),
    ],
    ids=["draws", "bids and discards", "bids of tricks", "an odd formula", "lowest wins"],
)
def test_a_short_run_learns_the_game(tmp_path, short_trials, rules, floor):
    """With an auction, about one such run in six ends while it still bids too often."""
    assert payoff_against_random(tc.train(rules, tmp_path / "untaught", games=1)) < floor
    taught = (tc.train(rules, tmp_path / str(seed), 3000, seed) for seed in range(3 if rules.stages else 1))
    assert statistics.median(map(payoff_against_random, taught)) > floor


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_model_of_each_format_still_opens_and_knows_its_game(version):
    """Each came from ``tc.train(SMALL_AUCTION, path, games=30_000)``, and from format 3 with a variant
    too."""
    model = tc.ai.Model(ROOT / "tests" / "samples" / "models" / f"v{version}.model")
    assert (model.rules, model.games) == (SMALL_AUCTION, 30_000)
    assert payoff_against_random(model) > 0.5
    variant = SMALL_AUCTION.replace(last_trick=5, score=(me.points // 2).labelled("half"))
    assert model.plays(variant) == (version >= 3) == bool(model.trials)
    assert version < 3 or payoff_against_random(model, variant) > 1


def check_a_model_for(rules, path):
    model = put_to_use(tc.train(rules, path, games=1))
    for game in list(positions(rules, 1))[:-1:3]:
        view = game.view(game.turn)
        assert Expert(effort=0.003, model=model)(view) in view.legal_moves()
        # In rollouts the policy is given whole deals, and must read no more of them than the view.
        samples, copies = tc.Batch.from_view(view, 12, seed=1), tc.Batch.from_games([game] * 12)
        assert np.array_equal(model.policy(samples), model.policy(copies))
        assert np.isfinite(model.value(samples)).all()
    for is_critic in (False, True):  # or two facts would share a row, and an older file be misread
        assert all(len(set(names)) == len(names) for names in row_names(rules, is_critic))


EVERY_KIND = {**STAGED, **{name: rules for name, (rules, _) in LATER_RULE_SETS.items()}}
EVERY_KIND |= {"six": tc.Briscola(players=6, partners_look=True), "threes": tc.Tarocchi(counting="threes")}


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_KIND)
def test_every_kind_of_rules_gets_a_model_that_sees_only_its_view(tmp_path, name):
    check_a_model_for(EVERY_KIND[name], tmp_path / "model")


@pytest.mark.slow
@settings(max_examples=25)
@given(mixtures(most_cards=24))
def test_so_do_generated_rules(tmp_path_factory, mixture):
    try:
        rules = to_rules(*mixture)
    except tc.InvalidRules:
        return
    check_a_model_for(rules, tmp_path_factory.mktemp("generated") / "model")


def stopping_at(games):
    def progress(played):
        if played >= games:
            raise KeyboardInterrupt

    return progress


@pytest.mark.slow
def test_a_run_that_is_stopped_goes_on_to_the_same_model(tmp_path, monkeypatch):
    monkeypatch.setattr("trickcore.training._run._CARDS_IN_A_ROUND", 10 * 256)
    whole, resumed = tc.train(SMALL, tmp_path / "whole", games=500, seed=4), []
    with pytest.raises(KeyboardInterrupt):
        tc.train(SMALL, tmp_path / "broken", games=500, seed=4, progress=stopping_at(400))
    assert {path.name for path in tmp_path.iterdir()} == {"whole", "broken.checkpoint"}
    saved = (tmp_path / "broken.checkpoint").read_bytes()
    for other in (
        {"games": 501, "seed": 4},
        {"games": 500},
        {"games": 500, "seed": 4, "start": whole},
        {"games": 500, "seed": 4, "wide": True},
    ):
        with pytest.raises(tc.InvalidModel, match="other rules, games, seed or start"):
            tc.train(SMALL, tmp_path / "broken", **other)
    assert (tmp_path / "broken.checkpoint").read_bytes() == saved
    assert tc.train(SMALL, tmp_path / "broken", games=500, seed=4, progress=resumed.append) == whole
    assert resumed[0] > 200 and resumed[-1] == 500
    assert {path.name for path in tmp_path.iterdir()} == {"whole", "broken"}
    assert tc.train(SMALL, tmp_path / "other", games=500, seed=5) != whole


@pytest.mark.slow
def test_a_run_that_is_stopped_in_its_last_deals_goes_on_to_the_same_model(tmp_path, monkeypatch):
    monkeypatch.setattr("trickcore.training._checkpoint._SECONDS_BETWEEN_SAVES", 0)
    calls = []
    whole = tc.train(SMALL, tmp_path / "whole", games=2100, progress=calls.append)

    def stopping_at_the_third_deals(played):
        calls.append(played)
        if calls.count(2100) == 3:
            raise KeyboardInterrupt

    for stops in itertools.count():
        calls.clear()
        try:
            broken = tc.train(SMALL, tmp_path / "broken", games=2100, progress=stopping_at_the_third_deals)
            break
        except KeyboardInterrupt:
            assert stops < 9
    assert broken == whole and stops >= 4


class DyingPool(ProcessPoolExecutor):
    left = 60

    def submit(self, task):
        self.left -= 1
        return super().submit(task) if self.left else super().submit(os._exit, 1)


class FlakyPool(ThreadPoolExecutor):
    sent = 0

    def submit(self, task):
        self.sent += 1
        return super().submit(task) if self.sent % 50 != 1 else super().submit(int, "a lost worker")


@pytest.mark.slow
def test_the_model_is_the_same_on_any_threads_or_executor_and_after_a_worker_dies(tmp_path, monkeypatch):
    monkeypatch.setattr("trickcore.training._run._CARDS_IN_A_ROUND", 8 * 256)
    monkeypatch.setattr("trickcore.training._run._SHARD", 50)
    family, played = [SMALL_AUCTION, SMALL_AUCTION.replace(last_trick=5)], []

    def trained(name, **options):
        return tc.train(family, tmp_path / name, games=600, **options)

    alone = trained("alone")
    with FlakyPool(2) as pool:
        assert trained("flaky", threads=3, executor=pool) == alone
    with DyingPool(1) as pool, pytest.raises(BrokenExecutor):
        trained("dying", executor=pool)
    assert trained("dying", threads=2, progress=played.append) == alone
    assert played[0] > 200


@pytest.mark.slow
def test_the_command_trains_on_a_dask_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    command = ["train", "oh-hell", "--tricks", "2", "--games", "210", "--out", str(tmp_path / "there")]
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert main([*command, "--scheduler", cluster.scheduler_address]) == 0
    assert tc.ai.Model(tmp_path / "there") == tc.train(tc.OhHell(tricks=2), tmp_path / "here", games=210)


@pytest.mark.slow
def test_one_model_learns_rules_that_call_for_opposite_play(tmp_path, short_trials):
    most, least = with_score(me.points), with_score(me.points, lowest_wins=True)
    model = tc.train([most, least, most, SMALL], tmp_path / "model", games=10_000)
    assert payoff_against_random(model, most) > 3 and payoff_against_random(model, least) > 3
    assert (model.rules, model.games, len(model.trials)) == (most, 10_000, 3)
    assert all(
        map(model.plays, [most, least.replace(name="theirs"), with_score(me.points.labelled("won")), SMALL])
    )
    other = least.replace(last_trick=1)
    assert not model.plays(other)
    with pytest.raises(tc.InvalidModel, match=r"'ours' and 2 more.*the nearest differs in last_trick$"):
        Expert(model=model)(tc.Game(other, 1).view(0))


def test_a_model_that_is_not_shown_to_help_leaves_expert_as_it_is_with_none(tmp_path, caplog):
    model = tc.train(SMALL_AUCTION, tmp_path / "model", games=150)
    (trial,) = model.trials
    assert (trial.deals, trial.helps) == (2, False) and trial.interval[0] <= trial.score <= trial.interval[1]
    assert caplog.record_tuples == [("trickcore", logging.WARNING, str(trial))]
    views = [game.view(game.turn) for game in positions(SMALL_AUCTION, 1) if not game.is_over]
    with_it, with_none, forced = (
        [tc.ai.advise(view, effort=0.01, model=each) for view in views]
        for each in (model, False, put_to_use(model))
    )
    assert with_it == with_none != forced


@pytest.mark.slow
def test_a_trial_stops_once_it_is_clear_and_speaks_only_for_its_own_rules(tmp_path, monkeypatch):
    """A seat with one card has no choice, so no model can help there."""
    monkeypatch.setattr("trickcore.training._calibration._MOST_DEALS", 0)
    monkeypatch.setattr(
        "trickcore.training._trials.Expert",
        lambda seed, effort, model: Expert(0, 0.001, model) if model else Random(),
    )
    learnable, idle = with_score(me.points), with_score(me.points).replace(hand_size=1)
    model = tc.train([learnable, idle], tmp_path / "model", games=20_000)
    assert [(trial.helps, trial.deals) for trial in model.trials] == [(True, 50), (False, 100)]
    assert [model._aid_for(rules) is not None for rules in (learnable, idle)] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [tc.Briscola(), tc.Brisca()], ids=repr)
def test_the_luck_that_a_trial_takes_out_is_much_of_the_spread_and_none_of_the_skill(rules):
    model, payoffs, lucks = tc.ai.model_for(rules), [], []
    for seed in range(900):
        game = tc.Game(rules, seed)
        while game.turn is not None:
            view = game.view(game.turn)
            game.play(Heuristic()(view) if game.turn else rules.moves[model.policy(view).argmax()])
        payoffs.append(game.result.payoffs[0])
        lucks.append(luck_of_draws(model, game, seed + 1000)[0])
    assert abs(np.mean(lucks)) < 3 * np.std(lucks) / 30 < np.mean(payoffs)
    assert np.var(np.subtract(payoffs, lucks)) < 0.7 * np.var(payoffs)


def test_luck_comes_out_of_a_trials_payoffs_but_not_of_its_results():
    def pairs(luck):
        contest = Contest(tc.Briscola(players=4), (Heuristic(), Random()), ("one", "other"), 1, luck)
        return np.array(contest.play_deals(range(20)))

    plain, lucky = pairs(None), pairs(lambda game, seed: np.array(game.result.payoffs) / 4)
    assert plain[:, 1].any() and np.allclose(lucky, plain * [1, 0.75])


@pytest.mark.slow
def test_a_critic_keeps_within_what_the_engine_can_count(tmp_path, short_trials):
    """Sure wins once drove its activations past the engine's limit, and the payoffs were half too large."""
    rules = with_score(me.tricks >= 2)
    model, batch = tc.train(rules, tmp_path / "model", games=30_000), tc.Batch(rules, 3000, seed=1)
    values, payoffs = model.value(batch), 0
    for _ in range(15):
        payoffs = payoffs + batch.step(policy_of(model)(batch))[0]
    assert np.sum(values * payoffs) / np.sum(values**2) == pytest.approx(1, abs=0.07)


def test_a_wide_critic_starts_with_the_answers_of_a_narrow_one(tmp_path):
    narrow = tc.ai.Model(ROOT / "tests" / "samples" / "models" / "v3.model")
    wide, batch = (
        tc.train(SMALL_AUCTION, tmp_path / "wide", 1, start=narrow, wide=True),
        tc.Batch(SMALL_AUCTION, 200, 1),
    )
    assert os.path.getsize(wide.path) > 1.5 * os.path.getsize(narrow.path)
    assert wide.value(batch) == pytest.approx(narrow.value(batch), abs=0.1)
    again = tc.train(SMALL_AUCTION, tmp_path / "again", 1, start=wide)
    assert again._contents.critic.breadth == 2


def test_a_damaged_checkpoint_is_refused_and_kept(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        tc.train(SMALL, tmp_path / "model", games=9, progress=stopping_at(0))
    checkpoint = tmp_path / "model.checkpoint"
    saved = checkpoint.read_bytes()
    for damaged in (b"", b"notes", saved[:-100], saved[:5000] + b"!" + saved[5001:], saved[100:]):
        checkpoint.write_bytes(damaged)
        with pytest.raises(tc.InvalidModel, match=r"model\.checkpoint.*damaged"):
            tc.train(SMALL, tmp_path / "model", games=9)
        assert checkpoint.read_bytes() == damaged


def test_a_run_may_start_from_a_model_of_a_close_variant(tmp_path):
    shipped, variant = ROOT / "src/trickcore/ai/models/tarocchi.model", tc.Tarocchi(angel_high=True)
    model = tc.train(variant, tmp_path / "angel", games=1, start=shipped)
    assert (model.rules, model.games) == (variant, tc.ai.Model(shipped).games + 1)
    assert payoff_against_random(model) > 0.3
    with pytest.raises(tc.InvalidModel, match="too unlike"):
        tc.train(tc.Briscola(), tmp_path / "briscola", games=1, start=shipped)


@pytest.mark.slow
def test_an_untaught_model_is_found_to_be_too_sure(tmp_path, monkeypatch):
    monkeypatch.setattr("trickcore.training._calibration._GAMES_FOR_A_DEAL", 1)
    slopes = tc.train(SMALL, tmp_path / "model", games=60)._contents.calibration[10:13]
    assert sum(slopes) < -0.1


def test_the_policy_of_tarocchi_bids_a_strong_hand_from_every_seat():
    model = tc.ai.Model(ROOT / "src/trickcore/ai/models/tarocchi.model")
    batch = tc.Batch(model.rules, 2000, seed=1)
    bid, passing = (model.rules.moves.index(word) for word in (tc.Bid.PLAY, tc.Bid.PASS))
    for _ in range(3):
        strong = batch.actions_of(Heuristic()) == bid
        bids = policy_of(model)(batch) == bid
        assert bids[strong].mean() > 0.7 and bids[~strong].mean() < 0.2
        batch.step(np.full(len(batch), passing))


@pytest.mark.slow
def test_a_run_that_starts_from_a_silent_policy_learns_again(tmp_path, short_trials):
    contents = tc.train(SMALL, tmp_path / "start", games=1)._contents
    weights = np.frombuffer(contents.policy.weights, "<i2").copy()
    weights[-WIDTHS[-1] :] = -1200  # the last bias, which now switches every answer off
    silent = contents._replace(policy=contents.policy._replace(weights=weights.tobytes()))
    (tmp_path / "start").write_bytes(silent.as_file())
    assert payoff_against_random(tc.train(SMALL, tmp_path / "woken", 4000, start=tmp_path / "start")) > 0.2


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"rules": "briscola"}, TypeError, "rules"),
        ({"path": 3}, TypeError, "path"),
        ({"path": "no/such/folder"}, FileNotFoundError, "folder"),
        ({"path": "."}, IsADirectoryError, "directory"),
        ({"games": 0}, tc.TrickcoreError, "games"),
        ({"games": 1e5}, TypeError, "games"),
        ({"seed": "1"}, TypeError, "seed"),
        ({"seed": None}, TypeError, "seed"),
        ({"start": "nowhere"}, FileNotFoundError, "nowhere"),
        ({"progress": 1}, TypeError, "progress"),
        ({"rules": []}, tc.TrickcoreError, "the number of rules"),
        ({"rules": itertools.repeat(SMALL)}, tc.TrickcoreError, "the number of rules"),
        ({"rules": [SMALL, "briscola"]}, TypeError, "rules"),
        ({"threads": 0}, tc.TrickcoreError, "threads"),
        ({"executor": 2}, TypeError, "executor"),
        ({"wide": "yes"}, TypeError, "wide"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, monkeypatch, arguments, error, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=cause):
        tc.train(**{"rules": SMALL, "path": "model", "games": 10**9, **arguments})
    assert not list(tmp_path.iterdir())


def test_the_command_writes_a_model_that_the_arena_plays(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    game = ["oh", "hell", "--tricks", "3"]
    assert main(["train", *game, "--games", "20", "--out", "mine.model"]) == 0
    said = capsys.readouterr()
    assert "mine.model: oh_hell, 20 games" in said.out
    assert "against Expert with no model it scores" in said.out and "will not use it" in said.out
    assert not said.err
    assert tc.ai.Model("mine.model").rules == tc.OhHell(tricks=3)
    assert main(["arena", *game, "mine.model", "random", "--deals", "2", "--effort", "0.01"]) == 0
    assert main(["arena", "hearts", "mine.model", "random", "--deals", "2"]) == 1
    (refusal,) = capsys.readouterr().err.splitlines()
    assert "was trained for" in refusal


def test_a_file_is_replaced_only_on_request(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    (path := tmp_path / "evening.json").write_text("ours")
    command = ["train", "oh-hell", "--tricks", "1", "--games", "1", "--out", str(path)]
    assert main(command) == 1 and "--overwrite" in capsys.readouterr().err
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "ours")]
    assert main([*command, "--overwrite"]) == 0
    with pytest.raises(FileExistsError, match="overwrite=True"):
        tc.train(SMALL, path, games=1)
    assert tc.ai.Model(path).rules == tc.OhHell(tricks=1)


def test_a_file_that_appears_during_a_run_is_kept_and_so_is_the_work(tmp_path):
    path, played = tmp_path / "model", []
    with pytest.raises(FileExistsError):
        tc.train(SMALL, path, games=50, progress=lambda _: path.write_text("ours"))
    assert path.rename(tmp_path / "moved").read_text() == "ours"
    assert tc.train(SMALL, path, games=50, progress=played.append).games == 50
    assert set(played) <= {50}


def test_the_command_says_once_that_it_calibrates(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    assert (
        main(["train", "oh-hell", "--tricks", "2", "--games", "600", "--out", str(tmp_path / "model")]) == 0
    )
    assert capsys.readouterr().err.count("calibrate") == 1


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_the_command_says_how_to_go_on_when_it_is_stopped(tmp_path):
    command = [sys.executable, "-m", "trickcore", "train", "briscola", "--out", "model"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as child:
        while child.poll() is None and not (tmp_path / "model.checkpoint").exists():
            time.sleep(0.02)
        child.send_signal(signal.SIGTERM)
        assert "The same command goes on" in child.communicate()[1]
    assert [path.name for path in tmp_path.iterdir()] == ["model.checkpoint"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "oh-hell --tricks 2,1 --vary hook",
            [tc.OhHell(tricks=n, hook=h) for n in (2, 1) for h in (True, False)],
        ),
        (
            "oh-hell --players 3,7 --tricks 1,8",
            [tc.OhHell(players=p, tricks=n) for p, n in ((3, 1), (3, 8), (7, 1))],
        ),
        ("hearts --moon self --vary Moon", [tc.Hearts(moon="self"), tc.Hearts()]),
        (
            "briscola --also brisca --vary=--open-hands",
            [tc.Briscola(), tc.Briscola(open_hands=True), tc.Brisca()],
        ),
    ],
)
def test_the_command_learns_every_mix_of_the_options_that_is_a_game(tmp_path, line, expected):
    assert main(["train", *line.split(), "--games", "1", "--out", str(tmp_path / "model")]) == 0
    model = tc.ai.Model(tmp_path / "model")
    assert model.rules == expected[0] and len(model._contents.members) == len(expected)
    assert all(map(model.plays, expected))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("oh-hell --vary tricks", "list the values"),
        ("oh-hell --vary moon", "no option 'moon'"),
        ("oh-hell --tricks 7,14", "tricks must be from 1 to 13"),
        ("hearts --also spades --players 3", "--players is an option of"),
        ("tarocchi --target 1..130 --high-trumps-from 2..21 --vary counting,all-pass", "at most 1,000"),
    ],
)
def test_a_list_of_rules_that_cannot_be_is_refused(tmp_path, capsys, line, cause):
    assert main(["train", *line.split(), "--out", str(tmp_path / "model")]) == 1
    assert cause in capsys.readouterr().err
