"""Calling a secret partner."""

from __future__ import annotations

from typing import final

from trickcore._declaring import Cards, FrozenCards, cards_in, flag, frozen_cards
from trickcore.errors import InvalidRules
from trickcore.stages._stage import Role, Seat, Setting, Stage


@final
class CallCard(Stage):
    """The soloist names a card. Its holder joins side 0, and tells nobody until it plays the card. A soloist
    that holds the card, or calls one that nobody holds, plays alone.

    :param cards: those that may be called; by default any. An :class:`Offer` may narrow them.
    :param names_trump: whether the card's suit becomes the trump suit.
    """

    __slots__ = ("cards", "names_trump")
    __module__ = "trickcore.stages"
    _fields = ("cards", "names_trump")
    cards: FrozenCards | None
    names_trump: bool

    def __init__(self, cards: Cards | None = None, names_trump: bool = False) -> None:
        self._set(None if cards is None else frozen_cards(cards, "cards"), flag(names_trump, "names_trump"))

    def _resolved(self, setting: Setting) -> CallCard:
        if setting.players < 3:
            raise InvalidRules("a partner needs at least 3 players")
        return (
            self if self.cards is None else self._replace(cards=cards_in(setting.deck, self.cards, "cards"))
        )

    def _first_seat(self) -> Role:
        return Seat.SOLOIST
