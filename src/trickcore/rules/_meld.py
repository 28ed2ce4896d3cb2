"""Cards that a seat may show for the score."""

from __future__ import annotations

from typing import final

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore._plumbing.arguments import whole
from trickcore.cards import CardSet, Deck
from trickcore.declaring._declared import (
    NO_CARDS,
    Cards,
    Declared,
    FrozenCards,
    cards_in,
    cards_in_order,
    frozen_cards,
    frozen_in_order,
)
from trickcore.errors import InvalidRules, wrong_type
from trickcore.rules._stage import Aliases, checked_aliases, checked_word


@final
class Meld(Declared):
    """A word that a seat may say at its turn in the first trick, before its card. It shows some cards, and
    one card may serve in several melds. Of the melds that list the same ``cards``, a seat may declare one.

    :param word: what the seat says.
    :param value: from 0 to 30,000. A score formula reads the sum as ``melds``. It is no part of ``points``.
    :param cards: those that the seat must hold. One that it had to discard face up counts too, and is shown
        again if the hand alone is not enough.
    :param count: if that many of the cards are enough. The seat shows the first that it holds, in the order
        listed, and so shows that it lacks those that it skips.
    :param without: cards that the seat must not hold.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    __slots__ = ("aliases", "cards", "count", "value", "without", "word")
    __module__ = "trickcore"
    _fields = ("word", "value", "cards", "count", "without", "aliases")
    word: str
    value: int
    cards: FrozenCards
    count: int | None
    without: FrozenCards
    aliases: tuple[str, ...]

    def __init__(
        self,
        word: str,
        value: int,
        cards: Cards,
        count: int | None = None,
        without: Cards = NO_CARDS,
        aliases: Aliases = (),
    ) -> None:
        if count is not None and isinstance(cards, (set, frozenset)):
            raise wrong_type("cards", "in an order, since a count is given", cards)
        self._set(
            checked_word(word, "word"),
            whole(value, "value", 0, MAX_POINTS, InvalidRules),
            (frozen_cards if count is None else frozen_in_order)(cards, "cards"),
            None if count is None else whole(count, "count", 1, 78, InvalidRules),
            frozen_cards(without, "without"),
            checked_aliases(aliases),
        )

    def _resolved(self, deck: Deck) -> Meld:
        cards, without = cards_in_order(deck, self.cards, "cards"), cards_in(deck, self.without, "without")
        if not cards:
            raise InvalidRules("cards is empty")
        if len(cards) < (self.count or 0):
            raise InvalidRules(f"count is {self.count}, but cards lists {len(cards)}")
        if both := CardSet(cards) & without:
            raise InvalidRules(f"{deck.name(both[0])} is in both cards and without")
        return self._replace(
            cards=cards, count=None if self.count == len(cards) else self.count, without=without
        )

    @property
    def _size(self) -> int:
        """How many cards it shows, once they have been read."""
        return self.count or len(self.cards)
