"""Cards that may not be played for a while."""

from __future__ import annotations

from typing import Literal, final

from trickcore._plumbing.arguments import one_of
from trickcore.cards import Deck
from trickcore.declaring._declared import Cards, Declared, FrozenCards, cards_in, frozen_cards
from trickcore.errors import InvalidRules


@final
class Ban(Declared):
    """Forbids some cards. Bans apply in order, after the duty to follow, and each lapses for a hand that has
    no other legal card.

    :param cards: a :class:`CardSet`, or text that lists cards, ranks and suits, such as ``"hearts QS"``.
    :param on: ``"lead"`` forbids leading them, and ``"first trick"`` playing them to that trick.
    :param until: the ban ends once any of these cards has been played.
    """

    __slots__ = ("cards", "on", "until")
    __module__ = "trickcore"
    _fields = ("cards", "on", "until")
    cards: FrozenCards
    on: Literal["lead", "first trick"]
    until: FrozenCards | None

    def __init__(
        self, cards: Cards, on: Literal["lead", "first trick"] = "lead", until: Cards | None = None
    ) -> None:
        self._set(
            frozen_cards(cards, "cards"),
            one_of(on, "on", ("lead", "first trick"), InvalidRules),
            None if until is None else frozen_cards(until, "until"),
        )

    def _resolved(self, deck: Deck) -> Ban:
        if not (cards := cards_in(deck, self.cards, "cards")):
            raise InvalidRules("cards is empty")
        until = None if self.until is None else cards_in(deck, self.until, "until")
        return Ban(cards, self.on, until or None)
