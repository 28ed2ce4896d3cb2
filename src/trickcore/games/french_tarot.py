"""French Tarot. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore._plumbing.arguments import whole
from trickcore.cards import FRENCH_TAROT_DECK, CardSet, Suit
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Fool, Meld
from trickcore.scoring import Formula, is_soloist, is_taker, lookup, me, soloist, table, takers, where
from trickcore.stages import Announce, Auction, CallCard, Exchange, Offer, ThrowIn
from trickcore.tricks import Follow, TrickRules

_TRUMPS = FRENCH_TAROT_DECK.cards.of(Suit.TRUMPS)  # indexed by number, with the Excuse as 0
_EXCUSE, _PETIT = _TRUMPS[0], _TRUMPS[1]
_OUDLERS = CardSet([_EXCUSE, _PETIT, _TRUMPS[21]])
# By the number of players: the cards in a hand, and the trumps in each poignée.
_TABLES = {3: (24, (13, 15, 18)), 4: (18, (10, 13, 15)), 5: (15, (8, 10, 13))}
_POIGNEES = {"simple": 20, "double": 30, "triple": 40}

# An offer's value is its multiplier.
_AUCTION = Auction(
    [
        Offer("prise", 1, aliases="petite"),
        Offer("garde", 2),
        Offer("garde sans", 4, stock_side=0, aliases=["garde sans le chien", "garde sans chien"]),
        Offer("garde contre", 6, stock_side=1, aliases=["garde contre le chien", "garde contre chien"]),
    ],
    once=True,
    throw_in=ThrowIn("petit sec", cards=_PETIT, without=_TRUMPS - CardSet([_PETIT])),
)
_CALL = CallCard("K", tiers=["Q", "N", "J"], may_open_suit=False)
_CHIEN = Exchange(never=["K", *_OUDLERS], shown=True, last_resort=_TRUMPS)
_CHELEM = Announce("chelem", leads=True, aliases=["grand chelem", "slam"])


@functools.cache
def _trick() -> TrickRules:
    # Points are halves.
    points = dict.fromkeys(FRENCH_TAROT_DECK, 1) | dict.fromkeys(_OUDLERS, 9)
    courts = {14: 9, 13: 7, 12: 5, 11: 3}
    points |= {card: courts.get(card.rank, 1) for card in FRENCH_TAROT_DECK.cards - _TRUMPS}
    return TrickRules(
        deck=FRENCH_TAROT_DECK, order="K Q N J 10 9 8 7 6 5 4 3 2 A", follow=Follow.OVERTRUMP, points=points
    )


@functools.cache
def _score(players: int, tricks: int) -> Formula:
    margin = takers.points - 2 * lookup(takers.took(_OUDLERS), [56, 51, 41, 36])
    stake = (25 + (abs(margin) + 1) // 2) * soloist.bid + table.melds

    excuse_won = table.sum(me.played(_EXCUSE, -1) & me.won(-1))
    petit_au_bout = table.played(_PETIT, -1) | (excuse_won & table.played(_PETIT, -2))
    petit = petit_au_bout * where(takers.won(-1), 10, -10) * soloist.bid

    slam = takers.tricks == tricks
    chelem = where(soloist.said("chelem"), where(slam, 400, -200), 200 * slam) - 200 * (takers.tricks == 0)

    each = where(margin >= 0, stake, -stake) + petit + chelem
    return each * where(is_soloist, players + 1 - 2 * takers.size, where(is_taker, 1, -1))


class FrenchTarot(Preset, name="french_tarot"):
    """French Tarot: the taker needs 36 to 56 of the 91 points, by the oudlers that its side wins.

    :param players: 3, 4 or 5. With five, the taker calls a secret partner.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, players: int = 4) -> None:
        players = whole(players, "players", 3, 5, InvalidRules)
        hand_size, sizes = _TABLES[players]
        shown_first = [*_TRUMPS[2:], _PETIT, _EXCUSE]
        super().__init__(
            name="french_tarot",
            players=players,
            hand_size=hand_size,
            trick=_trick(),
            stages=[_AUCTION, *[_CALL] * (players == 5), _CHIEN, _CHELEM],
            melds=[
                Meld(f"{size} poignée", value, shown_first, count, aliases=[f"poignée {size}", "poignée"])
                for (size, value), count in zip(_POIGNEES.items(), sizes, strict=True)
            ],
            fool=Fool.FRENCH,
            unit=2,
            score=_score(players, hand_size),
        )
