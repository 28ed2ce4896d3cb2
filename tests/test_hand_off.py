"""Rules for one deal, as a game with an auction of its own makes them; and Solo Whist, which does."""

import hand_off
import numpy as np

import trickcore as tc

TRICK = tc.Skat().trick


def rules(**fields):
    return tc.Rules(**{"name": "one deal", "players": 4, "hand_size": 8, "trick": TRICK, **fields})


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
        game = tc.Game(
            rules(players=3, hand_size=10, sides=(1, 0, 1), leader=2, stock_side=0), 1, dealer=dealer
        )
        assert (game.turn, [game.side(seat) for seat in range(3)]) == (2, [1, 0, 1])
        while game.turn is not None:
            assert game.view(1).points[1] == TRICK.points(game.captured(1))
            game.play(game.legal_moves()[0])
        assert game.view(0).discards == tc.CardSet(game.stock)
        assert game.view(0).points[1] == TRICK.points([*game.captured(1), *game.stock])


def test_the_arena_gives_each_player_a_whole_side():
    order = []

    def recorded(name):
        def play(view):
            order.extend([(name, view.seat)] * (len(view.hand) == 8))
            return view.legal_moves()[0]

        return play

    tc.arena(rules(sides=(0, 0, 1, 1)), recorded("a"), recorded("b"), deals=1, seed=1)
    assert [name for name, _ in order] == ["a", "a", "b", "b", "b", "b", "a", "a"]


def test_the_example_pays_each_contract_by_its_tricks():
    met = set()
    for game in filter(None, (hand_off.play_deal(seed, tc.ai.Heuristic()) for seed in range(60))):
        bidders = [seat for seat in range(4) if game.side(seat) == 0]
        needed, stake = {1: (5, 3), 2: (8, 1)}[len(bidders)]
        sign = 1 if game.points[bidders[0]] >= needed else -1
        assert game.scores == tuple(sign * (stake if seat in bidders else -1) for seat in range(4))
        met.add(sign * stake)
    assert met == {-3, -1, 1, 3}
