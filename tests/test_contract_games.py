"""Coinche, Jass and Sheepshead, which the engine knows nothing of."""

import conformance
import pytest
from contract_games import coinche, schieber, sheepshead
from helpers import after, finished, given_cards, positions, refusal_of

import trickcore as tc

GAMES = [coinche(), schieber(), sheepshead()]


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
@pytest.mark.parametrize("check", conformance.CHECKS)
def test_each_conforms(rules, check):
    check(rules, 1)


def test_a_bid_in_coinche_must_raise_the_target_and_the_last_names_trumps():
    game = after(tc.Game(coinche(), 1), "80 diamonds")
    assert refusal_of(game, "80 clubs") is tc.Reason.CONDITION_NOT_MET
    after(game, "160 Spades", "pass", "pass", "pass")
    assert (game.soloist, game.trump, game.turn) == (1, tc.Suit.SPADES, 0)
    assert finished(game).scores[:2] == (320, 0)


def test_in_jass_the_partner_chooses_after_a_shove_and_every_game_has_157_points():
    game = after(given_cards(schieber(), ["6S", "AS", "7S", "KS"]), "schieben")
    assert (game.turn, refusal_of(game, "schieben")) == (2, tc.Reason.BID_EXPECTED)
    assert after(game.copy(), "undenufe", "6S", "AS", "7S", "KS").turn == 0
    for word in ("hearts", "obenabe", "undenufe"):
        assert sum(finished(after(game.copy(), word)).points[:2]) == 157


def test_in_sheepshead_the_scores_balance_with_a_partner_or_without():
    endings = [list(positions(sheepshead(), seed))[-1] for seed in range(40)]
    assert {sum(game.scores) for game in endings} == {0}
    assert {sum(game.side(seat) == 0 for seat in range(5)) for game in endings if game.tricks} == {1, 2}
