"""One deal of Spades, with nil bids, declared from trickcore's parts."""

import trickcore as tc
from trickcore.scoring import me, side, where

TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=tc.Follow.SUIT)


def score(nil):
    extra = side.tricks - side.bid
    contract = where(extra >= 0, 10 * side.bid + extra - 100 * (extra >= 10), -10 * side.bid)
    nil_bonus = where(me.bid == 0, where(me.tricks == 0, nil, -nil), 0)
    return contract + side.sum(nil_bonus)


class Spades(tc.Preset, name="spades"):
    """Spades: two partnerships bid for tricks, and spades are always trumps.

    :param nil: what a bid of 0 wins or loses.
    """

    def __init__(self, *, nil: int = 100):
        super().__init__(
            name="spades",
            players=4,
            sides=2,
            hand_size=13,
            trick=TRICK,
            trump=tc.Suit.SPADES,
            points_per_trick=1,
            bans=[tc.Ban("spades", on="lead", until="spades")],
            stages=[tc.stages.TrickBids()],
            score=score(nil),
        )
        self.nil = nil


if __name__ == "__main__":
    game, player = tc.Game(Spades(), seed=7), tc.ai.Heuristic()
    while game.turn is not None:
        game.play(player(game.view(game.turn)))
    print(f"bids {game.bids}, tricks by side {game.result.points[:2]}, scores {game.scores[:2]}")
