"""A user's own preset gets what a built-in one has, from its signature alone."""

from __future__ import annotations

import copy
import io
import json
import pickle
import shlex
import sys
from typing import Literal

import gymnasium
import pettingzoo
import pytest
from helpers import run_python, schema_validator

import trickcore as tc
from trickcore.cli import main
from trickcore.envs import _registry
from trickcore.games._preset import PRESETS

TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=tc.Follow.SUIT)
COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.fixture(autouse=True)
def forget_presets():
    before = dict(PRESETS)
    yield
    taken_over = [name for name, kind in before.items() if PRESETS.get(name) is not kind]
    PRESETS.clear()
    PRESETS.update(before)
    for name in [name for name, game in _registry._OWNERS.items() if game not in before]:
        _registry._forget(name)
    for name in taken_over:
        _registry._register(name)


def define_whist(worth=1):
    class PubWhist(tc.Preset, name="pub_whist"):
        """Whist.

        :param players: 2 or 4, and 100% of the
            cards are dealt.
        :param counting: ``"single"`` or ``"double"``.
        """

        __qualname__ = "PubWhist"

        def __init__(
            self,
            *,
            players: int = 4,
            counting: Literal["single", "double"] = "single",
            bonus: int | None = 3,
            trumps: bool = True,
        ):
            super().__init__(
                name="Pub Whist",
                players=players,
                hand_size=52 // players,
                trick=TRICK,
                trump=tc.Suit.HEARTS if trumps else None,
                points_per_trick=worth * {"single": 1, "double": 2}[counting],
                last_trick=bonus or 0,
            )
            self.bonus = bonus

        @property
        def counting(self):
            return "single" if self.points_per_trick == worth else "double"

        @property
        def trumps(self):
            return self.trump is not None

    return PubWhist


@pytest.fixture
def whist(monkeypatch):
    kind = define_whist()
    monkeypatch.setitem(globals(), "PubWhist", kind)  # where a pickle looks for it
    return kind


def simple_preset(name, class_name="Simple"):
    def init(self, *, seed: int = 1, angel_high: int = 0):
        tc.Preset.__init__(self, name="simple", players=4, hand_size=13, trick=TRICK)
        self.seed, self.angel_high = seed, angel_high

    return type(class_name, (tc.Preset,), {"__init__": init}, name=name)


def options_of(capsys, command):
    assert main([*shlex.split(command), "--games", "1", "--json"]) == 0
    return json.loads(capsys.readouterr().out)["options"]


@pytest.mark.parametrize("copier", [*COPIERS, lambda rules: tc.loads(tc.dumps(rules))])
def test_repr_copies_and_records_keep_the_class_and_the_options(whist, copier):
    rules = whist(players=2, counting="double", bonus=None)
    twin = copier(rules)
    assert (type(twin), twin) == (whist, rules)
    assert repr(twin) == "PubWhist(players=2, counting='double', bonus=None, trumps=True)"


def test_a_record_needs_no_class(whist):
    game = tc.Game(whist(trumps=False), 1)
    record = tc.to_dict(game)
    schema_validator().validate(record)
    assert record["rules"]["preset"] is None
    for change in (lambda: define_whist(worth=5), lambda: PRESETS.pop("pub_whist")):
        change()
        loaded = tc.from_dict(record)
        assert (type(loaded.rules), loaded) == (tc.Rules, game)


@pytest.mark.parametrize("options", [{"players": 0}, {"players": "2"}, {"counting": "no"}, {"other": 1}])
def test_options_that_the_class_refuses_leave_the_plain_rules(whist, options):
    record = tc.to_dict(whist())
    record["user_preset"]["options"] = options
    assert (type(tc.from_dict(record)), tc.from_dict(record)) == (tc.Rules, whist())


def test_a_preset_with_stages_and_a_score_is_saved_in_full():
    class Short(tc.OhHell, name="short"):
        def __init__(self, *, stake: int = 1):
            stages, score = [tc.stages.TrickBids()], stake % 7 * tc.scoring.me.bid
            tc.Rules.__init__(
                self, name="oh_hell", players=4, hand_size=13, trick=TRICK, stages=stages, score=score
            )
            self.stake = stake

    record = tc.to_dict(Short(stake=3))
    schema_validator().validate(record)
    assert (record["version"], record["preset"], repr(tc.from_dict(record))) == (3, None, "Short(stake=3)")
    assert tc.loads(tc.dumps(Short(stake=10**30))) == Short(stake=10**30)
    del PRESETS["short"]
    assert (type(tc.from_dict(record)), tc.from_dict(record)) == (tc.Rules, Short(stake=3))


def test_a_preset_may_extend_a_built_in_one():
    class Strict(tc.Tarocchi, name="strict"):
        def __init__(self, *, angel_high: bool = True):
            super().__init__(target=66, angel_high=angel_high)

    text = tc.dumps(Strict())
    assert repr(tc.loads(text)) == "Strict(angel_high=True)"
    del PRESETS["strict"]
    assert repr(tc.loads(text)) == repr(tc.Tarocchi(target=66, angel_high=True))


def test_the_schema_lists_the_built_in_presets():
    for kind in PRESETS.values():
        schema_validator().validate(tc.to_dict(kind()))
    record = tc.to_dict(tc.Briscola())
    record["preset"]["game"] = "pub_whist"
    assert not schema_validator().is_valid(record)


@pytest.mark.parametrize("name", ["pub_whist", "'Pub Whist'", "pub-whist", "PUBWHIST"])
def test_flags_follow_from_the_signature(whist, capsys, name):
    options = options_of(capsys, f"simulate --players 2 {name} --counting Double --bonus none --no-trumps")
    assert options == {"players": 2, "counting": "double", "bonus": None, "trumps": False}


def test_games_that_share_a_flag_keep_their_own_defaults_and_values(whist, capsys):
    assert options_of(capsys, "simulate pub_whist")["players"] == 4
    assert options_of(capsys, "simulate briscola")["players"] == 2
    assert options_of(capsys, "simulate --players 6 briscola")["players"] == 6
    for command, message in [
        ("simulate pub_whist --counting threes", "--counting must be single or double, not 'threes'"),
        ("simulate tarocchi --counting double", "--counting must be cards or threes, not 'double'"),
        ("simulate tarocchi --players 3", "and pub_whist, not tarocchi"),
        ("play --resume x --bonus 1", "--bonus cannot change a game that is resumed"),
    ]:
        assert main(command.split()) == 1
        assert message in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["simulate", "briscola", "--players", "two"])
    assert "--players: must be a whole number, not 'two'" in capsys.readouterr().err


def test_an_option_cannot_break_another_flag(capsys):
    simple_preset("simple")
    assert options_of(capsys, "simulate simple --seed 5") == {"seed": 1, "angel_high": 0}
    assert options_of(capsys, "simulate --angel-high tarocchi")["angel_high"] is True


def test_help_comes_from_the_docstring(whist, capsys):
    with pytest.raises(SystemExit):
        main(["play", "--help"])
    text = " ".join(capsys.readouterr().out.split())
    assert "pub_whist: 2 or 4, and 100% of the cards are dealt (default: 4)" in text
    assert "pub_whist: single or double (default: single)" in text


def test_flags_work_without_docstrings():
    command = shlex.split("-OO -m trickcore simulate briscola --players 3 --games 1 --json")
    assert json.loads(run_python(*command).stdout)["options"]["players"] == 3


def test_a_game_is_saved_and_resumed_by_the_presets_name(whist, monkeypatch, tmp_path):
    path = tmp_path / "saved.json"
    for flags in (["--players", "2", "--save"], ["--resume"]):
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        assert main(["play", "Pub Whist", *flags, str(path)]) == 0
    assert repr(tc.loads(path.read_text()).rules) == repr(whist(players=2))


@pytest.mark.filterwarnings("error")
def test_environment_ids_follow_the_latest_definition(whist):
    again = define_whist(worth=2)
    assert gymnasium.make("trickcore/PubWhist-v1", players=2).unwrapped.rules == again(players=2)
    if hasattr(pettingzoo, "make"):
        assert pettingzoo.make("aec", "trickcore/PubWhist-v1").rules == again() != whist()


def test_a_preset_takes_its_name_over_from_a_built_in_one_whose_records_still_open(capsys):
    saved, ours = tc.dumps(tc.Game(tc.Briscola(players=4), 1)), simple_preset("briscola")
    assert PRESETS["briscola"] is type(tc.loads(tc.dumps(ours()))) is ours
    assert options_of(capsys, "simulate briscola") == {"seed": 1, "angel_high": 0}
    assert repr(tc.loads(saved).rules) == repr(tc.Briscola(players=4))


def test_a_built_in_preset_keeps_its_spelling_and_its_environment():
    with pytest.raises(tc.InvalidRules, match="typed the same as that of the preset 'briscola'"):
        simple_preset("bris_cola")
    with pytest.warns(UserWarning, match="no environment id"):
        simple_preset("ours", "Briscola")
    assert PRESETS["briscola"] is type(gymnasium.make("trickcore/Briscola-v1").unwrapped.rules) is tc.Briscola


def test_a_definition_that_cannot_work_is_refused(whist):
    before = dict(PRESETS)
    for name, error in (("Pub Whist", tc.InvalidRules), ("pubwhist", tc.InvalidRules), (3, TypeError)):
        with pytest.raises(error, match="name"):
            simple_preset(name)
    with pytest.raises(TypeError, match="needs an __init__"):
        type("Bare", (tc.Preset,), {}, name="bare")
    for init in (lambda self, *, size: None, lambda self, **size: None):
        with pytest.raises(TypeError, match="option size of Vague must be a keyword with a default"):
            type("Vague", (tc.Preset,), {"__init__": init}, name="vague")
    assert before == PRESETS


def test_an_option_that_does_not_read_back_is_reported(whist):
    rules = whist()
    rules.bonus = 9
    with pytest.raises(TypeError, match="do not read back"):
        pickle.dumps(rules)
    del rules.bonus
    with pytest.raises(TypeError, match="must keep its option bonus"):
        tc.dumps(rules)
