"""Coinche, Schieber Jass and Sheepshead, from the parts of Belote, Skat and Euchre.

Runs and fours of a kind are left out.
"""

import trickcore as tc
from trickcore.scoring import (
    doubles,
    highest,
    is_soloist,
    is_taker,
    lookup,
    me,
    side,
    soloist,
    table,
    takers,
    where,
)
from trickcore.stages import Auction, CallCard, Declare, Exchange, Offer

SUITS = {tc.FRENCH_DECK.name(suit): suit for suit in tc.Suit if suit is not tc.Suit.TRUMPS}
POINTS = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}
ROYAL_PAIR = "K Q of trumps"


def coinche():
    """A bid names a target and a suit, and must raise the target."""
    offers = [
        Offer(f"{target} {word}", target, trump=suit, when=highest(me.bid) < target)
        for target in range(80, 170, 10)
        for word, suit in SUITS.items()
    ]
    total, stake = side.points + side.melds, soloist.bid * lookup(doubles, [1, 2, 4])
    is_made = (takers.points + takers.melds >= soloist.bid) & (takers.points > 81)
    return tc.Rules(
        name="coinche",
        players=4,
        sides=2,
        hand_size=8,
        trick=tc.Belote().trick,
        stages=[Auction(offers, keeps_sides=True, pass_is_final=False, doubles=2)],
        melds=[tc.Meld("belote", 20, ROYAL_PAIR, on="any trick", binds=True)],
        last_trick=10,
        score=where(is_made, total + is_taker * stake, side.melds + ~is_taker * (160 + stake)),
    )


def schieber():
    """Eldest names the game, or shoves the choice to its partner. Two games have no trumps."""
    deck, order = tc.FRENCH_DECK.without("2 3 4 5"), "A K Q J 10 9 8 7 6"
    trumps = {"trump_order": "J 9", "trump_points": {"J": 20, "9": 14}}
    top_down = tc.TrickRules(deck=deck, order=order, follow=tc.Follow.SUIT, points=POINTS | {"8": 8})
    bottom_up = tc.TrickRules(
        deck=deck,
        order="6 7 8 9 10 J Q K A",
        follow=tc.Follow.SUIT,
        points=POINTS | {"8": 8, "A": 0, "6": 11},
    )
    games = [Offer(word, trump=suit) for word, suit in SUITS.items()]
    games += [Offer("obenabe", trick=top_down), Offer("undenufe", trick=bottom_up)]
    return tc.Rules(
        name="schieber",
        players=4,
        sides=2,
        hand_size=9,
        trick=tc.TrickRules(deck=deck, order=order, follow=tc.Follow.JASS, points=POINTS, **trumps),
        stages=[
            Declare([*games, Offer("schieben")], by=tc.Seat.AFTER_DEALER),
            Declare(games, by=tc.Seat.BEFORE_DEALER, when=table.said("schieben")),
        ],
        melds=[tc.Meld("stöck", 20, ROYAL_PAIR, on="any trick", binds=True)],
        last_trick=5,
        score=side.points + side.melds + 100 * (side.tricks == 9),
    )


def sheepshead():
    """For five. The picker takes the blind, and whoever holds the jack of diamonds is its secret partner."""
    trick = tc.TrickRules(
        deck=tc.FRENCH_DECK.without("2 3 4 5 6"),
        order="A 10 K 9 8 7",
        follow=tc.Follow.SUIT,
        points=POINTS,
        trumps="QC QS QH QD JC JS JH JD",
    )
    share = where(is_soloist, where(takers.size == 1, 4, 2), where(is_taker, 1, -1))
    is_rout = (takers.points > 90) | (takers.points <= 30)
    stake = where((takers.tricks == 0) | (takers.tricks == 6), 3, 1 + is_rout)
    return tc.Rules(
        name="sheepshead",
        players=5,
        hand_size=6,
        trick=trick,
        trump=tc.Suit.DIAMONDS,
        stages=[Auction([Offer("pick")], first_bid_wins=True), Exchange(), CallCard("JD")],
        score=share * stake * where(takers.points > 60, 1, -1),
    )


if __name__ == "__main__":
    for rules in (coinche(), schieber(), sheepshead()):
        report = tc.arena(rules, tc.ai.Heuristic(), tc.ai.Random(), deals=200, seed=1)
        print(f"{rules.name}: Heuristic scores {report.score:.0%} against Random")
