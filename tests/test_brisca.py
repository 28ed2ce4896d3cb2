import random

import model_games
import pytest
from conformance import play_beside_model, replay_of
from test_solver import assert_exact

import trickcore as tc
from trickcore import events

BRISCA, DECK = tc.Brisca(), tc.ITALIAN_DECK


def dealt(first, second, turn_up, *moves):
    """Seat 0 leads."""
    rest = DECK.cards - DECK.parse_hand(f"{first} {second} {turn_up}")
    game = tc.Game.from_deal(BRISCA, [first, second], [*rest[::-1], turn_up])
    for move in moves:
        game.play(move)
    return game


def keeps_the_swaps_together(deal, rng):
    """A seat keeps the 7 and the 2 of trumps, and swaps once it has both or the stock is nearly gone."""
    kept = {(deal.trump, 7), (deal.trump, 2)}
    if "swap" in deal.legal() and (
        kept <= {*deal.hands[deal.turn]} or deal.turn_up in kept or len(deal.stock) < 9
    ):
        return "swap"
    cards = [move for move in deal.legal() if move != "swap"]
    return rng.choice([card for card in cards if card not in kept] or cards)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_the_model_agrees_on_the_swaps(players):
    rules, spec = tc.Brisca(players=players), model_games.brisca(players)
    notes = [play_beside_model(rules, spec, seed, keeps_the_swaps_together).notes for seed in range(100)]
    assert set().union(*notes) == {"swap", *["two swaps in a turn"] * (players < 6)}


def test_both_swaps_in_one_turn_are_seen_by_all():
    game = dealt("7D 2D AS", "4S 5S 6S", "AD", "AS", "4S")
    mover, other = game.view(0), game.view(1)
    game.play("swap"), game.play("swap")
    ace, seven, two = map(DECK.parse, ("AD", "7D", "2D"))
    view = game.view(1)
    assert view.events[-2:] == (events.Swapped(0, seven, ace), events.Swapped(0, two, seven))
    assert (view.turn_up, game.stock[-1], view.known(0), view.turn) == (two, two, tc.CardSet([ace, seven]), 0)
    assert view.events[0].turn_up is ace
    assert view == other.after("swap").after("swap", shown={0: [two]})
    assert game.view(0) == mover.after("swap", [ace]).after("swap")
    for seed in range(50):
        assert replay_of(tc.Game.from_view(view, seed)).view(1) == view
    assert (game.undo(), game.undo(), game.view(1)) == (tc.Call("swap"), tc.Call("swap"), other)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (dealt("7D 2D AS", "4S 5S 6S", "AD"), "you cannot swap until your side has won a trick"),
        (dealt("3C 2D AS", "4S 5S 7D", "AD", "AS", "4S", "3C"), "until your side has won a trick"),
        (dealt("3C 2D AS", "4S 5S 7D", "AD", "AS", "4S"), "you do not hold 7 of coins"),
        (dealt("7D 3D AS", "4S 5S 6S", "2D", "AS", "4S"), "no card may be given for 2 of coins"),
    ],
    ids=range(4),
)
def test_an_impossible_swap_is_refused_with_its_reason(game, message):
    before = game.copy()
    with pytest.raises(tc.IllegalMove, match=message) as caught:
        game.play("swap")
    assert (game, caught.value.reason) == (before, tc.Reason.CANNOT_SWAP)


def test_there_is_no_swap_once_the_turn_up_is_drawn_or_with_a_card_that_was_seen_elsewhere():
    game = dealt("3C 2D AS", "4S 5S 7D", "AD", "AS", "4S")
    with pytest.raises(tc.IllegalMove, match="7 of coins has already been seen"):
        game.view(1).after("swap")
    while game.stock:
        game.play(game.legal_moves()[0])
    with pytest.raises(tc.IllegalMove, match="the turn-up has been drawn"):
        game.play("swap")


def test_the_solver_swaps_where_that_is_best():
    swaps = 0
    for seed in range(60):
        game, rng = tc.Game(BRISCA, seed), random.Random(seed)
        kept = [tc.Card.of(game.trump, rank) for rank in (2, 7)]
        while sum(game.hand_sizes) + game.stock_size > 9 - seed % 2:
            game.play(rng.choice([card for card in game.hand(game.turn) if card not in kept]))
        swaps += tc.solve(game).move == tc.Call("swap")
        assert_exact(game)
    assert swaps >= 5


def test_players_take_a_better_trump():
    game = dealt("7D 4C AS", "4S 5S 6S", "AD", "AS", "4S")
    reasons = {item.move: item.reason for item in tc.ai.advise(game.view(0), effort=0.1)}
    assert tc.ai.Heuristic()(game.view(0)) == tc.Call("swap")
    assert reasons[tc.Call("swap")] == "takes the turn-up, ace of coins, and leaves 7 of coins in its place"
    # Nobody else can take the ace, so Expert may wait.
    while game.turn_up is tc.Card("AD") and game.stock:
        game.play(tc.ai.Expert(effort=0.1)(game.view(game.turn)))
    assert game.history[-1] == tc.Call("swap") and tc.Card("AD") in game.hand(0)


def test_without_a_swap_it_is_briscola():
    for players in (2, 3, 4, 6):
        games = [tc.Game(rules(players=players), 1) for rules in (tc.Brisca, tc.Briscola)]
        for game in games:
            while game.turn is not None:
                game.play(game.legal_moves()[0])
        assert (games[0].tricks, games[0].result, games[0].scores) == (
            games[1].tricks,
            games[1].result,
            games[1].scores,
        )
