"""Reading a PBN file of boards with their whole auctions and play."""

from endplay.parsers import pbn as endplay_pbn
from workloads import timed

import trickcore as tc

BOARDS = 200


def test_reading(take_turns):
    games, player = [tc.Game(tc.Bridge(), seed) for seed in range(BOARDS)], tc.ai.Heuristic()
    for game in games:
        while not game.is_over:
            game.play(player(game.view(game.turn)))
    text = tc.pbn.dumps(games)
    take_turns(
        timed("pbn_board", BOARDS, tc.pbn.loads, text),
        timed("endplay_pbn_board", BOARDS, endplay_pbn.loads, text),
        lambda: {"a_budget_of_500_microseconds": 500_000},
        rounds=20,
    )
