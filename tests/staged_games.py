"""The presets with stages, and declared rules that combine stages as no preset does."""

import trickcore as tc
from trickcore.scoring import is_taker, me, side, soloist, takers, where
from trickcore.stages import Announce, Auction, CallCard, Exchange, NameTrump, Offer, PassCards, TrickBids

_BRISCOLA = tc.Briscola().trick
_STAKE = soloist.bid * where(soloist.said("slam"), 2, 1) * where(takers.tricks >= 3, 1, -1)

# A partner who may be in the stock, with a French deck and no card points.
CALLER = tc.Rules(
    name="caller",
    players=4,
    hand_size=5,
    trick=tc.TrickRules(
        deck=tc.FRENCH_DECK.without("2 3 4 5 6 7 8"), order="A K Q J 10 9", follow=tc.Follow.SUIT
    ),
    stages=[
        Auction([Offer("small", 1), Offer(":smile: [b]big", 2)]),
        NameTrump(leads=True),
        Exchange(never="A"),
        CallCard("A K"),
        Announce("slam"),
    ],
    score=where(is_taker, _STAKE, -_STAKE),
)
# The dealer exchanges while the sides are unsettled, and points are bad.
MISERY = tc.Rules(
    name="misery",
    players=3,
    hand_size=12,
    trick=_BRISCOLA,
    stages=[
        NameTrump(by=tc.Seat.AFTER_DEALER),
        Exchange(by=tc.Seat.DEALER),
        Auction(
            [Offer(f"word {letter}", 40 + step) for step, letter in enumerate("abefghjk")], all_pass="dealer"
        ),
    ],
    score=side.points,
    lowest_wins=True,
)
# Fixed partners, a turn-up that is left out, and a bonus for the last trick.
PARTNERS = tc.Rules(
    name="partners",
    players=4,
    sides=2,
    hand_size=4,
    trick=_BRISCOLA,
    trump=tc.Trump.TURN_UP,
    stock=tc.Stock.LEFT_OUT,
    last_trick=7,
    stages=[PassCards(2, 2), TrickBids()],
    score=side.points + 20 * (me.tricks == me.bid),
)
STAGED = {
    rules.name: rules
    for rules in (tc.Chiamata(), tc.Hearts(), tc.OhHell(players=7, tricks=3), CALLER, MISERY, PARTNERS)
}
STAGED |= {"french_tarot": tc.FrenchTarot(players=5), "tressette": tc.Tressette(players=2)}
