"""What release 1.1 saved still opens, and its seeded games still look the same."""

import dataclasses
import json
import pickle
import shutil

import numpy as np
import pytest
from helpers import ROOT, run_command, schema_validator
from samples import make_1_1

import trickcore as tc

RELEASE = ROOT / "tests" / "samples" / "v2"
RECORDS = make_1_1.records()
SEEDED_GAMES = list(map(json.loads, (RELEASE / "seeded_games.jsonl").read_text().splitlines()))


def unpickled(name):
    return pickle.loads((RELEASE / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", RECORDS)
def test_records_still_open(name):
    text, value = (RELEASE / f"{name}.json").read_text(), RECORDS[name]
    loaded = tc.loads(text)
    assert (loaded, repr(getattr(loaded, "rules", None))) == (value, repr(getattr(value, "rules", None)))
    schema_validator().validate(json.loads(text))


def test_values_still_open():
    assert unpickled("more_values") == make_1_1.more_values()


def test_subclasses_keep_their_attributes():
    saved = unpickled("subclasses")
    assert [(type(value), value) for value in saved] == [(type(v), v) for v in make_1_1.of_subclasses()]
    assert {value.note for value in saved} == {"ours"}
    assert (saved[1].cards, saved[-1].resigned, saved[-1].lock.locked()) == (5, 2, False)


def test_errors_and_advice_keep_their_messages():
    saved = unpickled("messages")
    for value, texts in saved:
        for again in (value, pickle.loads(pickle.dumps(value))):
            assert [again.message(language) for language in make_1_1.LANGUAGES] == texts
            assert again.message("de") == again.message()  # that release had no German
    (_, (illegal, _), *_, (advice, _)) = saved
    assert (illegal.reason, illegal.legal) == (tc.Reason.BID_EXPECTED, (tc.Bid.PLAY, tc.Bid.PASS))
    assert tc.loads(tc.dumps(advice)) == advice


def test_reports_still_open():
    for report, fields in unpickled("reports"):
        assert fields.items() <= dataclasses.asdict(report).items()


def test_players_still_open_and_play():
    expert, policy = unpickled("players")
    view = tc.Game(expert.model.rules, 1).view(0)
    assert (expert.seed, expert.effort, expert.model.games) == (1, 0.5, 10)
    assert expert(view) in view.legal_moves() and policy(view) == view.legal_moves()[0]


def test_environments_still_open_and_go_on():
    saved = unpickled("environments")
    table = saved.pop("table")
    for env in saved.values():
        ends = [np.all(env.step(env.action_masks().argmax(-1))[2]) for _ in range(3)]
        assert (env.trick_reward, ends) == (0.5, [False, False, True])
    for _ in range(15):
        table.step(table.last()[0]["action_mask"].argmax())
    assert table.game.is_over


@pytest.mark.parametrize("game", SEEDED_GAMES, ids=lambda game: f"{game['rules']}-{game['seed']}")
def test_seeded_games_keep_their_actions_observations_and_events(game):
    seen = make_1_1.seen(eval(game["rules"], vars(tc).copy()), game["seed"])
    assert seen.pop("rules").startswith(game["rules"].removesuffix(")"))  # a preset may gain options
    assert seen | {"rules": game["rules"]} == game


@pytest.mark.parametrize("name", ["briscola", "tressette"])
def test_the_terminals_saves_are_resumed(name, tmp_path):
    path = shutil.copy(RELEASE / f"terminal_{name}.json", tmp_path / "saved.json")
    before = json.loads(path.read_text())
    run_command("play", "--resume", path, input="".join(f"{number}\n" for number in range(1, 9)))
    after = json.loads(path.read_text())
    earlier, later = (tc.from_dict(record).game.history for record in (before, after))
    assert earlier == later[: len(earlier)] != later
    assert after["play"] == before["play"]
