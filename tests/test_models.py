"""A model's file, and Expert's use of it."""

import contextlib
import copy
import hashlib
import inspect
import itertools
import json
import pickle
import random
import statistics
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import get_args

import pytest
from helpers import ROOT, positions, run_python
from small_games import SMALL

import trickcore as tc
from trickcore._engine.simulate.dispatch import available
from trickcore.ai import Expert, Model, Random, advise, review
from trickcore.games._preset import Preset, is_built_in

FOLDER = ROOT / "src" / "trickcore" / "ai" / "models"
SHIPPED = {
    "briscola-2": tc.Briscola(),
    "briscola-3": tc.Briscola(players=3),
    "briscola-4": tc.Briscola(players=4),
    "briscola-6": tc.Briscola(players=6),
    "tarocchi": tc.Tarocchi(),
    "tressette-2": tc.Tressette(players=2),
    "tressette-4": tc.Tressette(),
    "chiamata": tc.Chiamata(),
    "french_tarot": tc.FrenchTarot(),
    "hearts": tc.Hearts(),
    "oh_hell": tc.OhHell(),
    "spades": tc.Spades(),
    "euchre": tc.Euchre(),
    "belote": tc.Belote(),
    "skat": tc.Skat(),
    "schnapsen": tc.Schnapsen(),
}
BRISCOLA, PATH = tc.Briscola(), FOLDER / "briscola-2.model"
OLD_PATH = ROOT / "tests" / "samples" / "models" / "v1.model"


def sealed(header=None, weights=None, title=b"trickcore model 1", source=OLD_PATH):
    """A sample with other parts, and the checksum of those."""
    _, line, rest = source.read_bytes()[:-32].split(b"\n", 2)
    line = header if isinstance(header, bytes) else json.dumps(json.loads(line) | (header or {})).encode()
    data = b"\n".join([title, line, weights(rest) if weights else rest])
    return data + hashlib.sha256(data).digest()


def sealed_3(header=None, weights=None):
    return sealed(header, weights, b"trickcore model 3", OLD_PATH.with_name("v3.model"))


def changed(name, **changes):
    """The file of a shipped model, with other contents."""
    return Model(FOLDER / f"{name}.model")._contents._replace(**changes).as_file()


def games_in_the_manual(file):
    """In the command that writes the file, and in those of the models that it starts from."""
    lines = (ROOT / "docs" / "training.rst").read_text().splitlines()
    (command,) = (line.split() for line in lines if line.endswith(f"--out {file}"))
    start = games_in_the_manual(command[command.index("--start") + 1]) if "--start" in command else 0
    return start + int(command[command.index("--games") + 1])


@pytest.mark.parametrize("name", SHIPPED)
def test_expert_plays_with_a_shipped_model_that_the_manual_says_how_to_make(name):
    path, rules = FOLDER / f"{name}.model", SHIPPED[name]
    model, view = Model(path), (game := tc.Game(rules, 1)).view(game.turn)
    assert model.rules == rules
    assert model == tc.ai.model_for(rules) and all(trial.helps for trial in model.trials)
    assert advise(view, effort=0.05) == advise(view, effort=0.05, model=path)
    assert model.games == games_in_the_manual(path.name)


def test_the_models_leave_room_in_a_wheel_of_15_mb():
    """The rest of it takes about 4."""
    assert {path.stem for path in FOLDER.iterdir()} == {*SHIPPED}
    assert sum(len(zlib.compress(path.read_bytes())) for path in FOLDER.iterdir()) < 10.5e6


def test_a_model_is_read_only_when_it_is_needed():
    script = """
import os, sys
def note(event, args):
    if event == "open" and str(args[0]).endswith(".model"):
        print(os.path.basename(args[0]))
sys.addaudithook(note)
import trickcore as tc
for rules in (tc.Hearts().replace(last_trick=5), tc.Euchre(stick_the_dealer=False), tc.Euchre()):
    game = tc.Game(rules, 1)
    tc.ai.Expert(effort=0.001)(game.view(game.turn))
"""
    assert run_python("-c", script).stdout.split() == ["euchre.model"]


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (tc.Skat().replace(name="ours"), "skat"),
        (tc.loads(tc.dumps(tc.Euchre(stick_the_dealer=False).replace())), "euchre"),
        (tc.Briscola().replace(leader=tc.Seat.DEALER, unit=2), "briscola-2"),
        (tc.Tarocchi(target=66, high_trumps_from=5), "tarocchi"),
        (tc.Briscola().replace(lowest_wins=True), None),
        (tc.Spades().replace(leader=tc.Seat.DEALER), None),
        (tc.Tarocchi().replace(last_trick=10), None),
        (SMALL, None),
    ],
)
def test_varied_rules_get_a_model_only_where_it_is_known_to_help(rules, name):
    model, game = tc.ai.model_for(rules), tc.Game(rules, 1)
    assert (model and Path(model.path).stem) == name
    view, copied = game.view(game.turn), pickle.loads(pickle.dumps(model))
    assert advise(view, effort=0.01) == advise(view, effort=0.01, model=copied or False)
    assert copied == model


def test_a_model_of_ones_own_changes_the_advice(tmp_path):
    view = tc.Game(BRISCOLA, 1).view(0)
    own = tc.train(BRISCOLA, tmp_path / "own.model", games=1)
    assert advise(view, effort=0.05, model=own) != advise(view, effort=0.05)


def test_an_expert_carries_its_model_with_it(tmp_path):
    path = tmp_path / "a model"
    path.write_bytes(PATH.read_bytes())
    expert = Expert(1, 0.01, str(path))
    assert expert == eval(repr(expert)) == Expert(1, 0.01, PATH) == copy.deepcopy(expert) != Expert(1, 0.01)
    assert hash(expert) == hash(Expert(1, 0.01, expert.model))
    path.unlink()
    assert pickle.loads(pickle.dumps(expert)) == expert
    with ProcessPoolExecutor(1) as pool:
        assert tc.arena(BRISCOLA, expert, Random(), 2, 1, pool) == tc.arena(BRISCOLA, expert, Random(), 2, 1)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (tc.Briscola(players=4), "players"),
        (tc.Tarocchi(), "stages"),
        (tc.Brisca().replace(last_trick=1), "last_trick"),
        (SMALL, "trick"),
    ],
)
def test_a_model_is_refused_for_other_rules_wherever_it_is_used(rules, cause):
    expert, game = Expert(model=PATH), tc.Game(rules, 1)
    batch, view = tc.Batch(rules, 2, seed=1), game.view(game.turn)
    game.play(game.legal_moves()[0])
    uses = [
        lambda: expert(view),
        lambda: advise(view, model=PATH),
        lambda: review(game, view.seat, model=PATH),
        lambda: tc.simulate(rules, 1, player=expert),
        lambda: tc.Batch(rules, 1, opponents={1: expert}),
        lambda: batch.actions_of(expert),
    ]
    for use in uses:
        with pytest.raises(tc.InvalidModel, match=f"briscola-2.model.*trained for 'briscola'.*{cause}"):
            use()


def test_any_damage_is_refused(tmp_path):
    data, path, rng = PATH.read_bytes(), tmp_path / "damaged", random.Random(1)
    places = [*range(0, 300, 7), *rng.sample(range(len(data)), 30), len(data) - 1]
    cases = [data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in places]
    for damaged in [*cases, *(data[:at] for at in places), data + b"\n", data.replace(b"\n", b"\r\n")]:
        path.write_bytes(damaged)
        with pytest.raises(tc.InvalidModel, match=r"cannot load the model .*damaged"):
            Expert(model=path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: tc.dumps(BRISCOLA).encode(), "not a trickcore model"),
        (lambda: sealed(title=b"trickcore model 4"), "newer"),
        (lambda: sealed(title=b"trickcore model 0"), "not a trickcore model"),
        (lambda: sealed(weights=lambda old: old * 40), "limit of 16 MiB"),
        (lambda: sealed(weights=lambda old: old[:-2]), "number of weights"),
        (lambda: sealed(weights=lambda old: b"\x7f" * len(old)), "too large"),
        (lambda: sealed({"rules": tc.to_dict(tc.Tarocchi())}), "number of weights"),
        (lambda: sealed({"rules": None}), "cannot load"),
        (lambda: sealed({"stake": 0}), "stake"),
        (lambda: sealed({"stake": float("nan")}), "stake"),
        (lambda: sealed({"calibration": [0, 0]}), "calibration"),
        (lambda: sealed({"calibration": [0] * 8 + [float("nan")]}), "calibration"),
        (lambda: sealed({"calibration": [0] * 16}), "calibration"),
        (lambda: sealed({"calibration": [0] * 9}, title=b"trickcore model 2"), "calibration"),
        (lambda: sealed({"calibration": "wrong"}), "header"),
        (lambda: sealed({"games": "many"}), "header"),
        (lambda: sealed({"more": 1}), "header"),
        (lambda: sealed_3(weights=lambda old: old[:-1]), "number of weights"),
        (lambda: sealed_3({"members": []}), "header"),
        (lambda: sealed_3({"members": [{"traits": [1], "stake": 1, "helps": True}]}), "header"),
        (lambda: sealed_3({"members": [{"traits": [], "stake": -1, "helps": True}]}), "stake"),
        (lambda: sealed_3({"trials": [{"interval": [0, 1]}]}), "header"),
        (lambda: sealed_3({"policy": {"breadth": 3, "rows": [[], [], []]}}), "breadth"),
        (lambda: sealed_3({"policy": {"breadth": 10**30, "rows": [[], [], []]}}), "header"),
        (lambda: sealed_3({"critic": {"breadth": 1, "rows": [[], [], []]}}), "number of weights"),
        (lambda: sealed_3({"critic": {"breadth": 1, "rows": [[]]}}), "header"),
        (lambda: sealed(b"[]"), "header"),
        (lambda: sealed(b"[" * 100_000), "header"),
    ],
)
def test_a_file_with_a_true_checksum_is_checked_too(tmp_path, data, cause):
    (tmp_path / "odd").write_bytes(data())
    with pytest.raises(tc.InvalidModel, match=cause):
        Model(tmp_path / "odd")


@pytest.mark.parametrize("weights", [{0: -1}, {10: -0.5}, dict.fromkeys([10, 11, 12, 15], -100), {15: -100}])
def test_a_calibration_moves_the_chances_and_keeps_their_order(tmp_path, weights):
    view = tc.View.start(BRISCOLA, 1, "AC 3C 4S", turn_up="7C").after("AD")
    (tmp_path / "plain").write_bytes(changed("briscola-2", calibration=[0] * 16))
    (tmp_path / "wary").write_bytes(changed("briscola-2", calibration=[weights.get(i, 0) for i in range(16)]))
    plain, wary = (advise(view, effort=0.05, model=tmp_path / name) for name in ("plain", "wary"))
    assert [item.move for item in wary] == [item.move for item in plain]
    assert 0.5 < wary[0].win_chance < plain[0].win_chance - 0.05


def advice_with_weight(name, term, games, path):
    """From a shipped model whose calibration is 1 for that term alone."""
    calibration = [float(each == term) for each in range(16)]
    path.write_bytes(changed(name, calibration=calibration))
    model = Model(path)
    return [advise(game.view(game.turn), effort=0.01, model=model) for game in games]


def test_the_soloist_and_the_bids_have_weights_of_their_own(tmp_path):
    games = list(itertools.islice(positions(tc.Tarocchi(all_pass="dealer"), 1), 12))

    def chances(term):
        advice = advice_with_weight("tarocchi", term, games, tmp_path / "model")
        return [best.win_chance for best, *_ in advice]

    plain = chances(None)
    for term, applies in (
        (3, [game.turn == game.soloist for game in games]),
        (4, [game.phase is tc.Phase.BIDDING for game in games]),
        (5, [game.turn == game.soloist for game in games]),
    ):
        assert set(applies) == {True, False}
        assert [after > before for before, after in zip(plain, chances(term), strict=True)] == applies


@pytest.mark.parametrize(
    ("calls", "for_a_bid", "for_a_pass"),
    [([], {6, 14}, set()), (["pass"] * 3, {6, 9, 14}, set()), (["prise"], {6, 8, 14}, {8})],
)
def test_a_bid_and_a_pass_are_corrected_apart(tmp_path, calls, for_a_bid, for_a_pass):
    game = tc.Game(tc.FrenchTarot(), 3)
    for call in calls:
        game.play(call)

    def chances(term):
        (advice,) = advice_with_weight("french_tarot", term, [game], tmp_path / "model")
        return {str(item.move): item.win_chance for item in advice}

    plain, changed = chances(None), {term: chances(term) for term in (6, 7, 8, 9, 14)}
    assert plain["garde"] != 0.5  # which no slope would move
    for move, terms in (("garde", for_a_bid), ("pass", for_a_pass)):
        assert {term for term in changed if changed[term][move] != plain[move]} == terms


def test_a_weight_for_bids_keeps_the_order_of_moves_that_are_ranked_by_chance(tmp_path):
    games = [tc.Game(tc.Tarocchi(), seed) for seed in range(30)]
    plain, bold = (advice_with_weight("tarocchi", term, games, tmp_path / "model") for term in (None, 6))
    assert [best.move for best, _ in bold] == [best.move for best, _ in plain]
    assert bold != plain


def test_a_calibration_of_format_1_keeps_its_meaning(tmp_path):
    (tmp_path / "old").write_bytes(sealed({"calibration": [1, 2, 3, 4, 5, 6, 7, 8, 9]}))
    calibration = Model(tmp_path / "old")._contents.calibration
    assert calibration == (1, 2, 3, 4, 5, 0, 0, 0, 0, 0, 6, 7, 8, 0, 0, 9)


@pytest.mark.slow
def test_a_bid_in_skat_promises_what_the_contract_then_does():
    """Corrected like a pass, a bid is 10 points short of the soloist's first chance."""
    rises = []
    for seed in range(60):
        game, chances = tc.Game(tc.Skat(), seed), {}
        while (seat := game.turn) is not None:
            best = advise(game.view(seat), effort=0.05, model=False)[0]
            if seat == game.soloist:
                rises.append(best.win_chance - chances[seat])
                break
            chances[seat] = best.win_chance
            game.play(best.move)
    assert abs(statistics.fmean(rises)) < 0.05


@pytest.mark.slow
def test_four_seats_at_hearts_do_not_all_expect_to_win():
    """A sample's hands are worse than those that passing really leaves. Uncorrected, this mean is 0.46."""
    chances = []
    for seed in range(20):
        game = tc.Game(tc.Hearts(), seed)
        while len(game.tricks) < 3:
            best = advise(game.view(game.turn), effort=0.01)[0]
            chances += [best.win_chance] * (len(game.tricks) == 2)
            game.play(best.move)
    assert 0.24 < statistics.fmean(chances) < 0.37


def test_a_path_is_needed():
    for wrong in (3, b"model", ["model"]):
        with pytest.raises(TypeError, match="model must be a path"):
            Expert(model=wrong)
    with pytest.raises(FileNotFoundError):
        Expert(model="no such model")


def with_wild_tables(layers):
    """The first tables' rows may be anything, since their sums wrap round."""
    return layers._replace(weights=random.Random(1).randbytes(100_000) + layers.weights[100_000:])


def test_every_instruction_set_gives_the_same_advice_even_with_wild_weights(tmp_path):
    wide = Model(PATH)._contents
    wild = changed("briscola-2", policy=with_wild_tables(wide.policy), critic=with_wild_tables(wide.critic))
    (tmp_path / "wild").write_bytes(wild)
    script = f"""
import trickcore as tc
for rules, model in ((tc.Briscola(), {str(tmp_path / "wild")!r}), (tc.Tarocchi(all_pass="dealer"), None)):
    game = tc.Game(rules, 1)
    while not game.is_over:
        advice = tc.ai.advise(game.view(game.turn), effort=0.01, model=model)
        print(advice)
        game.play(advice[0].move)
"""
    assert len({run_python("-c", script, env={"TRICKCORE_KERNEL": tier}).stdout for tier in available()}) == 1


def test_a_model_reads_what_a_play_gives_away():
    """Nobody with a trump lets an ace go by, so after that an ace is much safer to lead again."""

    def gain_from_the_second_ace(view):
        chances = {str(item.move): item.win_chance for item in advise(view, effort=0.5)}
        return chances["ace of swords"] - chances["4 of batons"]

    led, followed = (tc.View.start(BRISCOLA, 0, "AD AS 5D", "7C", dealer) for dealer in (1, 0))
    let_by, taken = led.after("AD").after("4D", drew=["4B"]), followed.after("4D").after("AD", drew=["4B"])
    assert (let_by.hand, let_by.unseen, let_by.points) == (taken.hand, taken.unseen, taken.points)
    assert gain_from_the_second_ace(let_by) > gain_from_the_second_ace(taken) + 0.04


def test_playing_with_a_model_needs_no_other_package():
    script = """
import sys
sys.modules["numpy"] = sys.modules["rich"] = None
import trickcore as tc
print(tc.ai.Expert(effort=0.01)(tc.Game(tc.Briscola(), 1).view(0)))
tc.train(tc.Briscola(), "never written")
"""
    result = run_python("-c", script, check=False)
    view = next(positions(BRISCOLA, 1)).view(0)
    assert result.stdout.strip() == str(Expert(effort=0.01)(view))
    assert "train needs only NumPy" in result.stderr


def settings_of(preset):
    """All that its signature allows, with a sample of Tarocchi's two long ranges."""
    numbers = {"players": range(2, 8), "tricks": range(1, 18)}
    numbers |= {"target": [None, 1, 20, 43, 66, 91, 130], "high_trumps_from": [1, 20]}
    values = {
        name: [False, True] if each.annotation is bool else numbers.get(name) or get_args(each.annotation)
        for name, each in inspect.signature(preset).parameters.items()
    }
    for chosen in itertools.product(*values.values()):
        with contextlib.suppress(tc.InvalidRules):
            yield preset(**dict(zip(values, chosen, strict=True)))


@pytest.mark.parametrize(
    "preset", [kind for kind in Preset.__subclasses__() if is_built_in(kind) and kind is not tc.Bridge]
)
def test_every_setting_of_a_built_in_game_has_a_model(preset):
    settings = list(settings_of(preset))
    assert preset() in settings
    assert [rules for rules in settings if tc.ai.model_for(rules) is None] == []
