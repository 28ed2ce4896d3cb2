"""Swapping the turn-up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast, final

from trickcore.cards import Card, CardSet, Deck
from trickcore.declaring._declared import Cards, Declared, FrozenCards, cards_in, frozen_cards
from trickcore.errors import InvalidRules

SWAP_WORD = "swap"


@final
class Swap(Declared):
    """Lets a seat take the turn-up, and leave a card of the same suit in its place. The move is ``"swap"``.
    A seat makes it at its turn, before its card, while the turn-up is undrawn, and once its side has won a
    trick. It may swap again in the same turn.

    :param give: the card to give, with at most one in each suit, such as ``"7"``.
    :param take: the turn-ups that it may be given for.
    """

    __slots__ = ("give", "take")
    __module__ = "trickcore"
    _fields = ("give", "take")
    give: FrozenCards
    take: FrozenCards

    def __init__(self, give: Cards, take: Cards) -> None:
        self._set(frozen_cards(give, "give"), frozen_cards(take, "take"))

    def _resolved(self, deck: Deck) -> Swap:
        give, take = cards_in(deck, self.give, "give"), cards_in(deck, self.take, "take")
        if len({card.suit for card in give}) < len(give):
            raise InvalidRules("give may have at most one card of each suit")
        if not any(give.of(card.suit) for card in take):
            raise InvalidRules("give and take have no suit in common")
        return Swap(give, take)


def cards_to_give(swaps: Iterable[Swap]) -> dict[Card, Card]:
    """By the turn-up."""
    pairs: dict[Card, Card] = {}
    for swap in swaps:
        for turn_up in cast(CardSet, swap.take):
            for card in cast(CardSet, swap.give).of(turn_up.suit):
                if pairs.setdefault(turn_up, card) is not card:
                    raise InvalidRules(f"swaps: two cards could be given for {turn_up}")
    return pairs


def most_swaps(swaps: Iterable[Swap]) -> int:
    """In one deal."""
    pairs, most = cards_to_give(swaps), 0
    for turn_up in pairs:
        card, chain = turn_up, 0
        while card in pairs:
            card, chain = pairs[card], chain + 1
            if chain > len(pairs):
                raise InvalidRules(f"swaps: from a turn-up of {turn_up}, the swapping could go on for ever")
        most = max(most, chain)
    return most
