"""What a word, a called card or a passed card does. Every statement is a fact of the view."""

from __future__ import annotations

from typing import cast

from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.cards import Card, CardSet, Suit
from trickcore.rules import Bid, Move
from trickcore.rules._move_names import move_name
from trickcore.rules._swap import cards_to_give
from trickcore.stages import Auction, CallCard, NameTrump, TrickBids
from trickcore.view import View


def word_reason(view: View, move: Move) -> tuple[Motive, Message]:
    stage = view.stage
    if stage is None:
        return _aside_reason(view, move)
    if isinstance(stage, NameTrump):
        return Motive.NAMES_TRUMP, _names_trump(view, Suit(str(move)))
    hand = {"length": _phrases.length(view), "strength": _phrases.strength(view)}
    if move is Bid.PASS:
        return Motive.PASSES, Message("advice.pass", **hand)
    if isinstance(stage, TrickBids):
        return Motive.BIDS, Message("advice.bids", bid=Message("phrase.tricks", count=int(str(move))), **hand)
    if isinstance(stage, Auction) and stage.throw_in and stage.throw_in.word == str(move):
        return Motive.THROWS_IN, Message("advice.throws_in", **hand)
    if isinstance(stage, Auction):
        return Motive.BIDS, _offer_reason(view, stage, move, hand)
    return Motive.ANNOUNCES, Message("advice.announces", word=move_name(move, view.rules.deck), **hand)


def _aside_reason(view: View, move: Move) -> tuple[Motive, Message]:
    rules = view.rules._definition
    for meld in rules.melds:
        if meld.word == str(move):
            cards = Message("phrase.cards", count=meld._size)
            return Motive.MELDS, Message("advice.melds", cards=cards, value=meld.value)
    took = cast(Card, view.turn_up)
    gave, named = cards_to_give(rules.swaps)[took], rules.trick.deck._named
    return Motive.SWAPS, Message("advice.swaps", gave=named(gave), took=named(took))


def _offer_reason(view: View, auction: Auction, move: Move, hand: dict[str, Message]) -> Message:
    rules, call = view.rules, view.rules._definition.stage(CallCard)
    offer = next(offer for offer in auction.offers if offer.word == str(move))
    if move is Bid.PLAY and offer is auction.offers[-1] and not call:
        return Message("advice.play", **hand)
    reason = Message("advice.bids", bid=move_name(move, rules.deck), **hand)
    if call and isinstance(offer.calls, CardSet):
        allowed = offer.calls & call.cards if isinstance(call.cards, CardSet) else offer.calls
        fact = Message("phrase.may_call", count=len(allowed), held=len(allowed & view.hand))
        return _phrases.joined(reason, fact)
    return reason


def _names_trump(view: View, suit: Suit) -> Message:
    held = view.hand.of(suit)
    return Message("advice.names_trump", suit=view.rules.deck._named(suit), count=len(held))


def call_reason(view: View, stage: CallCard, card: Card) -> Message:
    others = (seat for seat in range(view.rules.players) if seat != view.seat)
    if card in view.unseen:
        reason = Message("advice.calls_unseen")
    elif any(card in view.known(seat) for seat in others):
        reason = Message("advice.calls_known")
    else:
        reason = Message("advice.calls_own" if card in view.hand else "advice.calls_nobody")
    return _phrases.joined(reason, _names_trump(view, card.suit)) if stage.names_trump else reason


def pass_reason(view: View, card: Card) -> Message:
    rules, described = view.rules, _phrases.described(view, card, in_suit=True)
    if value := rules.trick.points([card]):
        return Message("advice.gives_points", card=described, points=_phrases.face_value(rules, value))
    return Message("advice.gives", card=described)
