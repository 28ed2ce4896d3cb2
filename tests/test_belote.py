"""Belote: its duties, its meld, and the score with a tie held over."""

import collections
import functools

import conformance
import pytest
from helpers import (
    LATER_RULE_SETS,
    after,
    finished_at_random,
    finished_by_heuristic,
    given_cards,
    refusal_of,
    replays_of,
)

import trickcore as tc

BELOTE = tc.Belote()
DECK = BELOTE.deck


def usual_deal():
    """Seat 0 has taken hearts. The stock is the three more cards of each seat, and the turn-up."""
    hands = ["AS 10S 7S 7C 8C", "KH QH 8D 9D JD", "JH 8H 10D AD JC", "9H AH 10H 8S 9S"]
    return after(given_cards(BELOTE, hands, "9C 7D QD KD 10C QC KC AC JS QS KS 7H"), "hearts")


def test_another_engines_games_replay():
    for game, scores in replays_of("Belote"):
        assert game.scores == scores


@functools.cache
def ending_with(points, has_belote):
    """A deal in which the takers have that many points. Seat 1 has the belote, and may keep quiet."""
    start = usual_deal()
    start.undo()
    after(start, "pass", "hearts")
    for seed in range(20_000):
        game = finished_at_random(tc.Game.from_view(start.view(1), seed), seed)
        if (game.points[1], tc.Call("belote") in game.history) == (points, has_belote):
            return game
    raise AssertionError("no such deal")


@pytest.mark.parametrize(
    ("points", "has_belote", "scores", "held"),
    [(62, True, (20, 162), 0), (76, True, (96, 86), 0), (81, False, (0, 81), 81), (71, True, (0, 91), 91)],
)
def test_the_worked_examples(points, has_belote, scores, held):
    game = ending_with(points, has_belote)
    assert ((game.scores[game.soloist], game.scores[game.soloist - 1]), game.next_carry) == (
        scores,
        (held,) * 4,
    )


def test_the_rare_cases_agree_with_the_model():
    """Ties are rare, so those deals are found first."""
    rules, spec = LATER_RULE_SETS["belote"]
    deals = [conformance.play_beside_model(rules, spec, seed) for seed in range(120)]
    met = collections.Counter(note for deal in deals for note in deal.notes)
    assert met.keys() >= {"undertrump", "spared", "bound", "late meld", "later round"}
    assert met.keys() >= {"capot by the takers", "capot by the defenders"}
    for tie, note in ((ending_with(81, False), "litige"), (ending_with(71, True), "litige with belote")):
        deal = conformance.replay_beside_model(tie, spec, carry=[81] * 4)
        assert note in deal.notes and deal.next_carry() == (81 + tie.next_carry[0],) * 4


@pytest.mark.parametrize(("points", "scores"), [(100, (100 + 81, 62)), (62, (0, 162 + 81))])
def test_what_is_held_over_goes_to_the_side_that_wins_the_next_deal(points, scores):
    game = ending_with(points, False)
    deal = conformance.replay_beside_model(game, LATER_RULE_SETS["belote"][1], carry=[81] * 4)
    assert ((deal.scores()[game.soloist], deal.scores()[game.soloist - 1]), deal.next_carry()) == (
        scores,
        (0,) * 4,
    )


def test_a_deal_that_is_thrown_in_keeps_what_is_held_over_and_shows_no_card():
    game = after(tc.Game(BELOTE, 1, carry=[81] * 4), *["pass"] * 8)
    assert (game.scores, game.next_carry, len(game.view(0).unseen)) == ((0,) * 4, (81,) * 4, 26)


def test_the_taker_gets_the_turn_up_in_either_round_and_the_other_cards_stay_hidden():
    for passes in (1, 5):
        game = after(tc.Game(BELOTE, 1), *["pass"] * passes)
        stock, before = game.stock, [game.hand(seat) for seat in range(4)]
        game.play(game.legal_moves()[0])
        more = [stock[:3], (*stock[3:5], stock[11]), stock[5:8], stock[8:11]]
        assert [game.hand(seat) - before[seat] for seat in range(4)] == list(map(tc.CardSet, more))
        assert (game.view(0).known(1), len(game.view(0).unseen)) == (tc.CardSet([game.turn_up]), 23)


@pytest.mark.parametrize(
    ("hand", "table", "is_partners", "legal"),
    [
        ("JH 7H AS", "9H", False, "JH"),
        ("JH 7H AS", "9H 8H", True, "JH"),
        ("8H 7H AS", "9H", False, "8H 7H"),
        ("7S AS JH", "KS", False, "7S AS"),
        ("7H AD", "AS 7S", True, "7H AD"),
        ("7H AD", "AS", False, "7H"),
        ("7H 9H AD", "AS AH", False, "9H"),
        ("7H AD", "AS AH", False, "7H"),
        ("7H JH AD", "AS AH 7S", True, "7H JH AD"),
    ],
)
def test_the_duties_with_hearts_as_trumps(hand, table, is_partners, legal):
    assert BELOTE.trick.legal(hand.split(), table.split(), tc.Suit.HEARTS, is_partners) == DECK.parse_hand(
        legal
    )


def test_belote_binds_the_next_card():
    game = after(usual_deal(), "7D")
    assert refusal_of(game, "belote") is tc.Reason.CANNOT_MELD
    game.undo()
    after(game, "7H", "belote")
    assert game.legal_moves() == tuple(DECK.parse_hand("KH QH"))
    assert refusal_of(game, "8D") is tc.Reason.BOUND_BY_MELD
    assert game.view(3).known(1) == DECK.parse_hand("KH QH")


def test_it_is_too_late_once_one_of_the_two_has_been_played():
    game = after(usual_deal(), "7H", "QH", "JH", "10H", "8H", "9H", "7C")
    assert game.legal_moves() == (DECK.parse("KH"),)


def test_a_match_to_1000():
    match = finished_by_heuristic(tc.Match(BELOTE, target=1000, seed=1))
    assert max(match.scores) >= 1000 and match.winners in ((0, 2), (1, 3))
    assert tc.loads(tc.dumps(match)) == match
