"""The commands take a user's own game, and a model."""

import json
import shlex

import pytest
from helpers import ROOT, finished_at_random, run_command
from small_games import SMALL, SMALL_AUCTION

import trickcore as tc
from trickcore.cli import main

MODEL = ROOT / "tests" / "samples" / "models" / "v1.model"
MODULE = """
import trickcore as tc

class Short(tc.Preset, name="short"):
    def __init__(self, *, cards: int = 2):
        super().__init__(
            name="short", players=2, hand_size=cards, trick=tc.Briscola().trick, stock=tc.Stock.LEFT_OUT
        )

    @property
    def cards(self):
        return self.hand_size

def plain():
    return Short(cards=3).replace(name="plain")

RULES = plain()
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "mine.py").write_text(MODULE)
    (tmp_path / "small.json").write_text(tc.dumps(SMALL), "utf-16")
    (tmp_path / "auction.json").write_text(tc.dumps(SMALL_AUCTION))
    return lambda line, **options: run_command(*shlex.split(line), cwd=tmp_path, **options)


@pytest.mark.parametrize(
    ("game", "name", "hand_size"),
    [
        ("mine:Short --cards 4", "short", 4),
        ("./mine.py:plain", "plain", 3),
        ("mine:RULES", "plain", 3),
        ("small.json", "small", 3),
    ],
)
def test_simulate_takes_a_class_with_its_options_a_function_a_value_or_a_record(run, game, name, hand_size):
    report = json.loads(run(f"simulate {game} --games 10 --json").stdout)
    assert (report["game"], report["options"].get("cards", report["options"].get("hand_size"))) == (
        name,
        hand_size,
    )


@pytest.mark.slow
def test_a_users_game_is_trained_tried_and_played(run, tmp_path):
    assert "short in 2 rule sets" in run("train mine:Short --cards 3,2 --games 5 --out short.model").stdout
    assert "short.model" in run("arena mine:Short short.model random --deals 2 --workers 2").stdout
    run("play mine:Short --model short.model --save game.json --seed 1", input="hint\nquit\n")
    saved = json.loads((tmp_path / "game.json").read_text())
    assert (saved["rules"]["name"], saved["play"]["model"]) == ("short", str(tmp_path / "short.model"))
    run("play mine:Short --resume game.json", input="quit\n")
    (tmp_path / "short.model").unlink()
    assert "which is gone" in run("play --resume game.json", check=False).stderr
    run("play --resume game.json --model none", input="quit\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate mine:Long", "cannot load mine:Long: AttributeError"),
        ("simulate mine:tc", "a game must be a Preset, a Rules, or a function"),
        ("simulate mine.py", "cannot load mine.py"),
        ("simulate lost.json", "there is no file 'lost.json'"),
        ("simulate small.json --players 3", "--players is an option of"),
        (f"play briscola --model '{MODEL}'", "cannot play this 'briscola'"),
        (f"replay small.json --model '{MODEL}'", "--model needs --review"),
        ("engine --model small.json", "not a trickcore model"),
    ],
)
def test_a_mistake_is_named(run, line, cause):
    done = run(line, check=False, input="")
    assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr


def test_a_hint_and_a_review_use_the_model(run, tmp_path, capsys):
    hints = [
        run(
            f"play auction.json --seed 1 --level hard --model '{model}'", input="hint\nquit\n"
        ).stdout.partition("Saved")[0]
        for model in (MODEL, "none")
    ]
    assert hints[0] != hints[1]
    game = finished_at_random(tc.Game(SMALL_AUCTION, 2), 2)
    (path := tmp_path / "deal.json").write_text(tc.dumps(game))
    losses = [f"{choice.loss:.2f}" for choice in tc.ai.review(game, 0, model=MODEL) if choice.is_mistake]
    assert losses != [f"{choice.loss:.2f}" for choice in tc.ai.review(game, 0) if choice.is_mistake]
    assert main(["replay", str(path), "--review", "0", "--model", str(MODEL)]) == 0
    assert all(map(capsys.readouterr().out.__contains__, losses)) and losses


def test_the_engine_uses_a_model_at_the_tables_that_it_plays(run):
    calls = [("start", {"game": tc.to_dict(rules), "seed": 1}) for rules in (SMALL_AUCTION, SMALL)]
    calls += [("advise", {"table": table, "effort": 0.01}) for table in (1, 2)]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": name, "params": params}) for name, params in calls
    ]
    answers = run(f"engine --model '{MODEL}'", input="\n".join(lines)).stdout.splitlines()[2:]
    for answer, rules, model in zip(answers, (SMALL_AUCTION, SMALL), (MODEL, False), strict=True):
        game = tc.Game(rules, 1)
        advice = tc.ai.advise(game.view(game.turn), effort=0.01, model=model)
        assert json.loads(answer)["result"] == list(map(tc.to_dict, advice))
