"""The auction, and its offers."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Annotated, Literal, cast, final

from trickcore._engine.rules.limits import MAX_CHOICES
from trickcore._messages import Message
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.cards import CardSet, Deck
from trickcore.declaring._cards import NO_CARDS
from trickcore.declaring._declared import Declared, declared, part_of
from trickcore.declaring._field_types import (
    Aliases,
    Flag,
    Setting,
    SomeCards,
    Text,
    choice_of,
    list_of,
    optional,
)
from trickcore.declaring._roles import Role, Seat, SomeSeat
from trickcore.errors import IllegalMove, InvalidRules, Reason, shown
from trickcore.game import Game
from trickcore.rules._definition import Definition
from trickcore.rules._move_names import move_name
from trickcore.rules._stage import Attempt, Effect, Settings, Stage, Word, effects_of, refuse_if
from trickcore.rules._values import Bid, Call, Move, word_move
from trickcore.scoring._nodes import Op
from trickcore.stages._call_card import CallCard
from trickcore.stages._offer import Offer, effects_of_offers, offer_for
from trickcore.view import _facts
from trickcore.view._events import BidMade, Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View

MAX_OFFERS = MAX_CHOICES - 1  # one choice is the pass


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


@final
@declared
class Auction(Stage):
    """Rising bids. The highest bidder is the soloist, on side 0, and the other seats are side 1.

    :param offers: up to 79, from the lowest. A bid must come later in this list than the standing one, and
        the last ends the auction at once.
    :param first: who speaks first.
    :param once: whether each seat speaks once. Otherwise the turn goes round until a bid stands and all the
        others have passed. A pass is final.
    :param all_pass: if nobody bids, ``"redeal"`` throws the deal in, and ``"dealer"`` makes the dealer the
        soloist at the lowest offer. An auction with ``when`` needs ``"dealer"``, which is what happens if it
        is skipped.
    :param throw_in: a :class:`ThrowIn`, with which one seat may throw the deal in. It counts as an offer
        towards the 79.
    """

    offers: Annotated[Sequence[Offer], list_of(part_of(Offer), MAX_OFFERS, least=1)]
    first: SomeSeat = Seat.AFTER_DEALER
    once: Flag = False
    all_pass: Annotated[Literal["redeal", "dealer"], choice_of("redeal", "dealer")] = "redeal"
    throw_in: Annotated[ThrowIn | None, optional(part_of(ThrowIn))] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        words = [offer.word for offer in self.offers]
        refuse_if(
            self.throw_in and len(words) == MAX_OFFERS, f"offers may have at most {MAX_OFFERS - 1} entries"
        )
        for place, offer in enumerate(self.offers):
            if offer.needs is not None and offer.needs not in words[:place]:
                raise InvalidRules(
                    f"offers: {shown(offer.word)} needs {shown(offer.needs)}, which is not a lower offer"
                )

    def _offer(self, move: Move | None) -> Offer | None:
        return offer_for(self.offers, move)

    def _throws_in(self, move: Move | None) -> bool:
        return bool(move and self.throw_in and self.throw_in.word == str(move))

    def _effects(self) -> Effect:
        return Effect.CHOOSES_SOLOIST | effects_of_offers(self.offers)

    def _first_seat(self) -> Role:
        return self.first

    def _words(self, setting: Setting) -> Sequence[Word]:
        words = [offer._as_word(is_bid=True) for offer in self.offers]
        if last := self.throw_in:
            words.append(
                Word(
                    last.word,
                    aliases=last.aliases,
                    is_in_formulas=False,
                    throws_in=(last.cards, last.without),
                )
            )
        return words

    def _most_moves(self, setting: Setting) -> int:
        return setting.players if self.once else setting.players - 1 + len(self.offers)

    def _settings(self) -> Settings:
        return Settings(may_pass=True, once=self.once, dealer_must_play=self.all_pass == "dealer")

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(
            self.when is not None and self.all_pass != "dealer",
            "stages: an Auction with when needs all_pass='dealer', so that there is a soloist without it",
        )
        is_stock_taken = Effect.TAKES_STOCK in effects_of(earlier)
        for offer in self.offers:
            if offer.calls is not None and not rules.does(Effect.CALLS_PARTNER):
                raise InvalidRules(f"stages: the offer {offer.word!r} has calls, but no CallCard")
            if offer.stock_side is not None and is_stock_taken:
                raise InvalidRules(
                    f"stages: the stock_side of the offer {offer.word!r} comes after the Exchange"
                )
        refuse_if(
            is_stock_taken and (self.all_pass == "redeal" or self.throw_in),
            "stages: a deal cannot be thrown in after its Exchange, so the Auction must come first or have "
            "all_pass='dealer' and no throw_in",
        )

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        offer, standing = self._offer(attempt.move), self._offer(attempt.standing)
        if offer is None:
            is_throw_in = self._throws_in(attempt.move)
            return attempt.refused(Reason.CANNOT_THROW_IN) if is_throw_in else attempt.word_expected()
        if standing and self.offers.index(offer) <= self.offers.index(standing):
            return attempt.refused(Reason.BID_TOO_LOW, standing=_name_of(standing.word, attempt.deck))
        return attempt.refused(Reason.BID_NOT_OPEN, needs=_name_of(str(offer.needs), attempt.deck))

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        rules, deck, legal = view.rules, view.rules.deck, view.legal_moves()
        offers = [offer for offer in map(self._offer, legal) if offer]
        if len(self.offers) == 1:
            yield Message("task.offer", word=_name_of(self.offers[0].word, deck))
            if _facts.bid_is_target(rules):
                yield Message("task.would_need", points=_points_needed(view, self.offers[0]))
        else:
            said = {str(bid) for bid in _facts.last_bids(view).values()}
            made = [_name_of(offer.word, deck) for offer in self.offers if offer.word in said]
            yield Message("task.outbid", bid=made[-1]) if made else Message("task.open_bidding")
            if any(offer.calls is not None for offer in offers):
                yield Message("task.bid_limits_call")
            targets = [offer.word for offer in self.offers if offer.word == str(offer.value)]
            if any(offer.word in targets for offer in offers) and _facts.bid_is_target(rules):
                yield Message("task.bid_is_target", first=targets[0])
        for offer in offers:
            if offer.stock_side is not None:
                key = "task.stock_against" if offer.stock_side else "task.stock_for"
                yield Message(key, bid=_name_of(offer.word, deck))
        for word in filter(self._throws_in, legal):
            yield Message("task.throw_in", word=move_name(word, deck))

    def _event(self, seat: int, move: Bid | Call, dealer: int) -> Event:
        return BidMade(seat, move)._noting(word_is="throw_in" if self._throws_in(move) else "offer")

    def _reason(self, view: View, move: Bid | Call, sample: Game) -> tuple[Motive, Message]:
        rules, offer = view.rules._definition, self._offer(move)
        if offer is None and move is Bid.PASS:
            return Motive.PASSES, _phrases.with_hand(view, "pass")
        if offer is None:
            return Motive.THROWS_IN, _phrases.with_hand(view, "throws_in")
        if move is Bid.PLAY and offer is self.offers[-1] and not rules.does(Effect.CALLS_PARTNER):
            return Motive.BIDS, _phrases.with_hand(view, "play")
        reason = _phrases.with_hand(view, "bids", bid=move_name(move, view.rules.deck))
        if trumps := offer._makes_trumps(view):
            reason = _phrases.joined(reason, trumps)
        for call in rules.stages:
            if isinstance(call, CallCard) and offer.calls is not None:
                allowed = call._callable(offer.calls, view.rules.deck)
                held = Message("phrase.may_call", count=len(allowed), held=len(allowed & view.hand))
                reason = _phrases.joined(reason, held)
        return Motive.BIDS, reason

    def _trade_offs(self, view: View, move: Bid | Call, sample: Game) -> Iterator[Message]:
        rules = view.rules._definition
        if move is Bid.PASS:
            yield Message(f"phrase.pass_{_after_a_pass(sample)}")
        if (offer := self._offer(move)) is None:
            return
        cards = Message("phrase.cards", count=rules.stock_size)
        if offer.stock_side is not None:
            yield Message("phrase.stock_against" if offer.stock_side else "phrase.stock_for", cards=cards)
        elif any(
            Effect.TAKES_STOCK in s._effects() and s._first_seat() is Seat.SOLOIST for s in rules.stages
        ):
            yield Message("phrase.takes_stock", cards=cards)
        if _facts.bid_is_target(view.rules):
            yield Message("phrase.would_need", points=_points_needed(view, offer))
        elif any(node.op is Op.BID for node in rules.program):
            yield Message("phrase.bid_value", value=offer.value)


def _name_of(word: str, deck: Deck) -> Message:
    return move_name(word_move(word), deck)


def _points_needed(view: View, offer: Offer) -> Message:
    return Message("phrase.points", count=_facts.real_points(view.rules, offer.value))


def _after_a_pass(sample: Game) -> str:
    after = sample.copy()
    after.play(Bid.PASS)
    if after.is_over:
        return "throws_in"
    if after.soloist is None:
        return "leaves_open"
    return "must_play" if after.soloist == sample.turn else "settles"
