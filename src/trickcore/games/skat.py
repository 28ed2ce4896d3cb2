"""Skat. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore.cards import FRENCH_DECK, Suit
from trickcore.games._preset import Preset
from trickcore.scoring import Formula, highest, is_soloist, side, soloist, table, where
from trickcore.stages import Auction, Declare, Exchange, Offer, Stage
from trickcore.tricks import Follow, TrickRules

_SUITS = {"diamonds": Suit.DIAMONDS, "hearts": Suit.HEARTS, "spades": Suit.SPADES, "clubs": Suit.CLUBS}
_BASES = {"diamonds": 9, "hearts": 10, "spades": 11, "clubs": 12, "grand": 24}
_BIDS = {base * level for game, base in _BASES.items() for level in range(2, 12 if game == "grand" else 19)}
_BIDS |= {23, 35, 46, 59}

_said = soloist.said
_IS_HAND, _IS_NULL = _said("hand"), _said("null") | _said("null ouvert")
_NULL, _NULL_OUVERT = where(_IS_HAND, 35, 23), where(_IS_HAND, 59, 46)
# Each announcement includes those before it.
_ANNOUNCED = _said("schneider") + 2 * _said("schwarz") + 3 * _said("ouvert")

_BASE = sum((base * _said(game) for game, base in _BASES.items()), Formula(0))
_VALUE = _BASE * (
    highest(side.matadors).labelled("matadors")  # the defenders' run is the declarer's "without"
    + Formula(1).labelled("game")
    + _IS_HAND.labelled("hand")
    + ((highest(side.points) >= 90) | (_ANNOUNCED >= 1)).labelled("schneider")
    + ((highest(side.tricks) == table.tricks) | (_ANNOUNCED >= 2)).labelled("schwarz")
    + _ANNOUNCED.labelled("announcements")
)
_IS_MADE = where(_ANNOUNCED >= 2, soloist.tricks == 10, soloist.points >= where(_ANNOUNCED, 90, 61))
# The least multiple of the base that reaches the bid.
_OVERBID = sum(((soloist.bid + b - 1) // b * b * _said(game) for game, b in _BASES.items()), Formula(0))
_SCORE = is_soloist * where(
    _IS_NULL,
    where(_said("null"), _NULL, _NULL_OUVERT).labelled("null") * where(soloist.tricks == 0, 1, -2),
    where(soloist.bid > _VALUE, -2 * _OVERBID.labelled("overbid"), _VALUE * where(_IS_MADE, 1, -2)),
)


@functools.cache
def _trick_and_stages() -> tuple[TrickRules, list[Stage]]:
    deck, points = FRENCH_DECK.without("2 3 4 5 6"), {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}
    trick = TrickRules(
        deck=deck, order="A 10 K Q J 9 8 7", follow=Follow.SUIT, points=points, trumps="JC JS JH JD"
    )
    null = TrickRules(deck=deck, order="A K Q J 10 9 8 7", follow=Follow.SUIT)
    games = [
        *(Offer(word, trump=suit) for word, suit in _SUITS.items()),
        Offer("grand", trick=trick),
        Offer("null", trick=null, when=soloist.bid <= _NULL),
        Offer("null ouvert", trick=null, when=soloist.bid <= _NULL_OUVERT, aliases="null open"),
    ]
    announcements = [Offer("schneider"), Offer("schwarz"), Offer("ouvert", aliases=["open", "offen"])]
    return trick, [
        Auction([Offer(str(bid), bid) for bid in sorted(_BIDS)], hold="yes"),
        Declare([Offer("pick up", aliases=["skat", "take"]), Offer("hand")]),
        Exchange(when=~_IS_HAND),
        Declare(games),
        Declare(announcements, may_pass=True, when=_IS_HAND & ~_IS_NULL),
    ]


class Skat(Preset, name="skat"):
    """Skat: the highest bidder chooses a game, and plays it alone against the other two."""

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self) -> None:
        trick, stages = _trick_and_stages()
        super().__init__(
            name="skat",
            players=3,
            hand_size=10,
            trick=trick,
            stages=stages,
            stock_side=0,
            open_hands=is_soloist & (_said("ouvert") | _said("null ouvert")),
            ends_when=_IS_NULL & (soloist.tricks > 0),
            score=_SCORE,
        )
