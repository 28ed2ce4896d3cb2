"""What the parts of rules share: they are frozen values, whose cards are read once there is a deck."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn, TypeAlias, TypeVar

from trickcore.cards import Card, CardSet, Deck, Suit, _words
from trickcore.errors import InvalidCard, InvalidRules, wrong_type

Cards: TypeAlias = Card | Suit | str | Iterable[Card | Suit | str]
FrozenCards: TypeAlias = CardSet | str | tuple[Card | Suit | str, ...]
Kind = TypeVar("Kind", bound="Declared")

NO_CARDS = CardSet()
_MOST_ITEMS = 200


class Declared:
    """Frozen, hashable and equal by value. ``_fields`` are the constructor's arguments, in order."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]] = ()

    def _set(self, *values: object) -> None:
        if hasattr(self, self._fields[0]):
            raise TypeError(f"this {type(self).__name__} is already set up; make a new one")
        for name, value in zip(self._fields, values, strict=True):
            object.__setattr__(self, name, value)

    def _blank(self) -> TypeError:
        return TypeError(f"this {type(self).__name__} was made without its constructor")

    def _asdict(self) -> dict[str, Any]:
        if not self._fields or not hasattr(self, self._fields[0]):
            raise self._blank()
        return {name: getattr(self, name) for name in self._fields}

    def _identity(self) -> tuple[object, ...]:
        """What equality compares. Aliases change only what may be typed, so they make no other game."""
        return tuple(value for name, value in self._asdict().items() if name != "aliases")

    def _replace(self: Kind, **changes: Any) -> Kind:
        return type(self)(**self._asdict() | changes)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Declared) or type(other) is not type(self):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((type(self).__name__, *self._identity()))

    def __repr__(self) -> str:
        usual = type(self).__init__.__defaults__ or ()
        defaults = dict(zip(self._fields[::-1], usual[::-1], strict=False))
        arguments = [
            f"{name}={value!r}" if name in defaults else repr(value)
            for name, value in self._asdict().items()
            if name not in defaults or value != defaults[name]
        ]
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._asdict().values())


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def listed(values: Any, name: str, kinds: tuple[type, ...], wanted: str, most: int) -> tuple[Any, ...]:
    """A sequence of at most that many, each exactly of one of those classes."""
    if type(values) is tuple and not values:
        return values
    if isinstance(values, (str, bytes, set, frozenset)) or not isinstance(values, Iterable):
        raise wrong_type(name, f"a sequence, with each entry {wanted}", values)
    items = tuple(itertools.islice(values, most + 1))
    if len(items) > most:
        raise InvalidRules(f"{name} may have at most {most} entries")
    for item in items:
        if any(item is kind for kind in kinds):
            raise TypeError(
                f"an entry of {name} is the class {item.__name__}: call it, as {item.__name__}(...)"
            )
        if type(item) not in kinds:
            raise wrong_type(f"an entry of {name}", wanted, item)
    return items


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
            raise wrong_type(f"an entry of {name}", "a card, a suit or a name", item)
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
