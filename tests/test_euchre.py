"""Euchre: its two rounds, its bowers, the lone maker, and what stays hidden."""

import collections

import conformance
import model_games
import pytest
from helpers import after, finished, given_cards, positions, refusal_of

import trickcore as tc

EUCHRE = tc.Euchre()
DECK = EUCHRE.deck
HANDS = ["JH JD AH KH AS", "9D 10D QD KD AD", "9C 10C JC QC KC", "9H 10H 9S 10S JS"]


def hearts_turned_up(rules=EUCHRE, **options):
    return given_cards(rules, HANDS, "QH", **options)


@pytest.mark.parametrize("stick", [True, False])
def test_the_rare_cases_agree_with_the_model(stick):
    def choose(deal, rng):
        is_shy = deal.phase == "bidding" and "pass" in deal.legal() and rng.random() < 0.6
        return "pass" if is_shy else rng.choice(deal.legal())

    rules, spec = tc.Euchre(stick_the_dealer=stick), model_games.euchre(stick)
    deals = [conformance.play_beside_model(rules, spec, seed, choose) for seed in range(250)]
    met = collections.Counter(note for deal in deals for note in deal.notes)
    assert met.keys() >= {"dealer sits out", "later round", "euchred", *(f"made for {n}" for n in (1, 2, 4))}
    assert (met["stuck"] > 0, met["thrown in"] > 0) == (stick, not stick)
    assert any({"dealer sits out", "turn_up taken"} <= deal.notes for deal in deals)


def test_the_turn_ups_suit_is_for_the_first_round_and_the_others_for_the_second():
    game = hearts_turned_up()
    assert (game.trump, list(map(str, game.legal_moves()))) == (None, ["hearts", "pass"])
    assert refusal_of(game, "spades") is tc.Reason.CONDITION_NOT_MET
    after(game, *["pass"] * 7)
    assert list(map(str, game.legal_moves())) == ["diamonds", "spades", "clubs"]
    assert refusal_of(game, "pass") is tc.Reason.MUST_BID
    game.play("spades")
    assert (game.soloist, game.phase, game.stock_size) == (3, tc.Phase.ANNOUNCING, 4)


def test_eight_passes_throw_the_deal_in_unless_the_dealer_is_stuck():
    game = after(hearts_turned_up(tc.Euchre(stick_the_dealer=False)), *["pass"] * 8)
    assert (game.is_over, game.scores, game.tricks) == (True, (0, 0, 0, 0), ())


def test_the_dealer_keeps_the_turn_up():
    game = after(hearts_turned_up(), "Order it up")
    assert (game.turn, game.trump, game.history) == (3, tc.Suit.HEARTS, (tc.Call("hearts"),))
    assert refusal_of(game, "QH") is tc.Reason.CANNOT_DISCARD
    view = after(game, "9S", "pass").view(1)
    assert view.known(3) == DECK.parse_hand("QH")
    assert all(DECK.parse("QH") in tc.Game.from_view(view, seed).hand(3) for seed in range(50))


def test_a_lone_march_scores_four_and_the_partner_plays_no_card():
    game = finished(after(hearts_turned_up(), "hearts", "9S", "alone", "JH", "9D", "9H", "JD", "10D", "10H"))
    assert (game.sitting_out, game.hand(2), game.scores) == ((2,), DECK.parse_hand(HANDS[2]), (4, 0, 4, 0))
    assert [len(trick.cards) for trick in game.tricks] == [3] * 5
    assert game.view(2).score_sheet() == (("lone march", 4),)


def test_the_lead_passes_over_a_seat_that_sits_out():
    game = after(hearts_turned_up(), "pass", "pass", "hearts", "9S", "alone")
    assert (game.sitting_out, game.turn) == ((0,), 1)


def test_the_left_bower_follows_trumps_and_not_its_printed_suit():
    game = after(hearts_turned_up(dealer=0), "hearts", "AS", "pass", "AD", "9C", "9S")
    assert game.legal_moves() == tuple(game.hand(0))
    # Seat 0 has shown that it has no diamond, which says nothing of their jack.
    view, bower = after(game, "KH").view(2), DECK.parse("JD")
    hands = [tc.Game.from_view(view, seed).hand(0) for seed in range(200)]
    assert {card for hand in hands for card in hand.of(tc.Suit.DIAMONDS)} == {bower}
    # A seat that cannot follow trumps has neither bower.
    view = after(game, "AH", "9D").view(2)
    assert not any(bower in tc.Game.from_view(view, seed).hand(1) for seed in range(200))


def test_the_discard_the_stock_and_a_hand_that_sits_out_are_never_shown():
    endings = (list(positions(EUCHRE, seed))[-1] for seed in range(30))
    lone = [game for game in endings if game.sitting_out and game.discards]
    assert len(lone) > 5
    for game in lone:
        for seat in {None, 0, 1, 2, 3} - {game.dealer, *game.sitting_out}:
            hidden = tc.CardSet([*game.discards, *game.stock, *game.hand(*game.sitting_out)]) - tc.CardSet(
                [game.turn_up]
            )
            assert (game.view(seat).unseen, len(hidden) >= 8) == (hidden, True)
            other = tc.Game.from_view(game.view(seat), 1)
            assert other != game and conformance.given_to(other, seat) == conformance.given_to(game, seat)
