"""Oh Hell. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import Literal, TypeAlias

from trickcore._plumbing.arguments import flag, one_of, whole
from trickcore.cards import FRENCH_DECK
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Stock, Trump
from trickcore.scoring import Formula, me, where
from trickcore.scoring._program import identity_of
from trickcore.stages import TrickBids
from trickcore.tricks import Follow, TrickRules

Scoring: TypeAlias = Literal["tricks", "exact"]

_SCORES: dict[Scoring, Formula] = {
    "tricks": me.tricks + 10 * (me.tricks == me.bid),
    "exact": where(me.tricks == me.bid, 10 + me.bid, 0),
}


@functools.cache
def _trick() -> TrickRules:
    return TrickRules(deck=FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=Follow.SUIT)


class OhHell(Preset, name="oh_hell"):
    """Oh Hell: each player bids a number of tricks, and tries to take exactly that many.

    :param players: 3 to 7, each alone.
    :param tricks: the cards in a hand, from 1 to ``52 // players``.
    :param hook: whether the dealer is barred from making the bids add up to the tricks.
    :param trumps: whether a card is turned up for trumps. With no card left, there are none.
    :param scoring: ``"tricks"`` scores each trick, and 10 for making the bid. ``"exact"`` scores 10 plus the
        bid for making it, and otherwise 0.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(
        self,
        *,
        players: int = 4,
        tricks: int = 7,
        hook: bool = True,
        trumps: bool = True,
        scoring: Scoring = "tricks",
    ) -> None:
        players = whole(players, "players", 3, 7, InvalidRules)
        tricks = whole(tricks, "tricks", 1, 52 // players, InvalidRules)
        super().__init__(
            name="oh_hell",
            players=players,
            hand_size=tricks,
            trick=_trick(),
            trump=Trump.TURN_UP if flag(trumps, "trumps") and players * tricks < 52 else None,
            stock=Stock.LEFT_OUT,
            stages=[TrickBids(dealer_may_not_even=flag(hook, "hook"))],
            points_per_trick=1,
            score=_SCORES[one_of(scoring, "scoring", tuple(_SCORES), InvalidRules)],
        )

    @property
    def tricks(self) -> int:
        """The number of tricks in a deal."""
        return self.hand_size

    @property
    def hook(self) -> bool:
        """Whether the dealer is barred from making the bids add up to the tricks."""
        return self.stages == (TrickBids(dealer_may_not_even=True),)

    @property
    def trumps(self) -> bool:
        """Whether a card is turned up for trumps."""
        return self.trump is not None

    @property
    def scoring(self) -> Scoring:
        """How a deal is scored."""
        return "tricks" if self._definition.program == identity_of(_SCORES["tricks"], "score") else "exact"
