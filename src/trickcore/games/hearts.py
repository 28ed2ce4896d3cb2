"""Hearts. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import Literal, TypeAlias

from trickcore._plumbing.arguments import flag, one_of
from trickcore.cards import FRENCH_DECK, CardSet, Suit
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Ban
from trickcore.scoring import Formula, highest, me, where
from trickcore.scoring._program import identity_of
from trickcore.stages import PassCards
from trickcore.tricks import Follow, TrickRules

Passing: TypeAlias = Literal["rotate", "left", "right", "across", "none"]
Moon: TypeAlias = Literal["others", "self"]

# How many seats on the cards go, when the dealer is 0, 1, 2 and 3.
_PASSES: dict[Passing, tuple[PassCards, ...]] = {
    "rotate": (PassCards(3, (3, 2, 0, 1)),),
    "left": (PassCards(3, (1, 1, 1, 1)),),
    "right": (PassCards(3, (3, 3, 3, 3)),),
    "across": (PassCards(3, (2, 2, 2, 2)),),
    "none": (),
}
_CLEAN_FIRST_TRICK = Ban("hearts QS", on="first trick")
_BREAKING = Ban("hearts", on="lead", until="hearts QS")
_JACK = FRENCH_DECK.parse("JD")


@functools.cache
def _score(has_jack: bool, moon: Moon) -> Formula:
    """A seat that takes all 26 penalty points has shot the moon. The jack stands apart from that."""
    bonus = 10 * me.took(CardSet([_JACK]))
    penalty = me.points + bonus if has_jack else me.points
    score = where(highest(penalty) == 26, 26 - penalty if moon == "others" else -penalty, penalty)
    return score - bonus if has_jack else score


@functools.cache
def _trick(has_jack: bool) -> TrickRules:
    points = {**dict.fromkeys(FRENCH_DECK.cards.of(Suit.HEARTS), 1), FRENCH_DECK.parse("QS"): 13}
    return TrickRules(
        deck=FRENCH_DECK,
        order="A K Q J 10 9 8 7 6 5 4 3 2",
        follow=Follow.SUIT,
        points={**points, _JACK: -10} if has_jack else points,
    )


class Hearts(Preset, name="hearts"):
    """Hearts: four players each avoid the hearts and the queen of spades.

    :param passing: where each seat's three cards go: ``"left"``, ``"right"``, ``"across"`` or ``"none"``.
        ``"rotate"`` takes those in turn as the deal passes on.
    :param jack_of_diamonds: whether that card is worth -10.
    :param clean_first_trick: whether hearts and the queen of spades are kept out of the first trick.
    :param moon: a seat that takes all 26 points gives them to the ``"others"``, or with ``"self"`` scores
        -26.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(
        self,
        *,
        passing: Passing = "rotate",
        jack_of_diamonds: bool = False,
        clean_first_trick: bool = True,
        moon: Moon = "others",
    ) -> None:
        has_jack = flag(jack_of_diamonds, "jack_of_diamonds")
        super().__init__(
            name="hearts",
            players=4,
            hand_size=13,
            trick=_trick(has_jack),
            stages=_PASSES[one_of(passing, "passing", tuple(_PASSES), InvalidRules)],
            opening_card="2C",
            bans=[_CLEAN_FIRST_TRICK, _BREAKING]
            if flag(clean_first_trick, "clean_first_trick")
            else [_BREAKING],
            score=_score(has_jack, one_of(moon, "moon", ("others", "self"), InvalidRules)),
            lowest_wins=True,
        )

    @property
    def passing(self) -> Passing:
        """Where the passed cards go."""
        return next(name for name, stages in _PASSES.items() if stages == self.stages)

    @property
    def jack_of_diamonds(self) -> bool:
        """Whether that card is worth -10."""
        return self.trick.points([_JACK]) != 0

    @property
    def clean_first_trick(self) -> bool:
        """Whether points are kept out of the first trick."""
        return len(self.bans) == 2

    @property
    def moon(self) -> Moon:
        """Whose score a moon changes."""
        for_others = identity_of(_score(self.jack_of_diamonds, "others"), "score")
        return "others" if self._definition.program == for_others else "self"
