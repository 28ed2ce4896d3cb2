"""Schnapsen: marriages, closing the stock, the duty that then begins, and how a deal ends."""

import collections
import itertools

import conformance
import pytest
from helpers import (
    LATER_RULE_SETS,
    after,
    brute_force,
    finished_by_heuristic,
    given_cards,
    heuristic_positions,
    refusal_of,
    replays_of,
)

import trickcore as tc

SCHNAPSEN = tc.Schnapsen()
DECK = SCHNAPSEN.deck


def dealt(first, second="", turn_up="QH"):
    """Hearts are trumps, and seat 0 leads."""
    return given_cards(SCHNAPSEN, [first, second], turn_up)


def words(game):
    return [str(move) for move in game.legal_moves() if not isinstance(move, tc.Card)]


def refusal_text(game, move):
    with pytest.raises(tc.IllegalMove) as caught:
        game.play(move)
    return str(caught.value)


def test_another_engines_games_replay():
    for game, scores in replays_of("Schnapsen"):
        assert game.scores == scores


def test_every_ending_agrees_with_the_model():
    def choose(deal, rng):
        """A closing comes late and seldom, so that many deals go without."""
        said = [move for move in deal.legal() if isinstance(move, str) and move != "close"]
        if "close" in deal.legal() and rng.random() < 0.12:
            return "close"
        if any(word.startswith("marriage") for word in said) and not deal.tricks:
            deal.notes.add("marriage before the first trick")
        return rng.choice(said or [move for move in deal.legal() if move != "close"])

    wanted = {f"{row} for {score}" for row in ("66", "closer wins") for score in (1, 2, 3)}
    wanted |= {"last trick for 1", "closer fails for 2", "closer fails for 3"}
    wanted |= {"marriage before the first trick", "ended by a meld", "swap", "had to win"}
    met = collections.Counter()
    for seed in range(3000):
        met.update(conformance.play_beside_model(*LATER_RULE_SETS["schnapsen"], seed, choose).notes)
        if wanted <= met.keys():
            break
    assert wanted <= met.keys()


def test_a_marriage_shows_its_cards_and_binds_the_lead():
    game = after(dealt("KS QS KC QC AD"), "marriage of spades")
    assert game.legal_moves() == tuple(DECK.parse_hand("QS KS"))
    assert game.view(1).known(0) == DECK.parse_hand("QS KS")


def test_a_marriage_in_trumps_wins_before_its_card_is_led():
    game = after(
        dealt("AS 10S KH QH JC", "KS QS JS JD QD", "JH"), "AS", "KS", "10S", "QS", "marriage of hearts"
    )
    assert (game.is_over, game.points, game.scores) == (True, (28, 0), (3, 0))
    assert game.view(0).score_sheet() == (("game", 1), ("schneider", 1), ("schwarz", 1))
    assert "You: 28, melds 40" in game.view(0).prompt()


def test_only_a_leader_may_swap_close_or_declare():
    game = dealt("JH KS QS AD 10D", "KC QC AC 10C JC")
    assert words(game) == ["marriage of spades", "swap", "close"]
    assert words(after(game, "swap")) == ["marriage of spades", "close"]
    assert game.turn_up is DECK.parse("JH")
    assert words(after(game, "AD")) == []
    assert refusal_text(game, "marriage of clubs").endswith("only when it is your lead")
    assert refusal_of(game, "close") is tc.Reason.CANNOT_CLOSE


def test_after_a_closing_nobody_draws_or_swaps_and_the_second_card_must_win():
    game = after(dealt("JH KS QC AD 10D", "AS JS 10H JC KC"), "close")
    assert (game.closed_by, game.trick_rules.follow) == (0, tc.Follow.WIN)
    assert refusal_text(game, "swap") == "you cannot swap: the stock is closed"
    assert refusal_text(game, "close") == "the stock is already closed"
    assert after(game.copy(), "KS").legal_moves() == (DECK.parse("AS"),)
    assert refusal_of(after(game.copy(), "KS"), "JS") is tc.Reason.MUST_WIN
    assert after(game.copy(), "AD").legal_moves() == (DECK.parse("10H"),)
    assert (after(game, "KS", "AS").hand_sizes, game.stock_size) == ((4, 4), 10)


def test_after_a_closing_a_void_binds_the_hand_and_not_the_stock():
    view = after(dealt("AD JS QS KC AC", "AS 10S KS JC QC"), "close", "AD", "JC").view(0)
    samples = [tc.Game.from_view(view, seed) for seed in range(200)]
    held = {card.suit for sample in samples for card in sample.hand(1)}
    assert held == {tc.Suit.SPADES, tc.Suit.CLUBS}
    assert all(DECK.parse_hand("10D KD AH JH") <= tc.CardSet(sample.stock) for sample in samples)


def test_a_discard_while_the_stock_is_open_shows_no_void():
    view = after(dealt("AD JS QS KC AC", "AS 10S KS JC QC"), "AD", "JC", "close").view(0)
    held = {card.suit for seed in range(50) for card in tc.Game.from_view(view, seed).hand(1)}
    assert held == set(list(tc.Suit)[:4])


def test_solve_takes_a_whole_deal():
    game = tc.Game(SCHNAPSEN, 2)
    best = tc.solve(game)
    while not game.is_over:
        game.play(tc.solve(game).move if game.turn == 0 else game.legal_moves()[0])
    assert game.points[0] >= best.points > 0


@pytest.mark.parametrize("seed", range(4))
def test_solve_agrees_with_brute_force_while_the_stock_may_be_closed(seed):
    game = next(
        game
        for number in itertools.count(100 * seed)
        for game in heuristic_positions(SCHNAPSEN, number)
        if len(game.tricks) == 4 and game.closed_by is None
    )
    totals = {move: brute_force(after(game.copy(), move), game.turn) for move in game.legal_moves()}
    assert tc.solve_moves(game) == totals


def test_a_match_is_played_to_seven():
    match = finished_by_heuristic(tc.Match(SCHNAPSEN, target=7, seed=1))
    assert min(match.scores) < 7 <= max(match.scores) <= 9


@pytest.mark.parametrize("check", conformance.CHECKS[::3])
def test_sixty_six_is_a_few_lines_away(check):
    trick = SCHNAPSEN.trick
    rules = SCHNAPSEN.replace(
        name="sixty-six",
        trick=tc.TrickRules(
            deck=tc.FRENCH_DECK.without("2 3 4 5 6 7 8"),
            order="A 10 K Q J 9",
            points={card: trick.points([card]) for card in trick.deck},
        ),
        hand_size=6,
        swaps=[tc.Swap("9", "A 10 K Q J", on="lead")],
        last_trick=10,
    )
    check(rules, 1)


def test_ranks_before_one_suits_name_are_ambiguous():
    with pytest.raises(tc.InvalidRules, match="'K Q of hearts' is ambiguous"):
        SCHNAPSEN.replace(melds=[tc.Meld("pair", 20, "K Q of hearts")])
    assert len(SCHNAPSEN.replace(melds=[tc.Meld("five", 20, "K, Q of hearts")], swaps=[]).melds[0].cards) == 5
