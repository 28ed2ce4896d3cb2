import collections
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import main_rule_sets, position, positions
from scipy.stats import chisquare

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Random, advise

BRISCOLA = tc.Briscola()


def test_heuristic_scores_85_percent_against_random():
    assert tc.arena(BRISCOLA, Heuristic(), Random(), deals=1000, seed=1).interval[0] > 0.85


@pytest.mark.parametrize(
    ("rules", "deals", "floor"),
    [(BRISCOLA, 100, 0.58), (tc.Briscola(players=4), 200, 0.52), (tc.Tarocchi(all_pass="dealer"), 150, 0.5)],
)
@pytest.mark.slow
def test_even_a_hasty_expert_beats_heuristic(rules, deals, floor):
    assert tc.arena(rules, Expert(effort=0.03), Heuristic(), deals=deals, seed=1).interval[0] > floor


def test_heuristic_gives_its_partner_points_and_keeps_its_trump():
    view = tc.View.start(tc.Briscola(players=4), 3, "AD 2S 4C", turn_up="7C")
    assert Heuristic()(view.after("2B").after("AB").after("4B")) is tc.Card("AD")
    assert Heuristic()(view.after("2B").after("5S").after("4B")) is tc.Card("2S")


def test_players_bid_on_a_strong_hand_only():
    strong = " ".join(f"T{number}" for number in range(8, 22)) + " KD KC KS QD QC 2S 3S 4S 2B 3B 4B"
    weak = " ".join(f"{rank}{suit}" for rank in range(2, 8) for suit in "DCSB") + " T1"
    for player in (Heuristic(), Expert(effort=0.1)):
        assert [str(player(tc.View.start(tc.Tarocchi(), 0, hand))) for hand in (strong, weak)] == [
            "play",
            "pass",
        ]


def test_random_is_uniform():
    view = position(tc.Tarocchi(), 1, 75).view(2)
    counts = collections.Counter(Random(seed)(view) for seed in range(5000))
    assert chisquare([counts[move] for move in view.legal_moves()]).pvalue > 1e-3


@main_rule_sets
def test_a_player_is_a_pure_function_of_its_settings_and_the_view(rules):
    views = [game.view(game.turn) for game in list(positions(rules, 2))[:-1:5]]
    for player in (Random(3), Heuristic(), Expert(3, effort=0.02)):
        twin = pickle.loads(pickle.dumps(player))
        assert twin == player == eval(repr(player))
        with ThreadPoolExecutor(3) as pool:
            resampled = [tc.Game.from_view(view).view(view.seat) for view in views]
            assert list(pool.map(twin, resampled)) == list(map(player, views))


def test_with_nothing_hidden_advice_is_exact():
    for seed in range(40):
        game = position(BRISCOLA, seed, 6 - seed % 2)
        best, advice = tc.solve(game), advise(game.view(game.turn))[0]
        assert (advice.points, advice.win_chance) == (
            best.points,
            0.5 if best.points == 60 else best.points > 60,
        )


def test_the_model_serves_the_same_rules_under_another_name():
    rules = tc.Rules(name="ours", players=2, hand_size=3, trump=tc.Trump.TURN_UP, trick=BRISCOLA.trick)
    assert advise(tc.Game(rules, 1).view(0), effort=0.05) == advise(tc.Game(BRISCOLA, 1).view(0), effort=0.05)


@pytest.mark.slow
def test_chances_follow_the_outcomes_in_self_play():
    """A coarse check. benchmarks/strength.py makes the fine one."""
    outcomes = collections.defaultdict(list)
    for seed in range(200):
        game, said = tc.Game(BRISCOLA, seed), []
        while game.turn is not None:
            best = advise(game.view(game.turn), effort=0.005)[0]
            said.append((game.turn, best.win_chance))
            game.play(best.move)
        for seat, chance in said:
            outcomes[min(int(chance * 4), 3)].append((game.result.payoffs[seat] + 1) / 2 - chance)
    assert [abs(sum(errors) / len(errors)) < 0.07 for errors in outcomes.values()] == [True] * 4


def test_a_player_needs_a_view_whose_turn_it_is():
    game = tc.Game(BRISCOLA, 1)
    for player in (Random(), Heuristic(), Expert(), advise):
        with pytest.raises(TypeError, match="View"):
            player(game)
        with pytest.raises(tc.IllegalMove, match="not your turn"):
            player(game.view(1))
    for effort in (0, -1, float("nan"), 10**400):
        with pytest.raises(tc.TrickcoreError, match="effort"):
            Expert(effort=effort)
