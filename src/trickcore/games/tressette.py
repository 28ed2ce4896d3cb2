"""Tressette. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore._plumbing.arguments import flag, whole
from trickcore.cards import ITALIAN_DECK, Card, Suit
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Meld, Stock
from trickcore.scoring import side
from trickcore.tricks import Follow, TrickRules

_SUITS = (Suit.COINS, Suit.CUPS, Suit.SWORDS, Suit.BATONS)
_RANKS = {"aces": 1, "2s": 2, "3s": 3}
# What people say where the hand leaves no doubt about the suit.
_NAPOLETANA = ("napoletana", "napolitana", "napolitaine")
_THREE_OF = {
    "aces": ("three aces", "tre assi", "tres ases", "brelan d'as"),
    "2s": ("three 2s", "tres doses", "brelan de deux"),
    "3s": ("three 3s", "tres treses", "brelan de trois"),
}
# Points are thirds, and what is left over is lost.
_WHOLE_POINTS = side.points // 3


@functools.cache
def _trick() -> TrickRules:
    return TrickRules(
        deck=ITALIAN_DECK,
        order="3 2 A K N J 7 6 5 4",
        follow=Follow.SUIT,
        points={"A": 3, "3": 1, "2": 1, "K": 1, "N": 1, "J": 1},
    )


@functools.cache
def _accusi() -> tuple[Meld, ...]:
    runs = [
        Meld(
            f"napoletana of {suit}", 3, [Card.of(suit, rank) for rank in _RANKS.values()], aliases=_NAPOLETANA
        )
        for suit in _SUITS
    ]
    threes, fours = [], []
    for name, rank in _RANKS.items():
        cards = [Card.of(suit, rank) for suit in _SUITS]
        for missing in cards:
            others = [card for card in cards if card is not missing]
            word = f"three {name} without {missing.suit}"
            threes.append(Meld(word, 3, others, without=missing, aliases=_THREE_OF[name]))
        fours.append(Meld(f"four {name}", 4, cards))
    return (*runs, *threes, *fours)


class Tressette(Preset, name="tressette"):
    """Tressette: there are no trumps, suit must be followed, and the points are counted in thirds.

    :param players: 4, in two partnerships; or 2, who draw from a stock and show each card.
    :param accusi: whether a seat may declare a napoletana, or three or four aces, 2s or 3s.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, players: int = 4, accusi: bool = True) -> None:
        if (players := whole(players, "players", 2, 4, InvalidRules)) == 3:
            raise InvalidRules("players must be 2 or 4, not 3")
        super().__init__(
            name="tressette",
            players=players,
            sides=2,
            hand_size=10,
            trick=_trick(),
            stock=Stock.SHOWN,
            last_trick=3,
            unit=3,
            melds=_accusi() if flag(accusi, "accusi") else (),
            score=_WHOLE_POINTS + side.melds if accusi else _WHOLE_POINTS,
        )

    @property
    def accusi(self) -> bool:
        """Whether accusi may be declared."""
        return bool(self.melds)
