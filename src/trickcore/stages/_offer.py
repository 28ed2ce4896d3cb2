"""A word that a stage offers, and what follows from saying it."""

from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Annotated, final

from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.cards import Deck, Suit
from trickcore.cards._vocabulary import SUIT_WORDS
from trickcore.cards.suit import SUITS
from trickcore.declaring._cards import Cards
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import (
    CARDS,
    WORD,
    Aliases,
    Flag,
    Setting,
    Text,
    Value,
    integer,
    member_of,
    optional,
)
from trickcore.rules._condition import Conditional
from trickcore.rules._move_names import move_name
from trickcore.rules._stage import Effect, Word, refuse_if
from trickcore.rules._trick_record import TRICK
from trickcore.rules._values import Move, word_move
from trickcore.tricks import TrickRules
from trickcore.view.core import View


@final
@declared
class Offer(Conditional):
    """One bid of an :class:`Auction`, or one word of a :class:`Declare`. A bid takes effect if it wins.

    :param word: what a seat says. ``"play"`` is ``Bid.PLAY``, and any other word a :class:`~trickcore.Call`.
    :param value: from 0 to 30,000. A score formula reads it as ``bid``. With no formula, it is the points
        that the soloist's side needs.
    :param needs: the word of a lower offer, which somebody must have bid first.
    :param calls: the only cards that a later :class:`CallCard` may name, if this offer wins.
    :param stock_side: if this offer wins, there is no :class:`Exchange`. The stock stays unseen, and counts
        for this side: 0 is the soloist's, and 1 the other.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    :param trump: the suit that it makes trumps.
    :param trick: the rules of a trick that it selects, for the same deck. There is then no trump suit, unless
        this offer or a later word names one.
    :param alone: the speaker's partners sit out. They play no cards, and their hands stay hidden. A lead that
        would be theirs goes to the next seat.
    :param when: a :ref:`condition <conditions>` that must hold for the seat that says it.
    """

    __module__ = "trickcore.stages"

    word: Text
    value: Value = 0
    needs: Annotated[str | None, optional(WORD)] = None
    calls: Annotated[Cards | None, optional(CARDS)] = None
    stock_side: Annotated[int | None, optional(integer(0, 1))] = None
    aliases: Aliases = field(default=(), compare=False)
    trump: Annotated[Suit | None, optional(member_of(Suit, wanted="a Suit"))] = None
    trick: Annotated[TrickRules | None, optional(TRICK)] = None
    alone: Flag = False

    def _resolved(self, setting: Setting) -> "Offer":
        refuse_if(self.trump is Suit.TRUMPS, "trump must be a plain suit; for none, give a trick alone")
        refuse_if(self.trick and self.trick.deck != setting.deck, "trick must have the deck of the rules")
        return super()._resolved(setting)

    def _as_word(self, *, is_bid: bool) -> Word:
        return Word(
            self.word,
            self.value,
            self.aliases,
            is_bid,
            self.needs,
            self.calls,
            self.stock_side,
            self.when,
            self.trump,
            self.trick,
            self.alone,
            None if is_bid else self,
        )

    def _name(self, deck: Deck) -> Message:
        return move_name(word_move(self.word), deck)

    def _is_a_suit(self) -> bool:
        """Whether its word is just a name of the suit that it makes trumps."""
        return self.trump is not None and SUIT_WORDS.get(self.word) == SUITS.index(self.trump)

    def _makes_trumps(self, view: View) -> Message | None:
        return self.trump and _phrases.makes_trumps(view, self.trump, self.trick)


def offer_for(offers: Iterable[Offer], move: Move | None) -> Offer | None:
    return next((offer for offer in offers if move and offer.word == str(move)), None)


def effects_of_offers(offers: Sequence[Offer]) -> Effect:
    selects = Effect.OFFERS_PLAY if any(offer.trump or offer.trick for offer in offers) else Effect.NOTHING
    return selects | Effect.SITS_OUT if any(offer.alone for offer in offers) else selects


def going_alone(offers: Iterable[Offer], deck: Deck) -> list[Message]:
    """For a prompt."""
    return [Message("task.alone", word=offer._name(deck)) for offer in offers if offer.alone][:1]
