"""The words of an auction."""

from dataclasses import field
from typing import Annotated, cast, final

from trickcore.cards import CardSet
from trickcore.declaring._cards import NO_CARDS, Cards
from trickcore.declaring._declared import Declared, declared
from trickcore.declaring._field_types import (
    CARDS,
    WORD,
    Aliases,
    Setting,
    SomeCards,
    Text,
    Value,
    integer,
    optional,
)
from trickcore.errors import InvalidRules


@final
@declared
class Offer(Declared):
    """One bid of an :class:`Auction`.

    :param word: what a seat says. ``"play"`` is ``Bid.PLAY``, and any other word a :class:`~trickcore.Call`.
    :param value: from 0 to 30,000. A score formula reads it as ``bid``. With no formula, it is the points
        that the soloist's side needs.
    :param needs: the word of a lower offer, which somebody must have bid first.
    :param calls: the only cards that a later :class:`CallCard` may name, if this offer wins.
    :param stock_side: if this offer wins, there is no :class:`Exchange`. The stock stays unseen, and counts
        for this side: 0 is the soloist's, and 1 the other.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    __module__ = "trickcore.stages"

    word: Text
    value: Value
    needs: Annotated[str | None, optional(WORD)] = None
    calls: Annotated[Cards | None, optional(CARDS)] = None
    stock_side: Annotated[int | None, optional(integer(0, 1))] = None
    aliases: Aliases = field(default=(), compare=False)


@final
@declared
class ThrowIn(Declared):
    """A word that a seat with the right hand may say in an :class:`Auction`, in place of a bid or a pass. It
    throws the deal in.

    :param word: what the seat says.
    :param cards: those that the seat must hold. It shows them.
    :param without: those that it must not hold.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    __module__ = "trickcore.stages"

    word: Text
    cards: SomeCards = NO_CARDS
    without: SomeCards = NO_CARDS
    aliases: Aliases = field(default=(), compare=False)

    def _resolved(self, setting: Setting) -> "ThrowIn":
        throw_in = super()._resolved(setting)
        cards, without = cast(CardSet, throw_in.cards), cast(CardSet, throw_in.without)
        if not cards and len(without) < setting.players:
            raise InvalidRules("with no cards and so few in without, every deal could be thrown in")
        if cards & without or len(cards) > setting.hand_size:
            raise InvalidRules(f"no hand of {setting.hand_size} has all of cards and none of without")
        return throw_in
