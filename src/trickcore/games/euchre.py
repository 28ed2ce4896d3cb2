"""Euchre. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import cast

from trickcore._plumbing.arguments import flag
from trickcore.cards import FRENCH_DECK, Suit
from trickcore.declaring._roles import Seat
from trickcore.games._preset import Preset
from trickcore.rules import Trump
from trickcore.scoring import Formula, auction_round, is_taker, soloist, takers, turned_up, where
from trickcore.stages import Auction, Declare, Exchange, Offer
from trickcore.tricks import Follow, TrickRules

# By trump suit: its jack, and the other jack of that colour.
_BOWERS = {Suit.DIAMONDS: "JD JH", Suit.HEARTS: "JH JD", Suit.SPADES: "JS JC", Suit.CLUBS: "JC JS"}
_IS_FIRST_ROUND = auction_round == 1

# The turn-up's suit may be named only in the first round, and the others only in the second.
_SUITS = [
    Offer(
        FRENCH_DECK.name(suit),
        trump=suit,
        when=turned_up(suit) == _IS_FIRST_ROUND,
        aliases=["order up", "order it up", "pick it up", "assist"],
    )
    for suit in _BOWERS
]
_PICK_UP = Exchange(by=Seat.DEALER, takes="turn_up", counts=False, when=_IS_FIRST_ROUND)
_ALONE = Declare([Offer("alone", alone=True, aliases=["go alone", "going alone"])], may_pass=True)

_MARCH = where(soloist.said("alone"), Formula(4).labelled("lone march"), Formula(2).labelled("march"))
_MADE = where(takers.tricks == 5, _MARCH, Formula(1).labelled("contract made"))
_SCORE = where(takers.tricks >= 3, is_taker * _MADE, ~is_taker * Formula(2).labelled("euchre"))


@functools.cache
def _trick() -> TrickRules:
    deck = FRENCH_DECK.without("2 3 4 5 6 7 8")
    return TrickRules(deck=deck, order="A K Q J 10 9", follow=Follow.SUIT, trump_order=_BOWERS)


class Euchre(Preset, name="euchre"):
    """Euchre: the side that makes trumps needs three of the five tricks.

    :param stick_the_dealer: the dealer may not pass in the second round, so no deal is thrown in.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, stick_the_dealer: bool = True) -> None:
        auction = Auction(
            _SUITS,
            keeps_sides=True,
            first_bid_wins=True,
            rounds=2,
            all_pass="stuck" if flag(stick_the_dealer, "stick_the_dealer") else "redeal",
        )
        super().__init__(
            name="euchre",
            players=4,
            sides=2,
            hand_size=5,
            trick=_trick(),
            trump=Trump.PROPOSED,
            stages=[auction, _PICK_UP, _ALONE],
            points_per_trick=1,
            score=_SCORE,
        )

    @property
    def stick_the_dealer(self) -> bool:
        """The option of that name."""
        return cast(Auction, self.stages[0]).all_pass == "stuck"
