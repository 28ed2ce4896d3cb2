"""Calling a secret partner."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from trickcore._engine.rules.limits import MAX_TIERS
from trickcore.cards import CardSet
from trickcore.declaring._declared import Cards, FrozenCards, cards_in, flag, frozen_cards, listed
from trickcore.errors import InvalidRules
from trickcore.rules._stage import Role, Seat, Setting, Stage


@final
class CallCard(Stage):
    """The soloist names a card. Its holder joins side 0, and tells nobody until it plays the card. A soloist
    that holds the card, or calls one that nobody holds, plays alone.

    :param cards: those that may be called; by default any. An :class:`Offer` may narrow them.
    :param names_trump: whether the card's suit becomes the trump suit.
    :param tiers: up to eight more sets of cards, such as ``["Q", "N"]``. A soloist may call from one if it
        holds all of ``cards`` and of the tiers before. Such a call shows that it does.
    :param may_open_suit: whether the first lead may be another card of the called card's suit. If not, that
        is a ban, which comes after those of the rules.
    """

    __slots__ = ("cards", "may_open_suit", "names_trump", "tiers")
    __module__ = "trickcore.stages"
    _fields = ("cards", "names_trump", "tiers", "may_open_suit")
    cards: FrozenCards | None
    names_trump: bool
    tiers: tuple[FrozenCards, ...]
    may_open_suit: bool

    def __init__(
        self,
        cards: Cards | None = None,
        names_trump: bool = False,
        tiers: Iterable[Cards] = (),
        may_open_suit: bool = True,
    ) -> None:
        tiers = listed(tiers, "tiers", (str, CardSet, list, tuple), "text, a CardSet or a list", MAX_TIERS)
        self._set(
            None if cards is None else frozen_cards(cards, "cards"),
            flag(names_trump, "names_trump"),
            tuple(frozen_cards(tier, "tiers") for tier in tiers),
            flag(may_open_suit, "may_open_suit"),
        )

    def _resolved(self, setting: Setting) -> CallCard:
        if setting.players < 3:
            raise InvalidRules("a partner needs at least 3 players")
        cards = None if self.cards is None else cards_in(setting.deck, self.cards, "cards")
        tiers = [cards_in(setting.deck, tier, "tiers") for tier in self.tiers]
        earlier = setting.deck.cards if cards is None else cards
        for tier in tiers:
            if not tier or tier & earlier:
                raise InvalidRules("tiers must each list cards that are not in cards or in an earlier tier")
            earlier |= tier
        return self._replace(cards=cards, tiers=tiers)

    def _first_seat(self) -> Role:
        return Seat.SOLOIST
