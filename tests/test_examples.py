import ast
import random

import batched_search
import custom_player
import ismcts
import own_loop
import pytest
import self_play
from helpers import ROOT, run_command, run_python

import trickcore as tc


def beats_random(rules, player, deals):
    return tc.arena(rules, player, tc.ai.Random(), deals, seed=1).interval[0] > 0.5


def test_the_custom_player():
    assert beats_random(tc.Briscola(), custom_player.thrifty, 100)
    assert beats_random(tc.Tarocchi(all_pass="dealer"), custom_player.thrifty, 100)


def test_ismcts():
    assert beats_random(tc.Briscola(), lambda view: ismcts.ismcts(view, 40), 20)
    assert beats_random(tc.OhHell(players=3, tricks=3), lambda view: ismcts.ismcts(view, 40), 20)
    for rules in (tc.Tarocchi(), tc.Chiamata(), tc.Hearts()):
        view = tc.Game(rules, 1).view(0)
        assert ismcts.ismcts(view, 10) in view.legal_moves()


def test_the_batched_search():
    def quick(view):
        return batched_search.search(view, rounds=2, samples=24)

    assert beats_random(tc.OhHell(players=3, tricks=3), quick, 30)
    for rules in (tc.Briscola(), tc.Tarocchi(), tc.Chiamata(), tc.Hearts(), tc.FrenchTarot()):
        view = tc.Game(rules, 1).view(0)
        assert quick(view) in view.legal_moves()


def test_the_batched_search_judges_a_round_of_leaves_at_once_and_trumps_an_ace():
    sizes = []

    def judge(leaves):
        sizes.append(len(leaves))
        return batched_search.play_out(leaves)

    view = tc.View.start(tc.Briscola(), 1, "2C KC 4S", turn_up="7 of cups").after("ace of coins")
    assert batched_search.search(view, judge, rounds=4, samples=256).suit is tc.Suit.CUPS
    assert sizes == [256] * 4


def test_a_short_run_of_the_learner():
    assert beats_random(tc.Briscola(), self_play.player_from(self_play.train(rounds=15)), 100)


def test_in_the_own_loop_the_left_bower_is_a_trump():
    hands = {3: "AH", 0: "JD AD", 1: "KH"}
    hands = {seat: own_loop.DECK.parse_hand(cards) for seat, cards in hands.items()}
    for seed in range(10):
        winner, table = next(own_loop.play_tricks(hands, tc.Suit.HEARTS, random.Random(seed)))
        assert (winner, [own_loop.DECK.code(card) for card in table]) == (0, ["AH", "JD", "KH"])


def test_open_spiels_games_replay_in_the_tutorials_spades():
    """The example compares the engines. It runs in a process of its own, since a preset stays registered."""
    pytest.importorskip("pyspiel", reason="open_spiel is not installed")
    script = """
from spades_replay import replay
games = map(replay, range(300))
print([(game.bids, [trick.winner for trick in game.tricks]) for game in games])
"""
    deals = ast.literal_eval(run_python("-c", script, cwd=ROOT / "examples").stdout)
    extras = {winners.count(0) + winners.count(2) - bids[0] - bids[2] for bids, winners in deals}
    extras |= {winners.count(1) + winners.count(3) - bids[1] - bids[3] for bids, winners in deals}
    nils = {winners.count(seat) for bids, winners in deals for seat in range(4) if bids[seat] == 0}
    # Both sides of every edge in the formula came up.
    assert extras >= {-1, 0, 9, 10}
    assert nils >= {0, 1}


@pytest.mark.parametrize("script", ["declared_games", "own_loop", "spades", "custom_player"])
def test_scripts_run(script):
    assert run_python(ROOT / "examples" / f"{script}.py").stdout


@pytest.mark.parametrize(
    ("game", "tricks"),
    [
        ("briscola", 20),
        ("tarocchi", 25),
        ("chiamata", 8),
        ("hearts", 13),
        ("oh_hell", 7),
        ("spades", 13),
        ("brisca", 20),
        ("tressette", 10),
        ("french_tarot", 15),
    ],
)
def test_the_demo_shows_every_trick(game, tricks):
    record = run_python(ROOT / "examples" / "one_deal.py", game).stdout
    assert run_command("replay", "-", input=record).stdout.count("takes the trick") == tricks
