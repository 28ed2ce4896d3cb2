"""Skat: its duels, its games and their values, and what stays hidden."""

import collections

import conformance
import pytest
from helpers import (
    LATER_RULE_SETS,
    after,
    finished,
    finished_at_random,
    given_cards,
    make_deal,
    refusal_of,
    replays_of,
)

import trickcore as tc

SKAT = tc.Skat()
DECK = SKAT.deck


def won_by_forehand(hand, skat, bid, *words):
    return after(given_cards(SKAT, [hand], skat), bid, "yes", "pass", "pass", *words)


def ending_where(start, is_wanted):
    for seed in range(5000):
        game = finished_at_random(start.copy(), seed)
        if is_wanted(game):
            return game
    raise AssertionError("no such ending")


@pytest.mark.parametrize(
    ("word", "told"),
    [("grand", 'The game is "grand".'), ("null", 'The game is "null".'), ("clubs", "Trumps are clubs.")],
)
def test_a_defenders_prompt_names_the_game(word, told):
    game = after(tc.Game(SKAT, 1), "pass", "pass", "18", "hand", word)
    assert f"against the soloist, Seat 0. {told} Waiting" in game.view(1).prompt()


def test_another_engines_games_replay():
    for game, scores in replays_of("Skat"):
        assert game.scores == scores


def test_hearts_from_hand_with_two_and_93_points():
    start = won_by_forehand("JC JS AH 10H KH 9H AS 10S AC 7D", "7S 8S", "18", "hand", "hearts", "pass")
    game = ending_where(start, lambda game: game.points[0] == 93)
    assert game.scores == (50, 0, 0)
    assert game.view(0).score_sheet() == (("matadors", 20), ("game", 10), ("hand", 10), ("schneider", 10))


def test_clubs_from_hand_at_40_with_one_is_overbid():
    """The declarer hoped to be without three, and the jack of clubs was in the skat."""
    start = won_by_forehand("JD AC 10C KC 9C 8C AS 10S AH 7D", "JC 8S", "40", "hand", "clubs", "pass")
    game = ending_where(start, lambda game: game.points[0] == 75)
    assert (game.scores, game.view(0).score_sheet()) == ((-96, 0, 0), (("overbid", -96),))


def test_grand_ouvert_with_four_and_one_trick_lost():
    start = won_by_forehand("JC JS JH JD AH 10H KH AS 10S 7D", "7S 8S", "18", "hand", "grand", "ouvert")
    assert start.view(1).known(0) == start.hand(0)
    game = ending_where(start, lambda game: sum(trick.winner == 0 for trick in game.tricks) == 9)
    assert game.scores == (-528, 0, 0)


def test_the_rare_cases_agree_with_the_model():
    def deal(spec, rng, lopsided):
        """Forehand's cards are high, low or as they come."""
        if not lopsided:
            return make_deal(spec, rng, lopsided)
        sign, noise = rng.choice([1, -1, -1]), rng.choice([1, 8])
        worth = {card: spec.points[card] + 12 * (card in spec.trumps) for card in spec.deck}
        cards = sorted(spec.deck, key=lambda card: sign * worth[card] + noise * rng.random())
        return [cards[:10], cards[10:20], cards[20:30]], cards[30:]

    def choose(deal, rng):
        if deal.phase != "bidding":
            return rng.choice(deal.legal())
        is_keen = rng.random() < (0.9 if deal.turn == 0 else 0.4)
        return rng.choice(deal.legal()[:-1][:8] or ["pass"]) if is_keen else "pass"

    games = ("pick up", "hand", "schneider", "schwarz", "ouvert", "null", "null ouvert")
    wanted = {f"{game} {end}" for game in games for end in ("won", "lost")}
    wanted |= {"overbid", "overbid though made", "ended early", "bid held", "thrown in"}
    met = collections.Counter()
    for seed in range(3000):
        met.update(conformance.play_beside_model(*LATER_RULE_SETS["skat"], seed, choose, deal).notes)
        if wanted <= met.keys():
            break
    assert wanted <= met.keys()


@pytest.mark.parametrize(
    ("words", "seats", "soloist", "bid"),
    [
        ("pass pass 18", [1, 2, 0], 0, 18),
        ("18 yes 20 pass pass", [1, 0, 1, 0, 2], 1, 20),
        ("18 pass 24 yes pass", [1, 0, 2, 1, 2], 1, 24),
        ("pass 30 yes 33 pass", [1, 2, 0, 2, 0], 2, 33),
        ("264 yes pass pass", [1, 0, 1, 2], 0, 264),
    ],
)
def test_the_duels(words, seats, soloist, bid):
    game = tc.Game(SKAT, 1)
    for word, seat in zip(words.split(), seats, strict=True):
        game.play(word, seat=seat)
    assert (game.soloist, game.bids[soloist], game.phase) == (soloist, bid, tc.Phase.ANNOUNCING)


def test_there_are_63_bids_and_the_holder_may_only_keep_one():
    game = tc.Game(SKAT, 1)
    assert (len(game.legal_moves()), *map(str, game.legal_moves()[::62])) == (64, "18", "264")
    assert list(map(str, after(game, "18").legal_moves())) == ["yes", "pass"]
    assert refusal_of(game, "20") is tc.Reason.BID_EXPECTED
    assert after(tc.Game(SKAT, 1), "pass", "pass", "pass").scores == (0, 0, 0)


@pytest.mark.parametrize(
    ("bid", "from_hand", "after_picking_up"),
    [("23", 2, 2), ("24", 2, 1), ("36", 1, 1), ("48", 1, 0), ("60", 0, 0)],
)
def test_a_null_must_be_worth_the_bid(bid, from_hand, after_picking_up):
    for words, nulls in ((["hand"], from_hand), (["pick up", "7S", "8S"], after_picking_up)):
        legal = list(map(str, won_by_forehand("", "7S 8S", bid, *words).legal_moves()))
        assert legal[5:] == ["null", "null ouvert"][2 - nulls :]


def test_a_null_ends_at_the_declarers_first_trick_and_shows_no_more():
    game = finished(won_by_forehand("AD KD QD JD 10D 9D 8D 7D AH KH", "7S 8S", "18", "hand", "null"), -1)
    assert (len(game.tricks), game.scores, len(game.view(0).unseen)) == (1, (-70, 0, 0), 20)
    assert game.trick_rules.trumps == ()


@pytest.mark.parametrize("words", [["hand", "grand", "ouvert"], ["pick up", "7S", "JC", "null ouvert"]])
def test_the_skat_stays_hidden_beside_an_open_hand(words):
    game = won_by_forehand("JC", "7S 8S", "18", *words)
    skat = game.discards or tc.CardSet(game.stock)
    while not game.is_over:
        for seat in (None, 1, 2, *[0] * (words[0] == "hand")):
            assert skat <= game.view(seat).unseen
        if len(game.history) % 9 == 0:
            other = tc.Game.from_view(game.view(1), 1)
            assert conformance.given_to(other, 1) == conformance.given_to(game, 1)
        game.play(game.legal_moves()[0])


def test_solve_takes_a_whole_game():
    start = won_by_forehand("JC JS JH JD AH 10H KH AS 10S AC", "7S 8S", "18", "hand")
    assert tc.solve(after(start, "grand", "pass")).points == 120
