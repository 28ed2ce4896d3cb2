import model_games
import pytest
from conformance import play_beside_model

import trickcore as tc

# Seat 0 has the top coins and cups, and seat 1 the top swords and batons.
HANDS = [
    "AD 3D KD ND JD 7D AC 3C",
    "AS 3S KS NS AB 3B KB NB",
    "6D 5D 4D 2D KC NC JC 7C",
    "6C 5C 4C 2C JS 7S 6S 5S",
    "4S 2S JB 7B 6B 5B 4B 2B",
]


def after(*moves, auction="ranks"):
    game = tc.Game.from_deal(tc.Chiamata(auction=auction), HANDS, dealer=4)
    for move in moves:
        game.play(move)
    return game


def words(game):
    return [str(move) for move in game.legal_moves()]


def bidding_slowly(deal, rng):
    """Random bids would nearly always end far above 61, and would hardly ever be five passes."""
    legal = deal.legal()
    if deal.phase == "bidding":
        return rng.choice([*["pass"] * 4, legal[0], rng.choice(legal[:10]), legal[-2]])
    if deal.phase == "playing" and deal.sides[deal.turn] == 0:
        return max(legal, key=lambda card: (deal.suit(card) == "trump", deal.height(card)))
    return rng.choice(legal)


@pytest.mark.parametrize("auction", ["ranks", "points"])
def test_it_agrees_with_the_model_in_every_kind_of_ending(auction):
    rules, spec, met = tc.Chiamata(auction=auction), model_games.chiamata(auction), set()
    for seed in range(100):
        deal = play_beside_model(rules, spec, seed, bidding_slowly)
        met |= deal.notes
        if deal.soloist is not None:
            target, points = deal.bids[deal.soloist].value, deal.total(deal.soloist)
            met |= {f"caller scores {deal.scores()[deal.soloist]}", "cappotto" * (points in (0, 120))}
            met |= {
                "raised and made" * (61 < target <= points),
                "raised and missed" * (61 <= points < target),
            }
    assert met >= {"thrown in", "alone", "partnered", "raised and made", "raised and missed", "cappotto"}
    assert met >= {f"caller scores {score}" for score in (-4, -2, 2, 4)}


def test_the_numbers_open_once_the_2_has_been_bid():
    ranks = ["ace", "3", "king", "knight", "knave", "7", "6", "5", "4", "2"]
    assert words(after()) == [*ranks, "pass"]
    assert words(after("knave")) == [*ranks[5:], "pass"]
    assert words(after("2")) == [*map(str, range(62, 121)), "pass"]
    assert words(after(auction="points")) == [*map(str, range(61, 121)), "pass"]


def test_a_pass_is_final_and_120_ends_the_auction():
    game = after("pass", "ace", "pass", "2", "pass", "70")
    assert (game.turn, game.soloist, game.bids) == (3, None, (None, 70, None, 61, None))
    game.play("120")
    assert (game.phase, game.turn, game.soloist) == (tc.Phase.CALLING, 3, 3)
    assert game.legal_moves() == tuple(tc.ITALIAN_DECK.parse_hand("2D 2C 2S 2B"))
    game.play("2D")
    assert (game.trump, game.turn, list(map(game.side, range(5)))) == (tc.Suit.COINS, 0, [1, 1, 0, 0, 1])


def test_five_passes_throw_the_deal_in():
    game = after(*["pass"] * 5)
    assert (game.result, game.scores, game.soloist) == (((0,) * 5, (0,) * 5, ()), (0,) * 5, None)


@pytest.mark.parametrize(
    ("caller", "called", "scores"),
    [
        (0, "AD", (8, -2, -2, -2, -2)),
        (0, "2D", (4, -2, 2, -2, -2)),
        (1, "2D", (2, -4, -2, 2, 2)),
        (1, "AD", (2, 4, -2, -2, -2)),
    ],
)
def test_cappotto_doubles_the_scores_for_either_side(caller, called, scores):
    game = after(*["pass"] * caller, "120", called, auction="points")
    for lead in HANDS[0].split():
        game.play(lead)
        for _ in range(4):
            game.play(game.legal_moves()[0])
    assert {trick.winner for trick in game.tricks} == {0}
    assert game.scores == game.result.payoffs == scores
    assert game.result.winners == tuple(seat for seat in range(5) if scores[seat] > 0)
