"""Spades. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore.cards import FRENCH_DECK, Suit
from trickcore.games._preset import Preset
from trickcore.rules import Ban, Carry
from trickcore.scoring import Formula, me, side, where
from trickcore.stages import TrickBids
from trickcore.tricks import Follow, TrickRules

_OVER = side.tricks - side.bid
_NEW_BAGS = where(_OVER >= 0, _OVER, 0)
_BAGS = me.carry + _NEW_BAGS
_CONTRACT = where(
    _OVER >= 0, (10 * side.bid).labelled("contract made"), (-10 * side.bid).labelled("contract failed")
)
_NIL = where(me.tricks == 0, Formula(100).labelled("nil made"), Formula(-100).labelled("nil failed"))
_SCORE = (
    _CONTRACT
    + _NEW_BAGS.labelled("overtricks")
    + side.sum(where(me.bid == 0, _NIL, 0))
    - (_BAGS // 10 * 100).labelled("ten bags")
)


@functools.cache
def _trick() -> TrickRules:
    return TrickRules(deck=FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=Follow.SUIT)


class Spades(Preset, name="spades"):
    """Spades: two partnerships bid for tricks, and spades are always trumps. The carry is a side's bags."""

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self) -> None:
        super().__init__(
            name="spades",
            players=4,
            sides=2,
            hand_size=13,
            trick=_trick(),
            trump=Suit.SPADES,
            stages=[TrickBids(side_may_not_exceed=True)],
            bans=[Ban("spades", on="lead", until="spades")],
            points_per_trick=1,
            score=_SCORE,
            carry=Carry(_BAGS % 10, most=9, shared_by="side", label="bags"),
        )
