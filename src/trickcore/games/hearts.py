"""Hearts. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import Literal, TypeAlias

from trickcore._plumbing.arguments import one_of
from trickcore.cards import FRENCH_DECK, Suit
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Ban
from trickcore.scoring import highest, me, where
from trickcore.stages import PassCards
from trickcore.tricks import Follow, TrickRules

Passing: TypeAlias = Literal["rotate", "left", "right", "across", "none"]

# How many seats on the cards go, when the dealer is 0, 1, 2 and 3.
_PASSES: dict[Passing, tuple[PassCards, ...]] = {
    "rotate": (PassCards(3, (3, 2, 0, 1)),),
    "left": (PassCards(3, (1, 1, 1, 1)),),
    "right": (PassCards(3, (3, 3, 3, 3)),),
    "across": (PassCards(3, (2, 2, 2, 2)),),
    "none": (),
}
_BANS = (Ban("hearts QS", on="first trick"), Ban("hearts", on="lead", until="hearts QS"))
# A seat that takes all 26 has shot the moon: it scores 0, and the others 26.
_SCORE = where(highest(me.points) == 26, 26 - me.points, me.points)


@functools.cache
def _trick() -> TrickRules:
    return TrickRules(
        deck=FRENCH_DECK,
        order="A K Q J 10 9 8 7 6 5 4 3 2",
        follow=Follow.SUIT,
        points={**dict.fromkeys(FRENCH_DECK.cards.of(Suit.HEARTS), 1), FRENCH_DECK.parse("QS"): 13},
    )


class Hearts(Preset, name="hearts"):
    """Hearts: four players each avoid the hearts and the queen of spades.

    :param passing: where each seat's three cards go: ``"left"``, ``"right"``, ``"across"`` or ``"none"``.
        ``"rotate"`` takes those in turn as the deal passes on.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, passing: Passing = "rotate") -> None:
        super().__init__(
            name="hearts",
            players=4,
            hand_size=13,
            trick=_trick(),
            stages=_PASSES[one_of(passing, "passing", tuple(_PASSES), InvalidRules)],
            opening_card="2C",
            bans=_BANS,
            score=_SCORE,
            lowest_wins=True,
        )

    @property
    def passing(self) -> Passing:
        """Where the passed cards go."""
        return next(name for name, stages in _PASSES.items() if stages == self.stages)
