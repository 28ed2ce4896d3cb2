import ast
import random

import batched_search
import custom_player
import ismcts
import own_loop
import own_network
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


def test_networks_learn_from_a_dataset_and_play_inside_expert():
    games = own_network.heuristics_games(1100)
    network, unmet = own_network.train(games[100:], steps=200), tc.dataset(games[:100], states=True)
    agrees = network.policy(unmet["observations"], unmet["masks"]).argmax(1) == unmet["actions"]
    assert agrees.mean() > 0.1 + (1 / unmet["masks"].sum(1)).mean()
    assert ((network.value(unmet["states"]) - unmet["values"]) ** 2).mean() < 0.7 * unmet["values"].var()
    assert beats_random(own_network.RULES, tc.ai.Expert(effort=0.01, model=network), 30)


def test_in_the_own_loop_the_first_seat_that_cannot_follow_names_the_trump():
    deck = own_loop.TRICK.deck
    hands = [deck.parse_hand(cards) for cards in ("AH KH", "2S 3S", "AC KC")]
    for seed in range(10):
        assert [(winner, trump) for winner, _, trump in own_loop.play_tricks(hands, random.Random(seed))] == [
            (1, tc.Suit.SPADES)
        ] * 2


def test_marafone_pays_its_meld_only_in_trumps_and_passes_the_naming_on():
    """It runs in a process of its own, since a preset stays registered."""
    script = """
import trickcore as tc
from marafone import Marafone, play_match
deck = Marafone().deck
first = deck.parse_hand("AC 2C 3C AS 2S 3S 4D 5D 6D 7D")
rest = list(deck.cards - first)
for suit, may_meld in (("cups", True), ("swords", True), ("coins", False)):
    game = tc.Game.from_deal(Marafone(), [rest[:10], first, rest[10:20], rest[20:]])
    game.play(suit, seat=1)
    assert (game.turn, tc.Call("marafona") in game.legal_moves()) == (1, may_meld)
match = play_match(tc.ai.Heuristic(), 7)
assert max(match.scores) >= 41 and tc.loads(tc.dumps(match)) == match
print([game.tricks[0].leader for game in match.games])
"""
    leaders = ast.literal_eval(run_python("-c", script, cwd=ROOT / "examples").stdout)
    assert len(leaders) > 3 and leaders == [(leaders[0] + deal) % 4 for deal in range(len(leaders))]


@pytest.mark.parametrize(
    "script", ["declared_games", "contract_games", "hand_off", "own_loop", "marafone", "custom_player"]
)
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
        ("euchre", 5),
        ("belote", 8),
        ("skat", 10),
        ("schnapsen", 6),
        ("bridge", 13),
    ],
)
def test_the_demo_shows_every_trick(game, tricks):
    record = run_python(ROOT / "examples" / "one_deal.py", game).stdout
    assert run_command("replay", "-", input=record).stdout.count("takes the trick") == tricks
