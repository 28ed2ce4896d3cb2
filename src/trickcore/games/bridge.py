"""Bridge. The manual's rules page has the rules in full, and says which points are rulings."""

import functools
from typing import Literal, cast

from trickcore._plumbing.arguments import one_of
from trickcore.cards import FRENCH_DECK, Suit
from trickcore.declaring._roles import Seat
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Rules
from trickcore.scoring import doubles, is_taker, lookup, soloist, takers, trump_is, where
from trickcore.stages import Auction, Offer
from trickcore.tricks import Follow, TrickRules

Vulnerability = Literal["none", "ns", "ew", "both"]

_VULNERABLE_SEATS = {"none": (), "ns": (0, 2), "ew": (1, 3), "both": (0, 1, 2, 3)}
_SUITS = {"C": Suit.CLUBS, "D": Suit.DIAMONDS, "H": Suit.HEARTS, "S": Suit.SPADES}
_NO_TRUMPS = ("N", " NT", " SA", " no trump", " no trumps", " notrump", " sans atout", " ohne")

# A bid's value is the tricks that it needs.
_LEVEL, _OVER = soloist.bid - 6, takers.points - soloist.bid
_IS_VULNERABLE = soloist.vulnerable
_A_TRICK = where(trump_is(Suit.CLUBS) | trump_is(Suit.DIAMONDS), 20, 30)
_TRICKS = (_A_TRICK * _LEVEL + 10 * trump_is(None)) * lookup(doubles, [1, 2, 4])
_SLAM = where(_LEVEL == 7, 2, _LEVEL == 6) * where(_IS_VULNERABLE, 750, 500)
_MADE = (
    _TRICKS.labelled("tricks bid")
    + ((_TRICKS >= 100) * where(_IS_VULNERABLE, 500, 300)).labelled("game bonus")
    + ((_TRICKS < 100) * 50).labelled("part score")
    + _SLAM.labelled("slam bonus")
    + (50 * doubles).labelled("double made")
    + (_OVER * where(doubles, doubles * where(_IS_VULNERABLE, 200, 100), _A_TRICK)).labelled("overtricks")
)
_DOWN = -_OVER
_DOUBLED = where(_IS_VULNERABLE, 300 * _DOWN - 100, where(_DOWN <= 3, 200 * _DOWN - 100, 300 * _DOWN - 400))
_PENALTY = where(doubles, doubles * _DOUBLED, _DOWN * where(_IS_VULNERABLE, 100, 50))
_SCORE = where(is_taker, 1, -1) * where(_OVER >= 0, _MADE, -_PENALTY.labelled("undertricks"))


@functools.cache
def _trick_and_auction() -> tuple[TrickRules, Auction]:
    trick = TrickRules(deck=FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=Follow.SUIT)
    offers = []
    for level in range(1, 8):
        for letter, suit in _SUITS.items():
            names = [f"{level}{letter}", f"{level} {letter}", f"{level} {FRENCH_DECK.name(suit)}"]
            offers.append(Offer(f"bid {level}{letter}", level + 6, trump=suit, aliases=names))
        names = [f"{level}{name}" for name in _NO_TRUMPS]
        offers.append(Offer(f"bid {level}NT", level + 6, trick=trick, aliases=names))
    return trick, Auction(
        offers, first=Seat.DEALER, keeps_sides=True, pass_is_final=False, doubles=2, first_of_strain=True
    )


class Bridge(Preset, name="bridge"):
    """Contract bridge, with duplicate scoring. Seats 0 to 3 are North, East, South and West.

    :param vulnerable: which sides are. In a match it then changes from deal to deal, as on the boards.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, vulnerable: Vulnerability = "none") -> None:
        trick, auction = _trick_and_auction()
        which = one_of(vulnerable, "vulnerable", tuple(_VULNERABLE_SEATS), InvalidRules)
        super().__init__(
            name="bridge",
            players=4,
            sides=2,
            hand_size=13,
            trick=trick,
            stages=[auction],
            leader=Seat.AFTER_SOLOIST,
            dummy=True,
            vulnerable_seats=_VULNERABLE_SEATS[which],
            points_per_trick=1,
            score=_SCORE,
        )

    @property
    def vulnerable(self) -> Vulnerability:
        """The option of that name."""
        names = {seats: name for name, seats in _VULNERABLE_SEATS.items()}
        return cast(Vulnerability, names[self.vulnerable_seats])

    def _after_deal(self, dealer: int) -> Rules:
        """Each pair of a dealer and a vulnerability comes once in 16 boards, and so tells which this is."""
        if type(self) is not Bridge and self != bridge_with(self.vulnerable):
            return self
        board = next(n for n in range(dealer + 1, 17, 4) if vulnerability_of_board(n) == self.vulnerable)
        return bridge_with(vulnerability_of_board(board + 1))


def vulnerability_of_board(number: int) -> Vulnerability:
    """It moves one on with each board, and one more after every fourth."""
    return cast(Vulnerability, list(_VULNERABLE_SEATS)[(number - 1 + (number - 1) // 4) % 4])


@functools.cache
def bridge_with(vulnerable: Vulnerability) -> Bridge:
    return Bridge(vulnerable=vulnerable)
