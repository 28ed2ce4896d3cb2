"""Games so short that a model learns them in seconds."""

import trickcore as tc
from trickcore.stages import Auction, Exchange, Offer

_TRICK = tc.TrickRules(
    deck=tc.ITALIAN_DECK.without("2 4 5 6 7"),
    order="A 3 K N J",
    points={"A": 11, "3": 10, "K": 4},
)
SMALL = tc.Rules(name="small", players=2, hand_size=3, trump=tc.Trump.TURN_UP, trick=_TRICK)
SMALL_AUCTION = tc.Rules(
    name="small auction",
    players=3,
    hand_size=6,
    trump=tc.Suit.CUPS,
    trick=_TRICK,
    stages=[Auction([Offer("play", 51)], once=True), Exchange()],
)
