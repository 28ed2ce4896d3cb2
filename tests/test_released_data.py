"""What release 1.0 saved still opens, and its seeded games still look the same."""

import contextlib
import json
import pickle
import sqlite3

import gymnasium
import numpy as np
import pytest
from helpers import ROOT
from samples import make_more
from web_table.store import Store

import trickcore as tc

RELEASE = ROOT / "tests" / "samples" / "v1"


def unpickled(name):
    return pickle.loads((RELEASE / f"{name}.pickle").read_bytes())


def lines_of(name):
    return list(map(json.loads, (RELEASE / f"{name}.jsonl").read_text().splitlines()))


def test_results_still_open():
    results = unpickled("results")
    assert results == make_more.results()
    assert (results["stats"].kernel, results["advice"].message("it")) == ("avx2", "la prende")


def test_errors_still_open():
    def parts(error):
        public = {name: value for name, value in vars(error).items() if not name.startswith("_")}
        return type(error), str(error), public | {"record": "record" in public and tc.loads(error.record)}

    assert list(map(parts, unpickled("errors"))) == list(map(parts, make_more.errors()))
    italian = [*["sbagliato"] * 5, "too deep", "non ora", "it raised"]
    assert [error.message("it") for error in unpickled("errors")] == italian


def test_environments_still_open_and_go_on():
    saved = unpickled("environments")
    table = saved.pop("table")
    for env in saved.values():
        steps = [env.step(env.unwrapped.action_masks().argmax(-1)) for _ in range(15)]
        assert [bool(np.all(step[2])) for step in steps] == [False] * 14 + [True]
        assert env.reset()[0] in env.observation_space
    assert saved["by id"].spec.make().reset(seed=1)[0].shape == (339,)
    assert gymnasium.make_vec(saved["vector by id"].spec).num_envs == 2
    for _ in range(35):
        table.step(table.last()[0]["action_mask"].argmax())
    assert tuple(table.rewards.values()) == table.game.result.payoffs
    assert table.state() in table.state_space


def test_batches_still_open_and_go_on():
    briscola, tarocchi = unpickled("batches")
    for batch, (records, *arrays) in (briscola, tarocchi):
        assert make_more.contents(batch) == ([tc.to_dict(tc.from_dict(each)) for each in records], *arrays)
    assert [briscola[0].step(briscola[0].masks.argmax(1))[1].all() for _ in range(35)].index(True) == 34
    for _ in range(30):
        tarocchi[0].step(tarocchi[0].masks.argmax(1))
        assert not tarocchi[0].turns.any()  # its opponents still sit in the other seats


@pytest.mark.parametrize("game", lines_of("seeded_games"), ids=lambda game: f"{game['rules']}-{game['seed']}")
def test_seeded_games_keep_their_actions_observations_and_events(game):
    event_fields = dict(lines_of("other_names"))["event fields"]
    assert make_more.seen(game["rules"], game["seed"], event_fields) == game


def test_the_web_tables_database_still_opens(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as database:
        database.executescript((RELEASE / "web_table.sql").read_text())
    game, store = tc.Game(tc.Briscola(), 1), Store(tmp_path / "tables.sqlite3")
    game.play(game.legal_moves()[0])
    with contextlib.closing(store.database):
        assert store.load(1) == game
        assert store.seat_of("host-token") == (1, 0)
        assert store.seat_of(store.accept("guest-invitation")) == (1, 1)
