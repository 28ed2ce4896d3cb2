"""Briscola Chiamata. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import Literal

from trickcore._plumbing.arguments import one_of
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.games.briscola import Briscola
from trickcore.scoring import is_soloist, is_taker, soloist, takers, where
from trickcore.stages import Auction, CallCard, Offer

_RANKS = ("ace", "3", "king", "knight", "knave", "7", "6", "5", "4", "2")

_SIGN = where(takers.points >= soloist.bid, 1, -1)
_IS_CAPPOTTO = (takers.points == 120) | (takers.points == 0)
_SHARE = where(is_soloist, where(takers.size == 1, 4, 2), where(is_taker, 1, -1))
_SCORE = _SHARE * _SIGN * where(_IS_CAPPOTTO, 2, 1)


@functools.cache
def _auction(kind: str) -> Auction:
    if kind == "points":
        return Auction([Offer(str(target), target) for target in range(61, 121)])
    deck = Briscola().deck
    cards = {rank: deck.cards - deck.without(rank).cards for rank in _RANKS}
    ranks = [Offer(rank, 61, calls=cards[rank]) for rank in _RANKS]
    raised = [
        Offer(str(target), target, needs="2", calls=cards["2"], aliases=[f"2 a {target}", f"2 at {target}"])
        for target in range(62, 121)
    ]
    return Auction(ranks + raised)


class Chiamata(Preset, name="chiamata"):
    """Briscola Chiamata: five players bid to call a card, whose holder is the caller's secret partner.

    :param auction: with ``"ranks"`` the bids run down from the ace to the 2, and then raise the target from
        62. With ``"points"`` they are targets from 61, and the caller names any card.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, auction: Literal["ranks", "points"] = "ranks") -> None:
        super().__init__(
            name="chiamata",
            players=5,
            hand_size=8,
            trick=Briscola().trick,
            stages=[
                _auction(one_of(auction, "auction", ("ranks", "points"), InvalidRules)),
                CallCard(names_trump=True),
            ],
            score=_SCORE,
        )

    @property
    def auction(self) -> Literal["ranks", "points"]:
        """What the bids name."""
        return "ranks" if self.stages[0] == _auction("ranks") else "points"
