"""Why a stage refuses a move. The words name only the move, and what everybody has heard."""

from __future__ import annotations

import functools

from trickcore.cards import Card, CardSet, Deck, Suit, _names
from trickcore.errors import IllegalMove, Reason
from trickcore.rules._move_names import move_name
from trickcore.rules._values import Bid, Call, Move
from trickcore.stages import Auction, CallCard, Exchange, PassCards, Stage, TrickBids
from trickcore.tricks._refusals import refusal

_MOST_LISTED = 12


def stage_refusal(
    stage: Stage, deck: Deck, move: Move | None, legal: tuple[Move, ...], hand: CardSet, standing: Move | None
) -> IllegalMove:
    """`move` is None if it is no move of these rules. `standing` is the highest bid of an auction."""
    if isinstance(stage, (CallCard, Exchange, PassCards)):
        if not isinstance(move, Card):
            return refusal(Reason.CARD_EXPECTED, legal, deck)
        if isinstance(stage, CallCard):
            return refusal(Reason.CANNOT_CALL, legal, deck, move, key=_why_not_called(stage, move, hand))
        if isinstance(stage, Exchange) and move in hand:
            key = None if _keeps_honours(stage, deck) else "must_keep"
            key = "last_resort" if move in [*stage.last_resort] else key
            return refusal(Reason.CANNOT_DISCARD, legal, deck, move, key=key)
        return refusal(Reason.NOT_IN_HAND, legal, deck, move)
    if isinstance(stage, Auction) and isinstance(move, (Call, Bid)):
        if stage.throw_in and str(move) == stage.throw_in.word:
            return refusal(Reason.CANNOT_THROW_IN, legal, deck, word=move_name(move, deck))
        words = [offer.word for offer in stage.offers]
        if str(move) in words:
            place, bid = words.index(str(move)), move_name(move, deck)
            if standing is not None and place <= words.index(str(standing)):
                return refusal(Reason.BID_TOO_LOW, legal, deck, bid=bid, standing=move_name(standing, deck))
            word = str(stage.offers[place].needs)
            needs = move_name(Bid.PLAY if word == Bid.PLAY.value else Call(word), deck)
            return refusal(Reason.BID_NOT_OPEN, legal, deck, bid=bid, needs=needs)
    if (
        isinstance(stage, TrickBids)
        and isinstance(move, Call)
        and move.word in map(str, range(len(legal) + 1))
    ):
        return refusal(Reason.BIDS_WOULD_BE_EVEN, legal, deck, bid=move_name(move, deck))
    if legal == (Bid.PLAY, Bid.PASS):
        return refusal(Reason.BID_EXPECTED, legal, deck)
    listed = functools.partial(_listed, legal, deck)
    return refusal(Reason.BID_EXPECTED, legal, deck, key="word_expected", words=listed)


def _why_not_called(stage: CallCard, card: Card, hand: CardSet) -> str | None:
    """None if it is the bid that forbids it."""
    if stage.cards is None:
        return None
    is_open = True
    for tier in (stage.cards, *stage.tiers):
        if card in [*tier]:
            return None if is_open else "call_not_open"
        is_open &= all(earlier in hand for earlier in tier)
    return "never_called"


def _keeps_honours(stage: Exchange, deck: Deck) -> bool:
    """Whether it is the kings, the Fool and some trumps that may not be discarded."""
    kept = CardSet(card for card in stage.never if isinstance(card, Card))
    kings = CardSet(card for card in deck if card.rank == _names.KING and card.suit is not Suit.TRUMPS)
    has_fool = Card.from_id(_names.FOOL) in kept
    return has_fool and kept - kept.of(Suit.TRUMPS) == kings and not stage.last_resort


def _listed(moves: tuple[Move, ...], deck: Deck, language: str) -> str:
    """The legal words, without the middle of a long list."""
    words = [move_name(move, deck).text(language) for move in moves]
    return ", ".join(
        words if len(words) <= _MOST_LISTED else [*words[: _MOST_LISTED - 3], "...", *words[-2:]]
    )
