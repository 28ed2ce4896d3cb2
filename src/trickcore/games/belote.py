"""Belote. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore.cards import FRENCH_DECK, Suit
from trickcore.declaring._roles import Seat
from trickcore.games._preset import Preset
from trickcore.rules import Carry, Meld, Trump
from trickcore.scoring import Formula, auction_round, is_taker, me, side, table, takers, turned_up, where
from trickcore.stages import Auction, DealMore, Offer
from trickcore.tricks import Follow, TrickRules

# The turn-up's suit may be named only in the first round, and the others only in the second.
_SUITS = [
    Offer(
        FRENCH_DECK.name(suit),
        trump=suit,
        when=turned_up(suit) == (auction_round == 1),
        aliases=["take", "prends", "je prends"],
    )
    for suit in (Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, Suit.CLUBS)
]
_AUCTION = Auction(_SUITS, keeps_sides=True, first_bid_wins=True, rounds=2)

_CAPOT = (90 * (side.tricks == 8)).labelled("capot")
_BELOTE = side.melds.labelled("belote")
_TOTAL = side.points.labelled("card points") + _BELOTE + _CAPOT
# How far the takers are ahead. Both seats of a side add its total, so this is doubled.
_LEAD = table.sum(where(is_taker, _TOTAL, -_TOTAL))
_WINNINGS = me.carry.labelled("held over")
_IF_MADE = _TOTAL + is_taker * _WINNINGS
_IF_FAILED = _BELOTE + ~is_taker * (Formula(162).labelled("contract defeated") + _CAPOT + _WINNINGS)
_SCORE = where(_LEAD > 0, _IF_MADE, where(_LEAD < 0, _IF_FAILED, ~is_taker * _TOTAL))

_MOST_HELD = 30_000
_HELD = where(_LEAD == 0, me.carry + takers.points + takers.melds, 0)
_CARRY = Carry(
    where(_HELD > _MOST_HELD, _MOST_HELD, _HELD), most=_MOST_HELD, shared_by="table", label="held over"
)


@functools.cache
def _trick() -> TrickRules:
    return TrickRules(
        deck=FRENCH_DECK.without("2 3 4 5 6"),
        order="A 10 K Q J 9 8 7",
        points={"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2},
        trump_order="J 9",
        trump_points={"J": 20, "9": 14},
        follow=Follow.OVERTRUMP,
        must_trump_partner=False,
    )


class Belote(Preset, name="belote"):
    """Belote: the side that takes must outscore the other. The carry is what a tie has held over."""

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self) -> None:
        super().__init__(
            name="belote",
            players=4,
            sides=2,
            hand_size=5,
            trick=_trick(),
            trump=Trump.PROPOSED,
            stages=[_AUCTION, DealMore(3, turn_up_to=Seat.SOLOIST)],
            melds=[Meld("belote", 20, "K Q of trumps", on="any trick", binds=True)],
            last_trick=10,
            score=_SCORE,
            carry=_CARRY,
        )
