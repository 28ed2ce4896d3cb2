import random

import model_games
import pytest
from conformance import play_beside_model, replay_of
from test_solver import assert_exact

import trickcore as tc
from trickcore import events

TWO, DECK = tc.Tressette(players=2), tc.ITALIAN_DECK


def dealt(first, second, top=""):
    """For two. Seat 0 leads, and `top` is the top of the stock."""
    used = DECK.parse_hand(f"{first} {second} {top}")
    return tc.Game.from_deal(TWO, [first, second], [*top.split(), *DECK.cards - used])


def declares_all(deal, rng):
    words = [move for move in deal.legal() if isinstance(move, str)]
    return rng.choice(words or deal.legal())


@pytest.mark.parametrize("players", [2, 4])
def test_the_model_agrees_on_every_accuso(players):
    rules, spec = tc.Tressette(players=players), model_games.tressette(players)
    wanted, met = {meld.word for meld in spec.melds}, set()
    for seed in range(3000):
        met |= play_beside_model(rules, spec, seed, declares_all).notes
        if wanted <= met:
            break
    assert "four aces" in wanted <= met


def test_one_card_may_serve_twice_and_the_score_drops_the_odd_thirds():
    game = dealt("AD AC AS 2D 3D 2C 2S 2B 4B 5B", "4D 5D 6D 4C 5C 6C 4S 5S 6S AB")
    words = ["napoletana of coins", "three aces without batons", "four 2s"]
    assert list(map(str, game.legal_moves()[10:])) == words
    for word in words:
        game.play(word)
    assert game.view(1).events[-2] == events.Melded(0, tc.Call(words[1]), DECK.parse_hand("AD AC AS"))
    assert (game.turn, game.points, len(game.legal_moves())) == (0, (0, 0), 10)
    while game.turn is not None:
        game.play(game.legal_moves()[0])
    assert sum(game.result.points) == 35
    assert game.scores == (game.result.points[0] // 3 + 10, game.result.points[1] // 3)


@pytest.mark.parametrize(
    ("earlier", "move", "message"),
    [
        ([], "four aces", "four aces: you do not hold the cards for it"),
        ([], "three 2s without cups", "three 2s without cups: you hold a card that it leaves out"),
        (["four 2s"], "four 2s", "four 2s: you have already declared those cards"),
        (["3D", "4D"], "four 2s", "four 2s only before your first card"),
    ],
)
def test_an_impossible_accuso_is_refused_with_its_reason(earlier, move, message):
    game = dealt("AD AC AS 2D 3D 2C 2S 2B 4B 5B", "4D 5D 6D 4C 5C 6C 4S 5S 6S AB")
    for each in earlier:
        game.play(each)
    before = game.copy()
    with pytest.raises(tc.IllegalMove, match=message) as caught:
        game.play(move)
    assert (game, caught.value.reason) == (before, tc.Reason.CANNOT_MELD)


def test_three_aces_rule_out_the_fourth():
    game = dealt("AD AC AS 2D 3D 2C 2S 2B 4B 5B", "4D 5D 6D 4C 5C 6C 4S 5S 6S 7S")
    view = game.view(1).after("three aces without batons")
    assert all(tc.Card("AB") in tc.Game.from_view(view, seed).stock for seed in range(100))
    with pytest.raises(tc.IllegalMove, match="revoke"):
        view.after("AB")


def test_a_void_does_not_bind_a_card_that_is_drawn_later():
    game = dealt("3D 2D AD 4D 5D 4C 5C 6C 7C JC", "4S 5S 6S 7S JS 4B 5B 6B 7B JB", top="KS KD")
    game.play("3D")
    first, second = game.view(0), game.view(1)
    game.play("4S")
    view = game.view(0)
    assert view.events[-2:] == (events.Drew(0, DECK.parse("KS")), events.Drew(1, DECK.parse("KD")))
    assert view == first.after("4S", ["KS"], shown={1: ["KD"]}) == first.after("4S", shown={None: "KS KD"})
    assert game.view(1) == second.after("4S", ["KD"], shown={0: ["KS"], 1: ["KD"]})
    with pytest.raises(tc.IllegalMove, match="turns up 2 cards of the stock"):
        first.after("4S", ["KS"])
    for seed in range(100):
        sample = tc.Game.from_view(view, seed)
        assert sample.hand(1).of(tc.Suit.COINS) == DECK.parse_hand("KD")
        assert replay_of(sample).view(0) == view
    view = view.after("2D")
    assert view.after("KD", ["3S"], shown={1: ["2S"]}).tricks[-1].winner == 0
    with pytest.raises(tc.IllegalMove, match="no deal allows 5 of swords"):
        view.after("5S", ["3S"], shown={1: ["2S"]})


def test_the_solver_draws_and_follows_suit():
    """Tressette's hands are too long for brute force while there is a stock, so this has shorter ones."""
    trick = tc.TrickRules(
        deck=DECK.without("4 5 6 7 J N, batons"),
        order="3 2 A K",
        follow=tc.Follow.SUIT,
        points={"A": 3, "K": 1},
    )
    rules = tc.Rules(name="short", players=2, hand_size=4, trick=trick, stock=tc.Stock.SHOWN, last_trick=3)
    for seed in range(12):
        game = tc.Game(rules, seed)
        for _ in range(seed % 3):
            game.play(random.Random(seed).choice(game.legal_moves()))
        assert_exact(game)


def test_its_options():
    assert tc.Tressette(accusi=False).moves == tuple(DECK)
    for options in ({"players": 3}, {"players": 6}):
        with pytest.raises(tc.InvalidRules, match="players must be"):
            tc.Tressette(**options)
