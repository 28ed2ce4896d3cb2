import collections
import pickle
import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import main_rule_sets, position, positions
from scipy.stats import chisquare

import trickcore as tc
from trickcore.ai import Expert, Heuristic, Quick, Random, advise
from trickcore.scoring import me, turned_up
from trickcore.stages import Auction, Offer

BRISCOLA = tc.Briscola()


def test_heuristic_scores_85_percent_against_random():
    assert tc.arena(BRISCOLA, Heuristic(), Random(), deals=1000, seed=1).interval[0] > 0.85


@pytest.mark.parametrize(
    ("rules", "effort", "deals", "floor"),
    [
        (BRISCOLA, 0.2, 300, 0.58),
        (tc.Briscola(players=4), 0.06, 700, 0.52),
        (tc.Tarocchi(all_pass="dealer"), 0.03, 150, 0.5),
    ],
)
@pytest.mark.matches
def test_even_a_hasty_expert_beats_heuristic(rules, effort, deals, floor):
    assert tc.arena(rules, Expert(effort=effort), Heuristic(), deals=deals, seed=1).interval[0] > floor


SCORED = [tc.Chiamata(), tc.Chiamata(auction="points"), tc.Hearts(), tc.OhHell(), tc.Spades()]
SCORED += [tc.FrenchTarot(), tc.FrenchTarot(players=3), tc.Tressette(), tc.Tressette(players=2), tc.Brisca()]


@pytest.mark.parametrize("rules", SCORED, ids=repr)
def test_heuristic_beats_random_by_the_formula(rules):
    report = tc.arena(rules, Heuristic(), Random(), deals=200, seed=1)
    assert report.interval[0] > 0.7
    assert sum(report.payoffs) > 0


@pytest.mark.parametrize(
    ("rules", "cards", "effort", "deals"),
    [
        (tc.Chiamata(), 6, 0.13, 200),
        (tc.Hearts(), 13, 0.04, 70),
        (tc.OhHell(), 7, 0.04, 120),
        (tc.Spades(), 13, 0.04, 70),
        (tc.Tressette(), 10, 0.1, 80),
        (tc.Brisca(), 3, 0.1, 200),
    ],
    ids=["chiamata", "hearts", "oh_hell", "spades", "tressette", "brisca"],
)
@pytest.mark.matches
def test_a_hasty_expert_earns_more_than_heuristic(rules, cards, effort, deals):
    """Early in a deal of Chiamata, haste leaves too few samples. benchmarks/strength.py takes its time."""

    def expert(view):
        return (Expert(effort=effort) if len(view.hand) <= cards else Heuristic())(view)

    payoffs = tc.arena(rules, expert, Heuristic(), deals=deals, seed=1).payoffs
    assert statistics.fmean(payoffs) > 2 * statistics.stdev(payoffs) / deals**0.5


@pytest.mark.parametrize(
    ("rules", "effort", "deals"),
    [
        (tc.Euchre(), 0.05, 250),
        (tc.Belote(), 0.05, 200),
        (tc.Skat(), 0.05, 300),
        (tc.Schnapsen(), 0.05, 300),
        (tc.Bridge(), 0.05, 60),
    ],
    ids=repr,
)
@pytest.mark.matches
def test_each_player_earns_more_than_the_one_below(rules, effort, deals):
    """A long list of bids takes long to search, so Expert only plays the cards in Skat and Bridge."""
    searcher, hasty = Expert(effort=effort), Heuristic()

    def in_card_play(view):
        return (searcher if view.phase is tc.Phase.PLAYING else hasty)(view)

    for first, second in ((hasty, Random()), (in_card_play if len(rules.moves) > 80 else searcher, hasty)):
        payoffs = tc.arena(rules, first, second, deals=deals, seed=1).payoffs
        assert statistics.fmean(payoffs) > 2 * statistics.stdev(payoffs) / deals**0.5


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (tc.Euchre(), {"alone"}),
        (tc.Belote(), {"belote"}),
        (tc.Skat(), {"yes", "hand", "pick up", "grand", "null"}),
    ],
    ids=["euchre", "belote", "skat"],
)
def test_heuristic_plays_most_deals_and_makes_most_of_its_contracts(rules, words):
    taken = [game for game in (heuristic_ending(rules, seed) for seed in range(1200)) if game.tricks]
    assert len(taken) > 720
    assert 0.7 < statistics.fmean(game.result.payoffs[game.soloist] > 0 for game in taken) < 0.93
    assert {str(move) for game in taken for move in game.history} >= {*words, "clubs", "hearts"}


def test_heuristic_ducks_in_a_null_and_takes_in_a_grand():
    view = tc.View.start(tc.Skat(), 2, "7S AS 7H 8H 9H 7D 8D 9D 7C 8C")
    for word in ("pass", "18", "pass", "hand"):
        view = view.after(word)
    assert Heuristic()(view.after("null").after("KS").after("QS")) is tc.Card("7S")
    assert Heuristic()(view.after("grand").after("pass").after("KS").after("QS")) is tc.Card("AS")


def test_a_lucky_trial_does_not_make_expert_jump_in_skat():
    for seed in range(25):
        move = Expert(effort=0.02)(tc.Game(tc.Skat(), seed).view(1))
        assert move is tc.Bid.PASS or int(str(move)) <= 24


def test_heuristic_bids_what_it_can_make():
    deals = [heuristic_ending(tc.Chiamata(), seed) for seed in range(300)]
    assert 0.5 < statistics.fmean(bool(game.tricks) and game.scores[game.soloist] > 0 for game in deals) < 0.8
    for players, tricks in ((4, 7), (3, 13), (4, 12)):
        deals = [heuristic_ending(tc.OhHell(players=players, tricks=tricks), seed) for seed in range(200)]
        assert statistics.fmean(sum(game.bids) for game in deals) == pytest.approx(tricks, rel=0.1)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_heuristic_bids_sanely_in_french_tarot(players):
    deals = [heuristic_ending(tc.FrenchTarot(players=players), seed) for seed in range(400)]
    taken = [game for game in deals if game.tricks]
    assert len(taken) > 100
    assert 0.6 < statistics.fmean(game.scores[game.soloist] > 0 for game in taken) < 0.9
    assert {game.bids[game.soloist] for game in taken} >= {1, 2, 4}
    # It declares what it can, and does not lose the Excuse to the last trick.
    assert any("poignée" in str(move) for game in taken for move in game.history)
    assert statistics.fmean(tc.Card("fool") in game.tricks[-1].cards for game in taken) < 0.01


def heuristic_ending(rules, seed):
    game = tc.Game(rules, seed)
    while game.turn is not None:
        game.play(Heuristic()(game.view(game.turn)))
    return game


def test_players_pass_on_a_queen_of_spades_that_has_no_guards():
    view = tc.View.start(tc.Hearts(), 0, "QS 2H 3H 4H 2D 3D 4D 5D 2C 3C 4C 5C 6C")
    assert Heuristic()(view) is tc.Card("QS")
    for seed in range(4):  # the three cards go together, so their order means nothing
        game = tc.Game.from_view(view, 1)
        for _ in range(3):
            game.play(Expert(seed, effort=0.1)(game.view(0)))
        assert tc.Card("QS") in game.history


@pytest.mark.parametrize("effort", [0.001, 0.05])
def test_expert_makes_no_wild_bid_on_the_strength_of_a_lucky_deal(effort):
    for seed in range(60):
        view = tc.Game(tc.Chiamata(auction="points"), seed).view(0)
        move = Expert(effort=effort)(view)
        assert move is tc.Bid.PASS or int(str(move)) < 70


def scored_by(score, **options):
    fixed = {"trick": BRISCOLA.trick, "trump": tc.Suit.CUPS, "stock": tc.Stock.LEFT_OUT}
    return tc.Rules(name="ours", players=3, hand_size=6, score=score, **fixed, **options)


@pytest.mark.parametrize(
    "rules",
    [scored_by(me.tricks), scored_by(-me.points), scored_by(me.points, lowest_wins=True)],
    ids=range(3),
)
def test_heuristic_finds_out_from_the_formula_whether_to_take_tricks(rules):
    assert tc.arena(rules, Heuristic(), Random(), deals=300, seed=1).interval[0] > 0.55


def test_expert_plays_for_a_formula_that_heuristic_does_not_understand():
    report = tc.arena(scored_by(me.tricks == 2), Expert(effort=0.01), Heuristic(), deals=400, seed=1)
    assert report.interval[0] > 0.55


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


def test_heuristic_judges_a_hand_as_well_where_the_auction_is_often_skipped():
    def bids(when):
        trick = tc.TrickRules(
            deck=tc.FRENCH_DECK.without("2 3 4 5 6"),
            order="A K Q J 10 9 8 7",
            follow=tc.Follow.SUIT,
            points={"A": 11, "K": 4},
        )
        rules = tc.Rules(
            name="solo",
            players=3,
            hand_size=10,
            trick=trick,
            trump=tc.Trump.TURN_UP,
            stock=tc.Stock.LEFT_OUT,
            stages=[Auction([Offer("play", 28)], all_pass="dealer", when=when)],
        )
        games = (tc.Game(rules, seed) for seed in range(1000))
        views = [game.view(game.turn) for game in games if game.turn_up.suit is tc.Suit.SPADES]
        return [str(Heuristic()(view)) == "play" for view in views]

    always, sometimes = bids(None), bids(turned_up("spades"))
    assert statistics.fmean(always) > 0.1
    assert statistics.fmean(a == b for a, b in zip(always, sometimes, strict=True)) > 0.95


def test_random_is_uniform():
    view = position(tc.Tarocchi(), 1, 75).view(2)
    counts = collections.Counter(Random(seed)(view) for seed in range(5000))
    assert chisquare([counts[move] for move in view.legal_moves()]).pvalue > 1e-3


@main_rule_sets
def test_a_player_is_a_pure_function_of_its_settings_and_the_view(rules):
    views = [game.view(game.turn) for game in list(positions(rules, 2))[:-1:5]]
    for player in (Random(3), Quick(3), Heuristic(), Expert(3, effort=0.02)):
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


@pytest.mark.matches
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
    for player in (Random(), Quick(), Heuristic(), Expert(), advise):
        with pytest.raises(TypeError, match="View"):
            player(game)
        with pytest.raises(tc.IllegalMove, match="not your turn"):
            player(game.view(1))
    for effort in (0, -1, float("nan"), 10**400):
        with pytest.raises(tc.TrickcoreError, match="effort"):
            Expert(effort=effort)
