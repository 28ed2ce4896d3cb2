"""Cards in a declaration. Their names stay text until there is a deck to read them by."""

import itertools
from collections.abc import Iterable
from typing import TypeAlias

from trickcore.cards import Card, CardSet, Deck, Suit, _words
from trickcore.errors import InvalidCard, InvalidRules, wrong_type

Cards: TypeAlias = Card | Suit | str | Iterable[Card | Suit | str]
FrozenCards: TypeAlias = CardSet | str | tuple[Card | Suit | str, ...]

NO_CARDS = CardSet()
_MOST_ITEMS = 200


def frozen_text(text: str, name: str) -> str:
    if str.__len__(text) > _words.LONGEST_LIST:
        raise InvalidRules(f"{name} may be at most {_words.LONGEST_LIST:,} characters long")
    return str.__str__(text)[:]


def frozen_in_order(cards: Cards, name: str) -> FrozenCards:
    """Names stay text for now, since "2C" is a club in one deck and a cup in another."""
    if isinstance(cards, CardSet):
        return cards
    if isinstance(cards, str):
        return frozen_text(cards, name)
    if not isinstance(cards, (Card, Suit, Iterable)):
        raise wrong_type(name, "cards, suits or their names", cards)
    items = (cards,) if isinstance(cards, (Card, Suit)) else tuple(itertools.islice(cards, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS:
        raise InvalidRules(f"{name} may have at most {_MOST_ITEMS} entries")
    for item in items:
        if not isinstance(item, (Card, Suit, str)):
            raise wrong_type(name, "a card, a suit or a name, or a list of those", item)
    return tuple(frozen_text(item, name) if isinstance(item, str) else item for item in items)


def frozen_cards(cards: Cards, name: str) -> FrozenCards:
    items = frozen_in_order(cards, name)
    if isinstance(items, tuple) and all(isinstance(item, Card) for item in items):
        return CardSet(item for item in items if isinstance(item, Card))
    return items


def cards_in_order(deck: Deck, cards: FrozenCards, name: str) -> tuple[Card, ...]:
    """A card that is listed twice keeps its first place."""
    try:
        items = [cards] if isinstance(cards, str) else cards
        return tuple(dict.fromkeys(card for item in items for card in deck._selected_by(item)))
    except InvalidCard as error:
        raise InvalidRules(f"{name}: {error}") from None


def cards_in(deck: Deck, cards: FrozenCards, name: str) -> CardSet:
    if isinstance(cards, CardSet) and cards <= deck.cards:
        return cards
    return CardSet(cards_in_order(deck, cards, name))


def card_in(deck: Deck, card: Card | str, name: str) -> Card:
    if not isinstance(card, (Card, str)):
        raise wrong_type(name, "a card or its name", card)
    try:
        return deck.parse(card)
    except InvalidCard as error:
        raise InvalidRules(f"{name}: {error}") from None
