"""Reading a PBN file of boards with their whole auctions and play."""

from endplay.parsers import pbn as endplay_pbn
from self_play import played_out
from workloads import timed

import trickcore as tc

BOARDS = 200


def test_reading(take_turns):
    text = tc.pbn.dumps(played_out(tc.Game(tc.Bridge(), seed), tc.ai.Heuristic()) for seed in range(BOARDS))
    take_turns(
        timed("pbn_board", BOARDS, tc.pbn.loads, text),
        timed("endplay_pbn_board", BOARDS, endplay_pbn.loads, text),
        lambda: {"a_budget_of_500_microseconds": 500_000},
        rounds=20,
    )
