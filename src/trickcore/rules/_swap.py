"""Swapping the turn-up."""

from collections.abc import Iterable
from typing import cast, final

from trickcore.cards import Card, CardSet
from trickcore.declaring._declared import Declared, declared
from trickcore.declaring._field_types import Setting, SomeCards
from trickcore.errors import InvalidRules

SWAP_WORD = "swap"


@final
@declared
class Swap(Declared):
    """Lets a seat take the turn-up, and leave a card of the same suit in its place. The move is ``"swap"``.
    A seat makes it at its turn, before its card, while the turn-up is undrawn, and once its side has won a
    trick. It may swap again in the same turn.

    :param give: the card to give, with at most one in each suit, such as ``"7"``.
    :param take: the turn-ups that it may be given for.
    """

    __module__ = "trickcore"

    give: SomeCards
    take: SomeCards

    def _resolved(self, setting: Setting) -> "Swap":
        swap = super()._resolved(setting)
        give, take = cast(CardSet, swap.give), cast(CardSet, swap.take)
        if len({card.suit for card in give}) < len(give):
            raise InvalidRules("give may have at most one card of each suit")
        if not any(give.of(card.suit) for card in take):
            raise InvalidRules("give and take have no suit in common")
        return swap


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
