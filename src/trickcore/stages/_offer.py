"""A word that a stage offers, and what follows from saying it."""

from dataclasses import field
from typing import Annotated, final

from trickcore.declaring._cards import Cards
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import CARDS, WORD, Aliases, Text, Value, integer, optional
from trickcore.rules._condition import Conditional


@final
@declared
class Offer(Conditional):
    """One bid of an :class:`Auction`.

    :param word: what a seat says. ``"play"`` is ``Bid.PLAY``, and any other word a :class:`~trickcore.Call`.
    :param value: from 0 to 30,000. A score formula reads it as ``bid``. With no formula, it is the points
        that the soloist's side needs.
    :param needs: the word of a lower offer, which somebody must have bid first.
    :param calls: the only cards that a later :class:`CallCard` may name, if this offer wins.
    :param stock_side: if this offer wins, there is no :class:`Exchange`. The stock stays unseen, and counts
        for this side: 0 is the soloist's, and 1 the other.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    :param when: a :ref:`condition <conditions>` that must hold for the seat that bids it.
    """

    __module__ = "trickcore.stages"

    word: Text
    value: Value
    needs: Annotated[str | None, optional(WORD)] = None
    calls: Annotated[Cards | None, optional(CARDS)] = None
    stock_side: Annotated[int | None, optional(integer(0, 1))] = None
    aliases: Aliases = field(default=(), compare=False)
