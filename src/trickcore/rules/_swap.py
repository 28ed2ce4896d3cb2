"""Swapping the turn-up."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal, cast, final

from trickcore.cards import Card, CardSet
from trickcore.declaring._cards import Cards
from trickcore.declaring._declared import Declared, declared
from trickcore.declaring._field_types import Flag, Setting, choice_of
from trickcore.declaring._trump_cards import NAMED_CARDS, in_any_suit
from trickcore.errors import InvalidRules

SWAP_WORD = "swap"


@final
@declared
class Swap(Declared):
    """Lets a seat take the turn-up, and leave a card of the same suit in its place. The move is ``"swap"``.
    A seat makes it at its turn, before its card, while the turn-up is still to be drawn. It may swap again in
    the same turn.

    :param give: the card to give, with at most one in each suit, such as ``"7"`` or ``"7 of trumps"``.
    :param take: the turn-ups that it may be given for.
    :param on: ``"any turn"``, or ``"lead"`` if only a leader may swap.
    :param needs_trick: whether the seat's side must have won a trick first.
    """

    __module__ = "trickcore"

    give: Annotated[Cards, NAMED_CARDS]
    take: Annotated[Cards, NAMED_CARDS]
    on: Annotated[Literal["any turn", "lead"], choice_of("any turn", "lead")] = "any turn"
    needs_trick: Flag = True

    def _resolved(self, setting: Setting) -> "Swap":
        read = self._resolved_fields(setting)
        # The turn-up's suit is trumps, so "7 of trumps" is the 7 of whichever suit it has.
        give, take = (in_any_suit(read[name], setting.deck) for name in ("give", "take"))
        if len({card.suit for card in give}) < len(give):
            raise InvalidRules("give may have at most one card of each suit")
        if not any(give.of(card.suit) for card in take):
            raise InvalidRules("give and take have no suit in common")
        return replace(self, give=give, take=take)


def swaps_by_turn_up(swaps: Iterable[Swap]) -> dict[Card, tuple[Card, Swap]]:
    """The card to give for it, and the swap that allows that."""
    pairs: dict[Card, tuple[Card, Swap]] = {}
    for swap in swaps:
        for turn_up in cast(CardSet, swap.take):
            for card in cast(CardSet, swap.give).of(turn_up.suit):
                given, first = pairs.setdefault(turn_up, (card, swap))
                if given is not card:
                    raise InvalidRules(f"swaps: two cards could be given for {turn_up}")
                if (first.on, first.needs_trick) != (swap.on, swap.needs_trick):
                    raise InvalidRules(f"swaps: two of them differ on when {turn_up} may be taken")
    return pairs


def cards_to_give(swaps: Iterable[Swap]) -> dict[Card, Card]:
    """By the turn-up."""
    return {turn_up: card for turn_up, (card, _) in swaps_by_turn_up(swaps).items()}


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
