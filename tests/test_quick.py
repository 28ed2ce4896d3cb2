"""Quick's sense. test_kernels.py holds its kernels equal, and the conformance suite keeps it to its view."""

import statistics

import pytest
from helpers import every_preset, positions

import trickcore as tc
from trickcore.ai import Heuristic, Quick, Random
from trickcore.simulation._runner import Runner


def choices(view, *moves):
    """Over several seeds, after those moves."""
    for move in moves:
        view = view.after(move)
    return {Quick(seed)(view) for seed in range(20)}


def cards(names, deck=tc.FRENCH_DECK):
    return set(map(deck.parse, names.split()))


@every_preset
def test_it_has_most_of_heuristics_edge_over_random(rules):
    quick, heuristic = (
        tc.arena(rules, player, Random(), 500, 1).payoffs for player in (Quick(), Heuristic())
    )
    assert statistics.fmean(quick) > 0.6 * statistics.fmean(heuristic) > 0


@every_preset
def test_simulate_makes_the_moves_of_the_ordinary_player(rules):
    quick, game = Quick(3), list(positions(rules, 1))[2]
    for source in (rules, game.view(game.turn)):
        stats = tc.simulate(source, 40, 1, player=quick)
        by_hand = tc.simulate(source, 40, 1, player=lambda view: quick(view))
        assert (stats, stats.mean_payoffs) == (by_hand, by_hand.mean_payoffs)
        assert stats.kernel == tc.simulate(source, 1).kernel
    first = tc.simulate(game, 1, player=quick)
    while not game.is_over:
        game.play(quick(game.view(game.turn)))
    assert first.mean_payoffs == pytest.approx(game.result.payoffs)


@every_preset
def test_deals_that_look_alike_get_the_same_move(rules):
    """The kernels hold the whole deal, so this asks them."""
    for game in list(positions(rules, 2))[:-1:2]:
        view = game.view(game.turn)
        deals = [game, *(tc.Game.from_view(view, seed) for seed in range(3))]
        assert {Runner(deal, 0, None, Quick()).trace(0)[1][0] for deal in deals} == {Quick()(view)}


def test_the_games_from_one_deal_differ_and_follow_the_seed():
    game = tc.Game(tc.Hearts(), 1)
    one, again, other = (
        tc.simulate(game, 200, seed, threads, player=Quick()) for seed, threads in [(1, 1), (1, 2), (2, 1)]
    )
    assert one == again != other
    assert min(one.stdev_points) > 0


def test_it_takes_cheaply_and_only_what_is_worth_a_trump():
    view = tc.View.start(tc.Briscola(), 1, "2C KC 4B", "7C")
    assert choices(view, "AD") == cards("2C", tc.ITALIAN_DECK)
    assert choices(view, "5D") == cards("4B", tc.ITALIAN_DECK)


def test_it_feeds_a_partner_who_is_sure_of_the_trick():
    view = tc.View.start(tc.Briscola(players=4), 3, "AD 2S 4C", "7C")
    assert choices(view, "2B", "AB", "4B") == cards("AD", tc.ITALIAN_DECK)
    assert choices(view, "2B", "5S", "4B") == cards("2S", tc.ITALIAN_DECK)


def test_it_ducks_with_its_highest_card_that_loses():
    hand = "3C 9C KC QS 2H 3H 4H 5H 6H 2D 3D 4D 5D"
    view = tc.View.start(tc.Hearts(passing="none"), 2, hand, turn=0)
    assert choices(view, "2C", "10C") == cards("9C")


def spades_view(*bids):
    view = tc.View.start(tc.Spades(), 2, "2H 9H AH 2C 3C 4C 5C 2D 3D 4D 5D AS KS")
    for bid in bids:
        view = view.after(bid)
    return view


def test_it_leaves_a_trick_to_an_opponents_nil_and_covers_its_partners():
    assert choices(spades_view("3", "3", "3", "3"), "3H", "10H") == cards("AH")
    assert choices(spades_view("3", "0", "3", "3"), "3H", "10H") == cards("9H")
    assert choices(spades_view("0", "3", "3", "3"), "8H", "3H") <= cards("9H AH")


def test_it_stops_at_its_bid_where_the_score_says_so():
    view = tc.View.start(tc.OhHell(players=3, tricks=2, hook=False), 2, "AH 2H", "3S")
    assert choices(view, "1", "1", "0", "5H", "6H") == cards("2H")
    assert choices(view, "1", "1", "1", "5H", "6H") == cards("AH")


def test_it_bids_by_its_hand():
    strong = tc.View.start(tc.Euchre(), 0, "JH JD AH KH AS", "9H")
    weak = tc.View.start(tc.Euchre(), 0, "9S 10S 9C 10C 9D", "9H")
    assert (choices(strong), choices(weak)) == ({tc.Call("hearts")}, {tc.Bid.PASS})
