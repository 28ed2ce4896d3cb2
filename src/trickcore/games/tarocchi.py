"""Tarocchi for three. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import Literal, cast

from trickcore._plumbing.arguments import flag, one_of, whole
from trickcore.cards import TAROT_DECK, Card, CardSet, Suit
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Fool, Seat
from trickcore.stages import Auction, Exchange, Offer
from trickcore.tricks import Follow, TrickRules

_LONG_SUITS = "K Q N J 10 9 8 7 6 5 4 3 2 A"
_ROUND_SUITS = "K Q N J A 2 3 4 5 6 7 8 9 10"
_TRUMPS = TAROT_DECK.cards.of(Suit.TRUMPS)  # indexed by number, with the Fool as 0
_KINGS = TAROT_DECK.cards - TAROT_DECK.without("K").cards
# By the way of counting: the default target, and what the whole deck is worth.
_COUNTS = {"cards": (61, 130), "threes": (40, 78)}


@functools.cache
def _trick(angel_high: bool) -> TrickRules:
    numbers = [20, 21] if angel_high else [21, 20]
    points: dict[Card | str, int] = dict.fromkeys(_TRUMPS, 1)
    points |= dict.fromkeys(map(str, range(1, 11)), 1)
    points |= {"J": 2, "N": 3, "Q": 4, "K": 5, _TRUMPS[0]: 5, _TRUMPS[20]: 5, _TRUMPS[21]: 5}
    return TrickRules(
        deck=TAROT_DECK,
        order={
            Suit.COINS: _ROUND_SUITS,
            Suit.CUPS: _ROUND_SUITS,
            Suit.SWORDS: _LONG_SUITS,
            Suit.BATONS: _LONG_SUITS,
        },
        follow=Follow.SUIT_OR_TRUMP,
        points=points,
        trumps=[_TRUMPS[number] for number in [*numbers, *range(19, 0, -1)]],
    )


class Tarocchi(Preset, name="tarocchi"):
    """Tarocchi: a soloist against two allies.

    :param target: what the soloist needs; by default 61, or 40 when counting in threes. The cards are
        worth 130, so 66 asks for a strict majority.
    :param counting: ``"cards"``, or the tournament count ``"threes"``, in which the deck is worth 78.
    :param all_pass: after three passes, ``"redeal"`` throws the deal in, and ``"dealer"`` makes the dealer
        the soloist.
    :param high_trumps_from: the lowest trump that may not be discarded, from 2 to 21.
    :param angel_high: whether trump 20 beats trump 21, as in Piedmont.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(
        self,
        *,
        target: int | None = None,
        counting: Literal["cards", "threes"] = "cards",
        all_pass: Literal["redeal", "dealer"] = "redeal",
        high_trumps_from: int = 20,
        angel_high: bool = False,
    ) -> None:
        usual_target, whole_deck = _COUNTS[one_of(counting, "counting", tuple(_COUNTS), InvalidRules)]
        high_trumps_from = whole(high_trumps_from, "high_trumps_from", 2, 21, InvalidRules)
        one_of(all_pass, "all_pass", ("redeal", "dealer"), InvalidRules)
        target = usual_target if target is None else whole(target, "target", 1, whole_deck, InvalidRules)
        super().__init__(
            name="tarocchi",
            players=3,
            hand_size=25,
            trick=_trick(flag(angel_high, "angel_high")),
            stages=[
                Auction([Offer("play", target)], first=Seat.DEALER, once=True, all_pass=all_pass),
                Exchange(never=_KINGS | _TRUMPS[:1] | _TRUMPS[high_trumps_from:]),
            ],
            leader=Seat.BEFORE_DEALER,
            fool=Fool.PIP,
            counting=counting,
        )

    @property
    def target(self) -> int:
        """What the soloist needs."""
        return cast(Auction, self.stages[0]).offers[0].value

    @property
    def all_pass(self) -> Literal["redeal", "dealer"]:
        """What follows three passes."""
        return "dealer" if cast(Auction, self.stages[0]).all_pass == "dealer" else "redeal"

    @property
    def high_trumps_from(self) -> int:
        """The lowest trump that may not be discarded."""
        return cast(CardSet, cast(Exchange, self.stages[1]).never).of(Suit.TRUMPS)[1].rank

    @property
    def angel_high(self) -> bool:
        """Whether trump 20 beats trump 21."""
        return self.trick.trumps[0].rank == 20
