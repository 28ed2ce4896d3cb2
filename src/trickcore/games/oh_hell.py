"""Oh Hell. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore._plumbing.arguments import whole
from trickcore.cards import FRENCH_DECK
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Stock, Trump
from trickcore.scoring import me
from trickcore.stages import TrickBids
from trickcore.tricks import Follow, TrickRules

_SCORE = me.tricks + 10 * (me.tricks == me.bid)


@functools.cache
def _trick() -> TrickRules:
    return TrickRules(deck=FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=Follow.SUIT)


class OhHell(Preset, name="oh_hell"):
    """Oh Hell: each player bids a number of tricks, and tries to take exactly that many.

    :param players: 3 to 7, each alone.
    :param tricks: the cards in a hand, from 1 to ``51 // players``.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, players: int = 4, tricks: int = 7) -> None:
        players = whole(players, "players", 3, 7, InvalidRules)
        super().__init__(
            name="oh_hell",
            players=players,
            hand_size=whole(tricks, "tricks", 1, 51 // players, InvalidRules),
            trick=_trick(),
            trump=Trump.TURN_UP,
            stock=Stock.LEFT_OUT,
            stages=[TrickBids(dealer_may_not_even=True)],
            points_per_trick=1,
            score=_SCORE,
        )

    @property
    def tricks(self) -> int:
        """The number of tricks in a deal."""
        return self.hand_size
