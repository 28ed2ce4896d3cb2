"""Rules for one deal, as a game with an auction of its own makes them; and Skat, which does."""

import random

import numpy as np
import pytest
import skat
from helpers import ROOT, run_python

import trickcore as tc

DECK = skat.DECK


def rules(**fields):
    return tc.Rules(**{"name": "one deal", "players": 4, "hand_size": 8, "trick": skat.WITH_TRUMPS, **fields})


def test_sides_by_seat_are_judged_by_value():
    alternating = rules(sides=(0, 1, 0, 1))
    assert (alternating, hash(alternating), repr(alternating)) == (
        rules(sides=2),
        hash(rules(sides=2)),
        repr(rules(sides=2)),
    )
    assert tc.observation_layout(alternating).version == 1
    assert rules(sides=range(4)) == rules() != rules(sides=(1, 0, 3, 2))
    uneven = rules(sides=np.array([1, 0, 1, 1]), leader=np.int64(2))
    assert uneven == rules(sides=[1, 0, 1, 1], leader=2)
    assert (uneven.sides, uneven.leader, tc.observation_layout(uneven).version) == (2, 2, 2)
    assert "sides=(1, 0, 1, 1)" in repr(uneven)


def test_the_leader_is_that_seat_whoever_deals_and_the_stock_counts_at_the_end():
    for dealer in range(3):
        game = tc.Game(skat.rules_for("grand", declarer=1, forehand=2), 1, dealer=dealer)
        assert (game.turn, [game.side(seat) for seat in range(3)]) == (2, [1, 0, 1])
        while game.turn is not None:
            assert game.view(1).points[1] == skat.WITH_TRUMPS.points(game.captured(1))
            game.play(game.legal_moves()[0])
        assert game.view(0).discards == tc.CardSet(game.stock)
        assert game.view(0).points[1] == skat.WITH_TRUMPS.points([*game.captured(1), *game.stock])


def test_the_arena_gives_each_player_a_whole_side():
    order = []

    def recorded(name):
        def play(view):
            order.extend([(name, view.seat)] * (len(view.hand) == 8))
            return view.legal_moves()[0]

        return play

    tc.arena(rules(sides=(0, 0, 1, 1)), recorded("a"), recorded("b"), deals=1, seed=1)
    assert [name for name, _ in order] == ["a", "a", "b", "b", "b", "b", "a", "a"]


@pytest.mark.parametrize("contract", [*skat.BASE_VALUES, "null"])
def test_skats_card_play_agrees_with_open_spiel(contract):
    pyspiel = pytest.importorskip("pyspiel")
    theirs = pyspiel.load_game("skat")
    cards = [DECK.parse(rank + suit) for suit in "DHSC" for rank in ("7", "8", "9", "Q", "K", "10", "A", "J")]
    for seed in range(200):
        rng, state = random.Random(seed), theirs.new_initial_state()
        order, declarer = rng.sample(range(32), 32), seed % 3
        # It deals three each, the skat, four each and three each.
        holders = [*sorted([0, 1, 2] * 3), declarer, declarer, *sorted([0, 1, 2] * 4), *sorted([0, 1, 2] * 3)]
        hands = [
            [card for card, holder in zip(order, holders, strict=True) if holder == seat] for seat in range(3)
        ]
        discards = [hands[declarer].pop(rng.randrange(10)) for _ in range(2)]
        declaration = 33 + [*skat.BASE_VALUES, "null"].index(contract)
        for action in (*order, *[32] * declarer, declaration, *discards):
            state.apply_action_with_legality_check(action)

        hands = [[cards[card] for card in hand] for hand in (*hands, discards)]
        game = tc.Game.from_deal(skat.rules_for(contract, declarer, 0), hands[:3], hands[3])
        while not state.is_terminal():
            assert (game.turn, set(game.legal_moves())) == (
                state.current_player(),
                {cards[a] for a in state.legal_actions()},
            )
            game.play(rng.choice(game.legal_moves()))
            state.apply_action_with_legality_check(cards.index(game.history[-1]))
        if contract == "null":  # OpenSpiel stops at the declarer's first trick
            assert (state.returns()[declarer] < 0) == any(trick.winner == declarer for trick in game.tricks)
        else:
            assert state.returns()[declarer] == pytest.approx((game.result.points[declarer] - 60) / 120)
            assert (declarer in game.result.winners) == (game.result.points[declarer] > 60)


@pytest.mark.parametrize(
    ("contract", "bid", "cards", "points", "tricks", "score"),
    [
        ("hearts", 18, "JC JS JD AH", 61, 5, 30),
        ("hearts", 18, "JC JS JD AH", 60, 5, -60),
        ("clubs", 18, "JD", 90, 8, 60),
        ("diamonds", 18, "JC JS JH JD AD 10D", 120, 10, 81),
        ("grand", 48, "JS", 30, 2, -144),
        ("spades", 30, "JC", 80, 7, -66),
        ("null", 23, "", 0, 0, 23),
        ("null", 23, "", 0, 1, -46),
    ],
)
def test_skats_game_values(contract, bid, cards, points, tricks, score):
    assert skat.score_of(contract, bid, DECK.parse_hand(cards), points, tricks) == score


@pytest.mark.parametrize(
    ("limits", "won"),
    [
        ((0, 0, 0), None),
        ((22, 0, 0), (0, 18)),
        ((22, 22, 20), (0, 22)),
        ((22, 24, 0), (1, 23)),
        ((0, 18, 48), (2, 20)),
    ],
)
def test_skats_auction(limits, won):
    assert skat.auction(limits, forehand=0) == won


def test_the_example_plays_with_the_solver_and_expert():
    text = run_python(ROOT / "examples" / "skat.py", "--seed", 1, "--deals", 3, "--effort", 0.01).stdout
    assert all(part in text for part in ("wins the auction", "With every card open", "and scores", "Totals:"))
