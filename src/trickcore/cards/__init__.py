"""Cards, sets of cards, decks and their names."""

from trickcore.cards.deck import FRENCH_DECK, FRENCH_TAROT_DECK, ITALIAN_DECK, TAROT_DECK, Deck
from trickcore.cards.sets import Card, CardSet
from trickcore.cards.suit import Suit

__all__ = [
    "FRENCH_DECK",
    "FRENCH_TAROT_DECK",
    "ITALIAN_DECK",
    "TAROT_DECK",
    "Card",
    "CardSet",
    "Deck",
    "Suit",
]
