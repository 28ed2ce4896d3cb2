"""The auction, and its offers."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Annotated, Literal, cast, final

from trickcore._engine.rules.limits import MAX_CHOICES
from trickcore._messages import Message, in_series
from trickcore.advice import _phrases
from trickcore.advice._values import Motive
from trickcore.cards import Card, CardSet, Deck
from trickcore.declaring._cards import NO_CARDS
from trickcore.declaring._declared import Declared, declared, part_of
from trickcore.declaring._field_types import (
    WORD,
    Aliases,
    Flag,
    Setting,
    SomeCards,
    Text,
    choice_of,
    integer,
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
from trickcore.stages._offer import Offer, effects_of_offers, going_alone, offer_for
from trickcore.view import _facts
from trickcore.view._events import BidMade, Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View

MAX_OFFERS = MAX_CHOICES - 1  # one choice is the pass
MAX_ROUNDS = 4
DOUBLES = {"double": ("X", "dbl"), "redouble": ("XX", "rdbl", "redbl")}  # with their aliases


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
        if cards & without or len(cards) > setting.full_hand:
            raise InvalidRules(f"no hand of {setting.full_hand} has all of cards and none of without")
        return throw_in


@final
@declared
class Auction(Stage):
    """Rising bids. The highest bidder is the soloist. It is side 0, and the other seats are side 1.

    :param offers: up to 79, from the lowest. A bid must come later in this list than the standing one, and
        where a pass is final the last ends the auction at once.
    :param first: who speaks first.
    :param once: whether each seat speaks once. Otherwise the turn goes round until a bid stands and all the
        others have passed.
    :param all_pass: if nobody bids, ``"redeal"`` throws the deal in, and ``"dealer"`` makes the dealer the
        soloist at the lowest offer. With ``"stuck"``, the last seat to speak may not pass. An auction with
        ``when`` needs ``"dealer"``, which is what happens if it is skipped.
    :param throw_in: a :class:`ThrowIn`, with which one seat may throw the deal in. It counts as an offer
        towards the 79.
    :param keeps_sides: the seats stay on the sides that the rules give them, with those numbers.
    :param first_bid_wins: any bid ends the auction at once.
    :param rounds: up to 4. If everybody passes, the auction begins again, until it has had that many. A
        formula reads which it is in, or ended in, as ``auction_round``.
    :param hold: a word, such as ``"yes"``, which makes the auction a row of duels. The seat after ``first``
        bids, and ``first`` keeps each bid with this word, until one of them passes. Each later seat then bids
        against the survivor in the same way. If they all pass without a bid, ``first`` may bid.
    :param pass_is_final: if not, a seat that has passed still gets its later turns, and the auction ends when
        all the others have passed the last call. That cannot go with ``once``, ``throw_in``,
        ``first_bid_wins``, ``rounds`` or ``hold``.
    :param doubles: where a pass is not final, 1 lets an opponent say ``"double"`` to the standing bid, and 2
        also lets the bidder's side ``"redouble"``. A higher bid undoes both. A formula reads ``doubles``.
    :param first_of_strain: where a pass is not final, the soloist is the first of the highest bidder's side
        to have made a bid with the same ``trump`` and ``trick``.
    """

    offers: Annotated[Sequence[Offer], list_of(part_of(Offer), MAX_OFFERS, least=1)]
    first: SomeSeat = Seat.AFTER_DEALER
    once: Flag = False
    all_pass: Annotated[Literal["redeal", "dealer", "stuck"], choice_of("redeal", "dealer", "stuck")] = (
        "redeal"
    )
    throw_in: Annotated[ThrowIn | None, optional(part_of(ThrowIn))] = None
    keeps_sides: Flag = False
    first_bid_wins: Flag = False
    rounds: Annotated[int, integer(1, MAX_ROUNDS)] = 1
    hold: Annotated[str | None, optional(WORD)] = None
    pass_is_final: Flag = True
    doubles: Annotated[int, integer(0, len(DOUBLES))] = 0
    first_of_strain: Flag = False

    def __post_init__(self) -> None:
        super().__post_init__()
        words = [offer.word for offer in self.offers]
        most = MAX_OFFERS - bool(self.throw_in or self.doubles)
        refuse_if(len(words) > most, f"offers may have at most {most} entries")
        refuse_if(
            self.pass_is_final and (self.doubles or self.first_of_strain),
            "doubles and first_of_strain need pass_is_final=False",
        )
        refuse_if(
            not self.pass_is_final
            and (self.once or self.throw_in or self.first_bid_wins or self.rounds > 1 or self.hold),
            "pass_is_final=False cannot go with once, throw_in, first_bid_wins, rounds or hold",
        )
        refuse_if(
            self.hold and (self.once or self.first_bid_wins), "hold cannot go with once or first_bid_wins"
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

    def _holds(self, moves: Sequence[Move]) -> bool:
        """Whether one of them is the word that keeps a bid."""
        return any(str(move) == self.hold for move in moves)

    def _doubles_by(self, move: Move | None) -> int:
        """1 for its double, 2 for its redouble, and otherwise 0."""
        words = list(DOUBLES)[: self.doubles]
        return words.index(str(move)) + 1 if str(move) in words else 0

    @property
    def _rungs(self) -> int:
        """The calls other than the pass that one auction could have, where a pass is not final."""
        return 0 if self.pass_is_final else len(self.offers) * (1 + self.doubles)

    def _effects(self) -> Effect:
        sides = Effect.NOTHING if self.keeps_sides else Effect.MAKES_SIDES
        return Effect.CHOOSES_SOLOIST | sides | effects_of_offers(self.offers)

    def _first_seat(self) -> Role:
        return self.first

    def _words(self, setting: Setting) -> Sequence[Word]:
        words = [offer._as_word(is_bid=True) for offer in self.offers]
        words += [
            Word(word, aliases=aliases, is_in_formulas=False, doubles=True)
            for word, aliases in list(DOUBLES.items())[: self.doubles]
        ]
        if self.hold:
            words.append(Word(self.hold, is_in_formulas=False, holds=True))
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
        if self._rungs:  # each may have a pass by all but one of the others before it, and the first by all
            return (self._rungs + 1) * (setting.players - 1) + 1
        if self.once or self.first_bid_wins:
            return setting.players * self.rounds
        return setting.players * self.rounds - 1 + len(self.offers) * (2 if self.hold else 1)

    def _most_places(self, setting: Setting) -> int:
        """The built-in players need one more than a ladder takes, for a bid that they imagine."""
        return (self._rungs + 1) // 2 + 1 if self._rungs else self._most_moves(setting)

    def _settings(self) -> Settings:
        return Settings(
            may_pass=True,
            once=self.once,
            rounds=self.rounds,
            first_bid_wins=self.first_bid_wins,
            rungs=self._rungs,
            first_of_strain=self.first_of_strain,
            last_is_stuck=self.all_pass == "stuck",
            dealer_must_play=self.all_pass == "dealer",
        )

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(
            self.when is not None and self.all_pass != "dealer",
            "stages: an Auction with when needs all_pass='dealer', so that there is a soloist without it",
        )
        refuse_if(
            self.hold and isinstance(self.first, Card),
            "stages: with hold, first cannot be a card's holder, since another seat speaks before it",
        )
        is_stock_taken = Effect.EXCHANGES in effects_of(earlier)
        for offer in self.offers:
            if offer.calls is not None and not rules.does(Effect.CALLS_PARTNER):
                raise InvalidRules(f"stages: the offer {offer.word!r} has calls, but no CallCard")
            if offer.stock_side is not None and rules.sides != 2:
                raise InvalidRules(f"stages: the stock_side of the offer {offer.word!r} needs two sides")
            if offer.stock_side is not None and is_stock_taken:
                raise InvalidRules(
                    f"stages: the stock_side of the offer {offer.word!r} comes after the Exchange"
                )
        refuse_if(
            is_stock_taken and (self.all_pass != "dealer" or self.throw_in),
            "stages: a deal cannot be thrown in after its Exchange, so the Auction must come first or have "
            "all_pass='dealer' and no throw_in",
        )

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        offer, standing = self._offer(attempt.move), self._offer(attempt.standing)
        if attempt.move is Bid.PASS:
            return attempt.refused(Reason.MUST_BID)
        if doubles := self._doubles_by(attempt.move):
            key = "doubled_already" if attempt.doubles >= doubles else f"cannot_{attempt.move}"
            return attempt.refused(Reason.CANNOT_DOUBLE, key)
        if offer is None or self._holds(attempt.legal):
            is_throw_in = self._throws_in(attempt.move)
            return attempt.refused(Reason.CANNOT_THROW_IN) if is_throw_in else attempt.word_expected()
        if standing and self.offers.index(offer) <= self.offers.index(standing):
            return attempt.refused(Reason.BID_TOO_LOW, standing=_name_of(standing.word, attempt.deck))
        return attempt.refused(Reason.BID_NOT_OPEN, needs=_name_of(str(offer.needs), attempt.deck))

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        deck, legal = view.rules.deck, view.legal_moves()
        offers = [offer for offer in map(self._offer, legal) if offer]
        if self._holds(legal):
            yield Message("task.hold", word=_name_of(str(self.hold), deck), bid=self._standing(view))
        elif not offers:
            yield Message("task.only_pass" if len(legal) == 1 else "task.no_higher_bid")
        elif Bid.PASS not in legal:
            yield Message("task.stuck", words=_quoted(offers, deck))
        elif len(self.offers) == 1:
            yield Message("task.offer", word=self.offers[0]._name(deck))
            if _facts.bid_is_target(view.rules):
                yield Message("task.would_need", points=_points_needed(view, self.offers[0]))
        elif self.first_bid_wins:
            yield Message("task.first_bid", words=_quoted(offers, deck))
        else:
            yield from self._task_of_outbidding(view, offers)
        if offers and all(offer._is_a_suit() for offer in offers):
            yield Message("task.bid_names_trump")
        for offer in offers:
            if offer.stock_side is not None:
                key = "task.stock_against" if offer.stock_side else "task.stock_for"
                yield Message(key, bid=_name_of(offer.word, deck))
        yield from going_alone(offers, deck)
        for word in filter(self._doubles_by, legal):
            yield Message("task.double", word=move_name(word, deck))
        for word in filter(self._throws_in, legal):
            yield Message("task.throw_in", word=move_name(word, deck))

    def _standing(self, view: View) -> Message | None:
        made = [offer for offer in self.offers if offer.word in map(str, filter(None, view._last_bids))]
        return made[-1]._name(view.rules.deck) if made else None

    def _task_of_outbidding(self, view: View, offers: Sequence[Offer]) -> Iterator[Message]:
        standing = self._standing(view)
        if self.pass_is_final:
            yield Message("task.outbid", bid=standing) if standing else Message("task.open_bidding")
        else:
            yield Message("task.bid_higher" if standing else "task.bid_or_pass")
        if any(offer.calls is not None for offer in offers):
            yield Message("task.bid_limits_call")
        targets = [offer.word for offer in self.offers if offer.word == str(offer.value)]
        if any(offer.word in targets for offer in offers) and _facts.bid_is_target(view.rules):
            yield Message("task.bid_is_target", first=targets[0])

    def _event(self, seat: int, move: Bid | Call, dealer: int) -> Event:
        if self._throws_in(move) or self._holds([move]):
            return BidMade(seat, move)._noting(word_is="throw_in" if self._throws_in(move) else "hold")
        if self._doubles_by(move):
            return BidMade(seat, move)._noting(word_is="double")
        offer = self._offer(move)
        is_trump = self.first_bid_wins and offer and offer._is_a_suit()
        return BidMade(seat, move)._noting(word_is="trump" if is_trump else "offer")

    def _reason(self, view: View, move: Bid | Call, sample: Game) -> tuple[Motive, Message]:
        rules, offer = view.rules._definition, self._offer(move)
        if offer is None and move is Bid.PASS:
            return Motive.PASSES, _phrases.with_hand(view, "pass")
        if self._holds([move]):
            return Motive.BIDS, _phrases.with_hand(view, "holds", bid=self._standing(view))
        if self._doubles_by(move):
            return Motive.DOUBLES, _phrases.with_hand(view, str(move))
        if offer is None:
            return Motive.THROWS_IN, _phrases.with_hand(view, "throws_in")
        is_alone = not (self.keeps_sides or rules.does(Effect.CALLS_PARTNER))
        if move is Bid.PLAY and offer is self.offers[-1] and is_alone:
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
            yield Message(f"phrase.pass_{self._after_a_pass(sample)}")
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

    def _after_a_pass(self, sample: Game) -> str:
        after = sample.copy()
        after.play(Bid.PASS)
        if after.is_over:
            return "throws_in"
        if after.soloist is None:
            return "leaves_open" if self.pass_is_final else "may_bid_later"
        if not self.pass_is_final:
            return "ends_auction"
        return "must_play" if after.soloist == sample.turn else "settles"


def _name_of(word: str, deck: Deck) -> Message:
    return move_name(word_move(word), deck)


def _quoted(offers: Sequence[Offer], deck: Deck) -> Message | str:
    return in_series([Message("phrase.quoted", word=offer._name(deck)) for offer in offers], "either")


def _points_needed(view: View, offer: Offer) -> Message:
    return _facts.in_points_or_tricks(view, _facts.real_points(view.rules, offer.value))
