"""The trainer learns any rules, and survives being stopped."""

import os
import signal
import statistics
import subprocess
import sys
import time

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
from trickcore.cli import main
from trickcore.scoring import me
from trickcore.training._learner import Learner
from trickcore.training._self_play import choose_actions


def policy_of(model):
    """The policy with no search, which would hide a model that has learnt nothing. It makes a few moves at
    random, as it does in self-play."""

    def choose(batch):
        actions = np.empty(len(batch), np.int64)
        choose_actions(batch, model._networks, 0, 1, actions)
        return actions

    return choose


def payoff_against_random(model):
    """Of seat 0, less three standard errors."""
    batch, payoffs = tc.Batch(model.rules, 500, seed=1), []
    while len(payoffs) < 3000:
        rewards, done = batch.step(np.where(batch.turns, batch.actions_of(Random()), policy_of(model)(batch)))
        payoffs += rewards[done, 0].tolist()
    return statistics.fmean(payoffs) - 3 * statistics.stdev(payoffs) / len(payoffs) ** 0.5


def with_score(score, **options):
    fixed = {"trick": SMALL.trick, "trump": tc.Suit.CUPS, "stock": tc.Stock.LEFT_OUT}
    return tc.Rules(name="ours", players=3, hand_size=5, score=score, **fixed, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "floor"),
    [
        (SMALL, 0.2),
        (SMALL_AUCTION, 0.2),
        (tc.OhHell(players=3, tricks=4), 0.5),
        (with_score(me.tricks == 2), 0.01),
        (with_score(me.points, lowest_wins=True), 3),
    ],
    ids=["draws", "bids and discards", "bids of tricks", "an odd formula", "lowest wins"],
)
def test_a_short_run_learns_the_game(tmp_path, rules, floor):
    assert payoff_against_random(tc.train(rules, tmp_path / "untaught", games=1)) < floor
    assert payoff_against_random(tc.train(rules, tmp_path / "taught", games=3000)) > floor


@pytest.mark.parametrize("version", [1, 2])
def test_a_model_of_each_format_still_opens_and_knows_its_game(version):
    """Each came from ``tc.train(SMALL_AUCTION, path, games=30_000)``."""
    model = tc.ai.Model(ROOT / "tests" / "samples" / "models" / f"v{version}.model")
    assert (model.rules, model.games) == (SMALL_AUCTION, 30_000)
    assert payoff_against_random(model) > 0.5


def check_a_model_for(rules, path):
    model = tc.train(rules, path, games=1)
    for game in list(positions(rules, 1))[:-1:3]:
        view = game.view(game.turn)
        assert Expert(effort=0.003, model=model)(view) in view.legal_moves()
        # In rollouts the policy is given whole deals, and must read no more of them than the view.
        samples, copies = tc.Batch.from_view(view, 12, seed=1), tc.Batch.from_games([game] * 12)
        assert policy_of(model)(samples).tolist() == policy_of(model)(copies).tolist()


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
    monkeypatch.setattr("trickcore.training._run._STEPS_IN_A_ROUND", 10)
    whole, resumed = tc.train(SMALL, tmp_path / "whole", games=500, seed=4), []
    with pytest.raises(KeyboardInterrupt):
        tc.train(SMALL, tmp_path / "broken", games=500, seed=4, progress=stopping_at(400))
    assert {path.name for path in tmp_path.iterdir()} == {"whole", "broken.checkpoint"}
    saved = (tmp_path / "broken.checkpoint").read_bytes()
    for other in ({"games": 501, "seed": 4}, {"games": 500}, {"games": 500, "seed": 4, "start": whole}):
        with pytest.raises(tc.InvalidModel, match="other rules, games, seed or start"):
            tc.train(SMALL, tmp_path / "broken", **other)
    assert (tmp_path / "broken.checkpoint").read_bytes() == saved
    assert tc.train(SMALL, tmp_path / "broken", games=500, seed=4, progress=resumed.append) == whole
    assert resumed[0] > 200 and resumed[-1] == 500
    assert {path.name for path in tmp_path.iterdir()} == {"whole", "broken"}
    assert tc.train(SMALL, tmp_path / "other", games=500, seed=5) != whole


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
def test_a_run_that_starts_from_a_silent_policy_learns_again(tmp_path):
    contents = tc.train(SMALL, tmp_path / "start", games=1)._contents
    weights = np.frombuffer(contents.weights, "<i2").copy()
    end = len(Learner(SMALL, False, np.random.default_rng(0)).in_integers()) // 2
    weights[end - WIDTHS[-1] : end] = -1200  # the last bias, which now switches every answer off
    (tmp_path / "start").write_bytes(contents._replace(weights=weights.tobytes()).as_file())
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
    assert "calibrate" not in said.err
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
