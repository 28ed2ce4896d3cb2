"""Decks: which cards are in play, and how their names are read and written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn, final

from trickcore._messages import Message
from trickcore._plumbing.arguments import flag, one_of
from trickcore.cards import _absent, _lists, _names, _parsing
from trickcore.cards.sets import Card, CardSet
from trickcore.cards.suit import SUITS, Suit
from trickcore.errors import InvalidCard, TrickcoreError, checked_language, shown, wrong_type


def _full_deck(family: str) -> CardSet:
    ids = [_names.card_id(suit, rank) for suit in range(4) for rank in _names.FAMILY_RANKS[family]]
    if family in _names.WITH_TRUMPS:
        ids += range(_names.FOOL, _names.CARD_COUNT)
    return CardSet(map(Card.from_id, ids))


@final
@dataclass(frozen=True, init=False, repr=False)
class Deck:
    """A full deck, or part of one. Immutable, and equal by value.

    :param family: ``"italian"``, ``"french"``, ``"tarot"`` or ``"french_tarot"``, which decides how names
        are read and written.
    :param cards: the cards to keep; by default all of the family's. A deck has one copy of each, so a
        card that is listed twice is an error.
    :param spanish: for the Italian deck, whether its players number the courts 10 to 12. A code such as
        ``10C`` is then refused as ambiguous. It is no part of equality.
    """

    cards: CardSet
    """The cards of the deck."""
    family: str
    """The full deck that these cards come from."""
    spanish: bool = field(compare=False)
    """Whether its players number the courts 10 to 12."""

    def __new__(cls, family: str, cards: Iterable[Card | str] | None = None, spanish: bool = False) -> Deck:
        family = one_of(family, "family", tuple(_names.FAMILY_RANKS))
        if flag(spanish, "spanish") and family != "italian":
            raise TrickcoreError(f"spanish is for the family 'italian', not {family!r}")
        deck = super().__new__(cls)
        vars(deck).update(family=family, spanish=spanish, cards=_full_deck(family))
        if cards is not None:
            vars(deck)["cards"] = deck._read_once_each(cards)
        return deck

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Deck cannot be subclassed")

    def parse(self, name: Card | str, /) -> Card:
        """The card of this deck that is named, in any spelling."""
        if isinstance(name, str):
            return self._member(_parsing.read_card(name, self._read_as, self.cards.bits), name)
        return self._member(Card(name).id)

    def parse_hand(self, text: str, /) -> CardSet:
        """The cards in a list of names, which spaces or commas separate. A repeated card is an error."""
        if not isinstance(text, str):
            raise wrong_type("a hand to parse", "a str", text)
        return self._read_once_each(text)

    def without(self, *removed: Card | Suit | str | Iterable[Card | Suit | str]) -> Deck:
        """A smaller deck. Text may list ranks, cards and suits: ``"2 3"``, ``"2 of cups"``, ``"swords"``."""
        gone = CardSet()
        for group in removed:
            for item in [group] if isinstance(group, (Card, Suit, str)) else group:
                gone |= CardSet(self._selected_by(item))
        return Deck(self.family, self.cards - gone, self.spanish)

    def number(self, card: Card | str, /) -> int:
        """The card's number in its suit, by which image files are usually named.

        The courts follow the pips: they are 8, 9 and 10 in the Italian deck, and start at 11 in the others.
        A trump has its own number, and the Fool 0.
        """
        return _names.card_number(self.parse(card).id, self.family)

    def code(self, card: Card | str, /) -> str:
        """The card's short code in this deck, such as ``"KD"``."""
        return _names.card_code(self.parse(card).id, self.family)

    def name(self, item: Card | Suit | str, /, language: str = "en") -> str:
        """The name of a card or a suit in this deck, in a language such as ``"en"`` or ``"it"``."""
        if isinstance(item, Suit):
            return self._named(item).text(checked_language(language))
        return _names.card_text(self.parse(item).id, checked_language(language), self.family)

    @property
    def _read_as(self) -> str:
        return _names.SPANISH if self.spanish else self.family

    def _named(self, item: Card | Suit) -> Message:
        """The name in no language yet, as a value for another Message."""
        if isinstance(item, Suit):
            return _names.suit_name(SUITS.index(item), self.family)
        return _names.card_name(item.id, self.family)

    def _read_all(self, cards: str | Iterable[Card | str]) -> Iterator[Card]:
        """Cards in the order given, from one string or from several cards or names."""
        if isinstance(cards, str):
            listed = _lists.read_list(cards, self._read_as, self.cards.bits)
            return (self._member(item.number, item.typed) for item in listed)
        if not isinstance(cards, Iterable):
            raise wrong_type("cards", "a collection of cards or one string of names", cards)
        return map(self.parse, cards)

    def _read_once_each(self, cards: str | Iterable[Card | str]) -> CardSet:
        found: set[Card] = set()
        for card in self._read_all(cards):
            if card in found:
                raise InvalidCard(Message("parsing.listed_twice", card=self._named(card)))
            found.add(card)
        return CardSet(found)

    def _member(self, number: int, typed: str | None = None) -> Card:
        card = Card.from_id(number)
        if card not in self.cards:
            raise _absent.not_in_deck(number, typed, self.family)
        return card

    def _selected_by(self, item: Card | Suit | str) -> list[Card]:
        """In the order listed, with the cards of a suit or a rank in deck order."""
        if isinstance(item, Suit):
            return list(self._group(_lists.Item("suit", SUITS.index(item), self.name(item))))
        if not isinstance(item, str):
            return [self.parse(item)]
        listed = _lists.read_list(item, self._read_as, self.cards.bits, groups=True)
        return [card for entry in listed for card in self._group(entry)]

    def _group(self, item: _lists.Item) -> CardSet:
        if item.kind == "card":
            return CardSet([self._member(item.number, item.typed)])
        if item.kind == "suit":
            cards = self.cards.of(SUITS[item.number])
        else:
            _absent.check_rank(item.number, item.typed, self.family)
            cards = self.cards & CardSet(Card.from_id(_names.card_id(suit, item.number)) for suit in range(4))
        if not cards:
            raise InvalidCard(f"this deck has no card of {item.kind} {shown(item.typed)}")
        return cards

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):
            card = Card.from_id(_parsing.read_card(card, self._read_as, self.cards.bits))
        return card in self.cards

    def __repr__(self) -> str:
        missing = " ".join(_names.card_code(c.id, self.family) for c in _full_deck(self.family) - self.cards)
        whole = "Deck('italian', spanish=True)" if self.spanish else f"{self.family.upper()}_DECK"
        return whole + (f".without({missing!r})" if missing else "")

    def __copy__(self) -> Deck:
        return self

    def __deepcopy__(self, memo: object, /) -> Deck:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Deck, (self.family, " ".join(map(self.code, self.cards)), self.spanish)


ITALIAN_DECK = Deck("italian")
FRENCH_DECK = Deck("french")
TAROT_DECK = Deck("tarot")
FRENCH_TAROT_DECK = Deck("french_tarot")
