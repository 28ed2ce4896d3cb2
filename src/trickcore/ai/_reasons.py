"""What a move does, in words. Every statement is a fact of the view."""

from __future__ import annotations

import enum
import functools

from trickcore._messages import Message
from trickcore.cards import Card, Suit
from trickcore.game import Game
from trickcore.rules import Bid, Move, Phase
from trickcore.view import View


class Motive(enum.Enum):
    """What a move does. Later releases may add members."""

    __module__ = "trickcore.ai"

    BIDS = "bids"
    PASSES = "passes"
    DISCARDS = "discards"
    EXCUSES = "excuses"
    LEADS = "leads"
    TAKES = "takes"
    """The trick is certain."""
    OVERTAKES = "overtakes"
    """The card is winning so far, and a later one may beat it."""
    SUPPORTS = "supports"
    """A partner's card is winning."""
    CONCEDES = "concedes"
    """An opponent's card is winning."""


# By the key of a reason in the catalogues.
_MOTIVES = {
    "advice.play": Motive.BIDS,
    "advice.pass": Motive.PASSES,
    "advice.banks": Motive.DISCARDS,
    "advice.voids": Motive.DISCARDS,
    "advice.excuses": Motive.EXCUSES,
    "advice.excuses_last": Motive.EXCUSES,
    "advice.supports": Motive.SUPPORTS,
    "advice.trails": Motive.CONCEDES,
    "advice.loses": Motive.CONCEDES,
    "advice.dodges": Motive.CONCEDES,
    "advice.takes": Motive.TAKES,
    "advice.secures": Motive.TAKES,
    "advice.leads": Motive.LEADS,
    "advice.overtakes": Motive.OVERTAKES,
}


class Explainer:
    """Gives the reasons for the moves of one view."""

    def __init__(self, view: View) -> None:
        self.view = view

    def explain(self, move: Move) -> tuple[Motive, Message]:
        reason = self._card_reason(move) if isinstance(move, Card) else self._bid_reason(Bid(str(move)))
        return _MOTIVES[reason.key], reason

    @functools.cached_property
    def _sample(self) -> Game:
        return Game.from_view(self.view, 0)

    def _gain(self, card: Card, seat: int) -> int:
        """What a discard, or the last card of a trick, adds to the total of the seat's side. The rules do
        the count, on any deal that fits the view: no hidden card changes it."""
        after = self._sample.copy()
        after.play(card)
        return after.points[seat] - self._sample.points[seat]

    def _bid_reason(self, bid: Bid) -> Message:
        view = self.view
        trumps = Message("phrase.trumps", count=len(_trumps_held(view)))
        points = _face_value(view, view.rules.trick.points(view.hand))
        return Message(f"advice.{bid.value}", trumps=trumps, points=points)

    def _card_reason(self, card: Card) -> Message:
        view = self.view
        rules, table, seat = view.rules, (*view.table, card), view.turn or 0
        if view.phase is Phase.DISCARDING:
            key = "advice.voids" if len(view.hand.of(card.suit)) == 1 else "advice.banks"
            return Message(key, points=_points(self._gain(card, seat)), suit=rules.deck._named(card.suit))
        if _is_excuse(view, card):
            return Message("advice.excuses" if len(view.hand) > 1 else "advice.excuses_last")

        own = _face_value(view, rules.trick.points([card]))
        winning = (view.leader + rules.trick.winner(table, view.trump)) % rules.players
        if winning != seat and view.side(winning) == view.side(seat):
            return Message("advice.supports", points=own)
        if len(table) == rules.players:
            gain = self._gain(card, winning)
            key = "advice.takes" if winning == seat else "advice.dodges" if gain < 0 else "advice.loses"
            return Message(key, points=_points(gain), card=_described(view, card))
        if winning != seat:
            return Message("advice.trails", points=own)
        if not _can_be_beaten(view, table):
            return Message("advice.secures", card=_described(view, card))
        key = "advice.overtakes" if view.table else "advice.leads"
        return Message(key, points=_face_value(view, _trick_points(view, table)), card=_described(view, card))


def _points(count: int) -> Message:
    points = Message("phrase.points", count=abs(count))
    return Message("phrase.penalty", points=points) if count < 0 else points


def _face_value(view: View, count: int) -> Message:
    """Where cards are counted in groups, their own values are not the points that they score."""
    if view.rules.counting == "cards":
        return _points(count)
    return Message("phrase.card_points", count=count)


def _is_excuse(view: View, card: Card) -> bool:
    return view.rules.trick.strength(card, view.trump) == 0


def _trumps_held(view: View) -> list[Card]:
    """From the lowest up."""
    trick = view.rules.trick
    held = [card for card in view.hand if card in trick.trumps or card.suit is view.trump]
    return sorted((c for c in held if not _is_excuse(view, c)), key=lambda c: trick.strength(c, view.trump))


def _described(view: View, card: Card) -> Message:
    trumps = _trumps_held(view)
    if card not in trumps:
        return Message("phrase.plain_card")
    places = {"only": len(trumps) == 1, "lowest": card is trumps[0], "highest": card is trumps[-1]}
    place = next((place for place, holds in places.items() if holds), "some")
    return Message(f"phrase.{place}_{'tarot_trump' if view.trump is Suit.TRUMPS else 'trump'}")


def _trick_points(view: View, table: tuple[Card, ...]) -> int:
    """What the trick brings its winner so far, leaving out an excuse that goes back to its owner."""
    rules = view.rules
    kept = [card for card in table if view.soloist is None or not _is_excuse(view, card)]
    is_last_trick = len(view.hand) == 1 and not view.stock_size
    return rules.trick.points(kept) + rules.points_per_trick + rules.last_trick * is_last_trick


def _can_be_beaten(view: View, table: tuple[Card, ...]) -> bool:
    players, trick = view.rules.players, view.rules.trick
    later = [(view.leader + place) % players for place in range(len(table), players)]
    threats = (card for seat in later for card in view.unseen | view.known(seat))
    return any(trick.winner((*table, card), view.trump) == len(table) for card in threats)
