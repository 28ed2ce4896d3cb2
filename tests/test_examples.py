import random

import custom_player
import hearts
import ismcts
import pytest
import self_play
from helpers import ROOT, run_command, run_python

import trickcore as tc


def beats_random(rules, player, deals):
    return tc.arena(rules, player, tc.ai.Random(), deals, seed=1).interval[0] > 0.5


def test_the_custom_player():
    assert beats_random(tc.Briscola(), custom_player.thrifty, 100)


def test_ismcts():
    assert beats_random(tc.Briscola(), lambda view: ismcts.ismcts(view, 40), 20)
    view = tc.Game(tc.Tarocchi(), 1).view(0)
    assert ismcts.ismcts(view, 10) in view.legal_moves()


def test_a_short_run_of_the_learner():
    assert beats_random(tc.Briscola(), self_play.player_from(self_play.train(rounds=15)), 100)


def test_hearts():
    assert {sum(hearts.play_deal(random.Random(seed), seed % 4)) for seed in range(300)} == {26, 78}


@pytest.mark.parametrize("script", ["declared_games", "hearts", "custom_player"])
def test_scripts_run(script):
    assert run_python(ROOT / "examples" / f"{script}.py").stdout


@pytest.mark.parametrize(("game", "tricks"), [("briscola", 20), ("tarocchi", 25)])
def test_the_demo_shows_every_trick(game, tricks):
    record = run_python(ROOT / "examples" / "one_deal.py", game).stdout
    assert run_command("replay", "-", input=record).stdout.count("won by") == tricks


@pytest.mark.slow
def test_a_short_training_run_writes_a_model_of_the_shipped_size(tmp_path):
    run_python(ROOT / "training" / "train_briscola.py", "--games", 512, "--out", tmp_path / "model.bin")
    shipped = ROOT / "src" / "trickcore" / "ai" / "briscola.bin"
    assert (tmp_path / "model.bin").stat().st_size == shipped.stat().st_size < 2**20
