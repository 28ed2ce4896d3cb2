"""The suits."""

import enum


class Suit(enum.Enum):
    """The four suits and the tarot's trumps. The French suits are aliases of the Italian ones."""

    COINS = "coins"
    CUPS = "cups"
    SWORDS = "swords"
    BATONS = "batons"
    TRUMPS = "trumps"

    DIAMONDS = COINS
    HEARTS = CUPS
    SPADES = SWORDS
    CLUBS = BATONS

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


# In deck order, so that a suit's place here is its number in the engine.
SUITS = tuple(Suit)
