"""What a move does, in words. Every statement is a fact of the view."""

import functools
from collections.abc import Iterable, Iterator
from typing import cast

from trickcore._messages import Message
from trickcore.advice import _phrases, _plans, _trade_offs
from trickcore.advice._values import Motive
from trickcore.cards import Card
from trickcore.game import Game
from trickcore.rules import Fool, Move
from trickcore.rules._move_names import move_name
from trickcore.rules._swap import cards_to_give
from trickcore.rules._values import CLOSE_WORD
from trickcore.view import View, _facts

# By whether the seat that is winning the trick is an ally.
_BEHIND = {True: Motive.SUPPORTS, False: Motive.CONCEDES, None: Motive.FOLLOWS}


class Explainer:
    """Gives the reasons for the moves of one view."""

    def __init__(self, view: View) -> None:
        self.view, self.rules, self.seat = view, view.rules, view.on_play or 0
        self.seats = _facts.trick_seats(view)
        self.counts_tricks = not _facts.cards_have_points(view)
        self.lowest_wins = view.rules._definition.lowest_wins
        self.has_choice = len(view.legal_moves()) > 1

    def explain(self, move: Move) -> tuple[Motive, Message]:
        view, facts = self.view, cast(Iterable[Message], ())
        if view.stage:
            motive, reason = view.stage._reason(view, move, self._sample)
            facts = view.stage._trade_offs(view, move, self._sample)
        elif isinstance(move, Card):
            motive, reason = self._play_reason(move)
            reason = functools.reduce(_phrases.joined, self._plans(move, motive), reason)
            facts = self._trade_offs(move, motive)
        else:
            motive, reason = aside_reason(view, move)
            facts = [Message("phrase.declares", meld=move_name(move, self.rules.deck))] * (
                motive is Motive.MELDS
            )
        return motive, functools.reduce(_phrases.joined, facts if self.has_choice else (), reason)

    def with_aim(self, reason: Message, points: float, chance: float) -> Message:
        """Given what the search expects of the move."""
        return functools.reduce(_phrases.joined, _plans.aim(self.view, points, chance), reason)

    def _trade_offs(self, card: Card, motive: Motive) -> Iterator[Message]:
        view = self.view
        if _facts.is_excuse(view, card):
            return
        if motive in (Motive.LEADS, Motive.OVERTAKES):
            yield _trade_offs.risk(view, card)
        elif motive is not Motive.TAKES:
            yield from _trade_offs.thrown_away(view, card)
        yield _trade_offs.kept(view, card)
        yield from _trade_offs.revealed(view, card, self._winning((*view.table, card)))

    def _winning(self, table: tuple[Card, ...]) -> int:
        return self.seats[self.view.trick_rules.winner(table, self.view.trump)]

    @functools.cached_property
    def _sample(self) -> Game:
        return Game.from_view(self.view, 0)

    def _plans(self, card: Card, motive: Motive) -> Iterator[Message]:
        view, table = self.view, (*self.view.table, card)
        winning, takes = self._winning(table), motive is Motive.TAKES
        yield from _plans.standing(view, self.seat, takes=takes)
        if self.has_choice and not _facts.is_excuse(view, card):
            yield from _plans.for_nil(view, self.seat, winning)
            is_settled = takes or len(table) == len(self.seats)
            yield from _plans.against_moon(view, self.seat, card, winning if is_settled else None)

    def _play_reason(self, card: Card) -> tuple[Motive, Message]:
        view = self.view
        table = (*view.table, card)
        if _excuse_may_win(view, table[0]):
            return Motive.FOLLOWS if view.table else Motive.EXCUSES, Message("advice.last_card")
        if _facts.is_excuse(view, card):
            is_last = len(_facts.cards_in_hand(view)) == 1
            return Motive.EXCUSES, Message("advice.excuses_last" if is_last else "advice.excuses")
        winning = self._winning(table)
        if winning != self.seat:
            motive = _BEHIND[_facts.are_allies(view, self.seat, winning)]
        elif not _trade_offs.threats(view, table):
            motive = Motive.TAKES
        else:
            motive = Motive.OVERTAKES if view.table else Motive.LEADS
        described = _phrases.described(view, card, in_suit=self.counts_tricks or self.lowest_wins)
        if motive is Motive.TAKES and len(table) < len(self.seats):
            return motive, Message("advice.secures", card=described)
        if winning == view.seat != self.seat:
            return motive, Message("advice.under_own", card=described)
        if self.counts_tricks:
            return motive, Message(f"advice.trick.{motive.value}", card=described)
        key, points = self._for_points(motive, table, winning)
        return motive, Message(f"advice.{key}", points=points, card=described)

    def _for_points(self, motive: Motive, table: tuple[Card, ...], winning: int) -> tuple[str, Message]:
        """The end of the reason's key, and the points that it names."""
        rules, card = self.rules, table[-1]
        if motive in (Motive.LEADS, Motive.OVERTAKES):
            return motive.value, _phrases.face_value(rules, _trick_points(self.view, table))
        if motive is Motive.SUPPORTS or len(table) < len(self.seats):
            trails = "ducks" if self.lowest_wins else "trails"
            key = trails if motive is Motive.CONCEDES else motive.value
            return key, _phrases.face_value(rules, _facts.card_points(self.view, [card]))
        is_face_value = rules._definition.fool is not Fool.PIP and rules._definition.counting == "cards"
        gain = (
            _trick_points(self.view, table)
            if is_face_value
            else _trade_offs.gain(self._sample, card, winning)
        )
        is_unwanted = gain >= 0 if self.lowest_wins else gain < 0
        keys = {Motive.TAKES: "takes", Motive.FOLLOWS: "leaves"}
        return keys.get(motive, "dodges" if is_unwanted else "loses"), _phrases.points(rules, gain)


def aside_reason(view: View, move: Move) -> tuple[Motive, Message]:
    rules = view.rules._definition
    for meld in rules.melds:
        if meld.word == str(move):
            cards = Message("phrase.cards", count=meld._size)
            value = meld._value_under(view.trick_rules, view.trump)
            return Motive.MELDS, Message("advice.melds", cards=cards, value=value)
    if str(move) == CLOSE_WORD:
        return Motive.CLOSES, _phrases.with_hand(view, "closes")
    took = cast(Card, view.turn_up)
    gave, named = cards_to_give(rules.swaps)[took], rules.trick.deck._named
    return Motive.SWAPS, Message("advice.swaps", gave=named(gave), took=named(took))


def _trick_points(view: View, table: tuple[Card, ...]) -> int:
    """What the trick brings its winner so far, leaving out an excuse that goes back to its owner."""
    rules = view.rules._definition
    kept = [card for card in table if rules.fool is Fool.TAKEN or not _facts.is_excuse(view, card)]
    return _facts.trick_points(view, kept, len(view.tricks) + 1)


def _excuse_may_win(view: View, lead: Card) -> bool:
    rules = view.rules._definition
    if rules.fool is not Fool.FRENCH or len(view.tricks) + 1 < rules.setting.tricks:
        return False
    lost_a_trick = any(_facts.are_allies(view, view.leader, trick.winner) is False for trick in view.tricks)
    return _facts.is_excuse(view, lead) and not lost_a_trick
