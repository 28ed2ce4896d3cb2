"""What a client needs to know of the cards and the words that records name."""

from typing import Any

from trickcore.cards import Card, Suit
from trickcore.rules import Rules
from trickcore.rules._move_names import move_name
from trickcore.tricks import TrickRules


def write_glossary(rules: Rules, trick: TrickRules, trump: Suit | None, language: str) -> dict[str, Any]:
    deck, trumps = rules.deck, trick._trumps_under(trump)

    def entry(card: Card) -> dict[str, Any]:
        return {
            "name": deck.name(card, language),
            "code": deck.code(card),
            "id": card.id,
            "suit": card.suit.value,
            "rank": card.rank,
            "number": deck.number(card),
            "points": trick.points([card], trump),
            "strength": trick.strength(card, trump),
            "is_trump": card in trumps,
        }

    return {
        "language": language,
        "family": deck.family,
        "unit": rules._definition.unit,
        "suits": {card.suit.value: deck.name(card.suit, language) for card in deck},
        "cards": {str(card): entry(card) for card in deck},
        "words": {str(word): move_name(word, deck).text(language) for word in rules.moves[len(deck) :]},
    }
