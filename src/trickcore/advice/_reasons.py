"""What a move does, in words. Every statement is a fact of the view."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from trickcore._messages import Message
from trickcore.advice import _phrases, _stage_reasons, _trade_offs
from trickcore.advice._values import Motive
from trickcore.cards import Card
from trickcore.game import Game
from trickcore.rules import Fool, Move
from trickcore.stages import CallCard, Exchange, PassCards, TrickBids
from trickcore.view import View, _facts

# By whether the seat that is winning the trick is an ally.
_BEHIND = {True: Motive.SUPPORTS, False: Motive.CONCEDES, None: Motive.FOLLOWS}


class Explainer:
    """Gives the reasons for the moves of one view."""

    def __init__(self, view: View) -> None:
        self.view, self.rules, self.seat = view, view.rules, view.turn or 0
        self.counts_tricks = not _facts.cards_have_points(view.rules)
        self.lowest_wins = view.rules._definition.lowest_wins
        self.has_choice = len(view.legal_moves()) > 1

    def explain(self, move: Move) -> tuple[Motive, Message]:
        motive, reason = self._what_it_does(move)
        facts = self._trade_offs(move, motive) if self.has_choice else ()
        return motive, functools.reduce(_phrases.joined, facts, reason)

    def _trade_offs(self, move: Move, motive: Motive) -> Iterator[Message]:
        view, stage = self.view, self.view.stage
        if not isinstance(move, Card):
            yield from _trade_offs.of_word(view, self._sample, move)
        elif isinstance(stage, CallCard):
            yield from _trade_offs.of_call(view, stage, move)
        elif not _facts.is_excuse(view, move):
            if motive in (Motive.LEADS, Motive.OVERTAKES):
                yield _trade_offs.risk(view, move)
            elif motive is not Motive.TAKES:
                yield from _trade_offs.thrown_away(view, move)
            if motive is not Motive.DISCARDS or len(view.hand.of(move.suit)) > 1:
                yield _trade_offs.kept(view, move)
            if stage is None:
                yield from _trade_offs.revealed(view, move, self._winning((*view.table, move)))

    def _winning(self, table: tuple[Card, ...]) -> int:
        return (self.view.leader + self.rules.trick.winner(table, self.view.trump)) % self.rules.players

    def _what_it_does(self, move: Move) -> tuple[Motive, Message]:
        view, stage = self.view, self.view.stage
        if not isinstance(move, Card):
            return _stage_reasons.word_reason(view, move)
        if isinstance(stage, CallCard):
            return Motive.CALLS, _stage_reasons.call_reason(view, stage, move)
        if isinstance(stage, PassCards):
            return Motive.GIVES, _stage_reasons.pass_reason(view, move)
        if isinstance(stage, Exchange):
            key = "advice.voids" if len(view.hand.of(move.suit)) == 1 else "advice.banks"
            points = _phrases.points(self.rules, self._gain(move, self.seat))
            return Motive.DISCARDS, Message(key, points=points, suit=self.rules.deck._named(move.suit))
        motive, reason = self._play_reason(move)
        return motive, self._with_bid(reason, motive is Motive.TAKES)

    @functools.cached_property
    def _sample(self) -> Game:
        return Game.from_view(self.view, 0)

    def _gain(self, card: Card, seat: int) -> int:
        """What a discard, or the last card of a trick, adds to the total of the seat's side. The rules do
        the count, on any deal that fits the view: no hidden card changes it. Nor does a secret partner, since
        rules with one count each card by itself."""
        after = self._sample.copy()
        after.play(card)
        return after.points[seat] - self._sample.points[seat]

    def _with_bid(self, reason: Message, takes: bool) -> Message:
        bid = self.view.bids[self.seat]
        if bid is None or not self.rules._definition.stage(TrickBids):
            return reason
        standing = _phrases.against_bid(_facts.tricks_won(self.view)[self.seat] + takes, bid)
        return _phrases.joined(reason, Message("phrase.then" if takes else "phrase.now", standing=standing))

    def _play_reason(self, card: Card) -> tuple[Motive, Message]:
        view, rules = self.view, self.rules
        table = (*view.table, card)
        if _excuse_may_win(view, table[0]):
            return Motive.FOLLOWS if view.table else Motive.EXCUSES, Message("advice.last_card")
        if _facts.is_excuse(view, card):
            return Motive.EXCUSES, Message("advice.excuses" if len(view.hand) > 1 else "advice.excuses_last")
        winning = self._winning(table)
        if winning != self.seat:
            motive = _BEHIND[_facts.are_allies(view, self.seat, winning)]
        elif not _trade_offs.threats(view, table):
            motive = Motive.TAKES
        else:
            motive = Motive.OVERTAKES if view.table else Motive.LEADS
        described = _phrases.described(view, card, in_suit=self.counts_tricks or self.lowest_wins)
        if motive is Motive.TAKES and len(table) < rules.players:
            return motive, Message("advice.secures", card=described)
        if self.counts_tricks:
            return motive, Message(f"advice.trick.{motive.value}", card=described)
        key, points = self._for_points(motive, table, winning)
        return motive, Message(f"advice.{key}", points=points, card=described)

    def _for_points(self, motive: Motive, table: tuple[Card, ...], winning: int) -> tuple[str, Message]:
        """The end of the reason's key, and the points that it names."""
        rules, card = self.rules, table[-1]
        if motive in (Motive.LEADS, Motive.OVERTAKES):
            return motive.value, _phrases.face_value(rules, _trick_points(self.view, table))
        if motive is Motive.SUPPORTS or len(table) < rules.players:
            trails = "ducks" if self.lowest_wins else "trails"
            key = trails if motive is Motive.CONCEDES else motive.value
            return key, _phrases.face_value(rules, rules.trick.points([card]))
        is_face_value = rules._definition.fool is not Fool.PIP and rules._definition.counting == "cards"
        gain = _trick_points(self.view, table) if is_face_value else self._gain(card, winning)
        is_unwanted = gain >= 0 if self.lowest_wins else gain < 0
        keys = {Motive.TAKES: "takes", Motive.FOLLOWS: "leaves"}
        return keys.get(motive, "dodges" if is_unwanted else "loses"), _phrases.points(rules, gain)


def _trick_points(view: View, table: tuple[Card, ...]) -> int:
    """What the trick brings its winner so far, leaving out an excuse that goes back to its owner."""
    rules = view.rules._definition
    kept = [card for card in table if rules.fool is Fool.TAKEN or not _facts.is_excuse(view, card)]
    return _facts.trick_points(view.rules, kept, len(view.tricks) + 1)


def _excuse_may_win(view: View, lead: Card) -> bool:
    rules = view.rules._definition
    if rules.fool is not Fool.FRENCH or len(view.tricks) + 1 < rules.setting.tricks:
        return False
    lost_a_trick = any(_facts.are_allies(view, view.leader, trick.winner) is False for trick in view.tricks)
    return _facts.is_excuse(view, lead) and not lost_a_trick
