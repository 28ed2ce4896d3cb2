"""Spades: its bids, its bags, a match, and the class of the same name in release 1.1's tutorial."""

import collections
import json

import conformance
import pytest
from helpers import LATER_RULE_SETS, ROOT, after, finished, finished_by_heuristic, run_python

import trickcore as tc

SPADES = tc.Spades()
SAMPLES = ROOT / "tests" / "samples"


def test_the_worked_example():
    games = (finished(after(tc.Game(SPADES, seed, carry=(8, 0, 8, 0)), *"2323")) for seed in range(100))
    game = next(game for game in games if game.points[0] == 7)
    assert (game.scores, game.next_carry) == ((43 - 100, 60, 43 - 100, 60), (1, 0, 1, 0))
    assert game.view(2).score_sheet() == (("contract made", 40), ("overtricks", 3), ("ten bags", -100))
    assert [line.text for line in game.view(1).score_sheet("it")] == ["contratto mantenuto"]
    assert game.view(0).prompt().endswith("You take 1 into the next deal (bags).")


def test_bags_and_nils_agree_with_the_model():
    def low_bid(deal, rng):
        return rng.choice(deal.legal()[:3] if deal.phase == "bidding" else deal.legal())

    deals = [conformance.play_beside_model(*LATER_RULE_SETS["spades"], seed, low_bid) for seed in range(150)]
    met = collections.Counter(note for deal in deals for note in deal.notes)
    assert met.keys() >= {"0 penalties", "1 penalties", "2 penalties", "nil made", "nil failed"}


def test_partners_may_not_bid_more_than_thirteen():
    game = tc.Game(SPADES, 1)
    game.play("9"), game.play("13")
    assert game.legal_moves() == tuple(tc.Call(str(bid)) for bid in range(5))
    assert "may not add up to more than 13" in game.view(2).prompt()
    with pytest.raises(tc.IllegalMove, match="cannot bid 5: your side's bids may not add up") as caught:
        game.play("5")
    assert caught.value.reason is tc.Reason.BID_TOO_HIGH
    game.play("4")
    assert game.legal_moves() == (tc.Call("0"),)


def test_a_match_to_500_passes_the_bags_on():
    match = finished_by_heuristic(tc.Match(SPADES, target=500, seed=1))
    games = match.games
    assert [game.carry for game in games] == [(0, 0, 0, 0), *(game.next_carry for game in games[:-1])]
    assert any(line.text == "ten bags" for game in games for line in game.view(0).score_sheet())
    assert max(match.scores) >= 500 and match.winners in ((0, 2), (1, 3))
    assert tc.loads(tc.dumps(match)) == match


def test_the_tutorials_class_and_what_it_saved_keep_working():
    script = """
import pickle, gymnasium, trickcore as tc, trickcore.envs
from make_spades import FOLDER, Spades, game, pickled
from trickcore.cli import main
saved = tc.loads((FOLDER / "tutorial_game.json").read_text())
assert (saved, repr(saved.rules), type(saved.rules)) == (game(), "Spades(nil=50)", Spades)
assert pickle.loads((FOLDER / "tutorial.pickle").read_bytes()) == pickled()
assert type(tc.loads(tc.dumps(Spades()))) is Spades and type(tc.loads(tc.dumps(tc.Spades()))) is tc.Spades
assert gymnasium.make("trickcore/Spades-v2", nil=50).unwrapped.rules == Spades(nil=50)
main("simulate spades --nil 50 --games 10 --json".split())
"""
    printed = run_python("-B", "-W", "error", "-c", script, cwd=SAMPLES, env={"PYTHONPATH": "v2"}).stdout
    assert json.loads(printed)["options"] == {"nil": 50}


def test_without_that_class_its_record_is_not_taken_for_the_built_in_game():
    game = tc.loads((SAMPLES / "v2" / "tutorial_game.json").read_text())
    assert (type(game.rules), game.bids, game.scores) == (tc.Rules, (0, 7, 13, 7), (-180, -140, -180, -140))
