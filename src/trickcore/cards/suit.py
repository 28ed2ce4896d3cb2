"""The suits."""

import enum
import functools


@functools.total_ordering
class Suit(enum.Enum):
    """The four suits and the tarot's trumps. The French suits are aliases of the Italian ones.

    Suits sort in deck order.
    """

    COINS = "coins"
    CUPS = "cups"
    SWORDS = "swords"
    BATONS = "batons"
    TRUMPS = "trumps"

    DIAMONDS = COINS
    HEARTS = CUPS
    SPADES = SWORDS
    CLUBS = BATONS

    def __lt__(self, other: "Suit") -> bool:
        return SUITS.index(self) < SUITS.index(other) if isinstance(other, Suit) else NotImplemented

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


# In deck order, so that a suit's place here is its number in the engine.
SUITS = tuple(Suit)
