"""The phrases of advice: points, cards and hands, as the rules make them matter."""

from typing import Literal

from trickcore._messages import Message
from trickcore.cards import Card, Suit
from trickcore.rules import Rules
from trickcore.tricks import TrickRules
from trickcore.view import View, _facts
from trickcore.view._facts import is_excuse, is_trump


def points(rules: Rules, count: int) -> Message:
    lowest_wins = rules._definition.lowest_wins
    real = _facts.real_points(rules, abs(count))
    if count < 0:
        size = Message("phrase.points", count=real)
        return Message("phrase.bonus" if lowest_wins else "phrase.penalty", points=size)
    return Message("phrase.penalty_points" if lowest_wins else "phrase.points", count=real)


def face_value(rules: Rules, count: int) -> Message:
    """Where cards are counted in groups, their own values are not the points that they score."""
    if rules._definition.counting == "cards":
        return points(rules, count)
    return Message("phrase.card_points", count=_facts.real_points(rules, count))


def joined(reason: Message, fact: Message) -> Message:
    return Message("phrase.and", reason=reason, fact=fact)


def trumps(view: View, count: int) -> Message:
    return Message("phrase.trumps" if view.trump is Suit.TRUMPS else "phrase.suit_trumps", count=count)


def _from_lowest(view: View, cards: list[Card]) -> list[Card]:
    kept = (card for card in cards if not is_excuse(view, card))
    return sorted(kept, key=lambda card: view.trick_rules.strength(card, view.trump))


def _trumps_held(view: View) -> list[Card]:
    return _from_lowest(view, [card for card in view.hand if is_trump(view, card)])


def _plain_cards(view: View, cards: list[Card]) -> list[Card]:
    return _from_lowest(view, [card for card in cards if not is_trump(view, card)])


def _place(card: Card, cards: list[Card]) -> str:
    places = {"only": len(cards) == 1, "lowest": card is cards[0], "highest": card is cards[-1]}
    return next((place for place, holds in places.items() if holds), "some")


def described(view: View, card: Card, *, in_suit: bool) -> Message:
    """A trump by its place among the hand's trumps; with `in_suit`, any other by its place in its suit."""
    if _facts.plays_for_dummy(view):
        return Message("phrase.dummys_card", card=view.rules.deck._named(card))
    if card in (held := _trumps_held(view)):
        kind = "tarot_trump" if view.trump is Suit.TRUMPS else "trump"
        return Message(f"phrase.{_place(card, held)}_{kind}")
    if is_excuse(view, card):
        return Message("phrase.excuse")
    if not in_suit:
        return Message("phrase.plain_card")
    place = _place(card, _plain_cards(view, list(view.hand.of(card.suit))))
    return Message(f"phrase.{place}_of_suit", suit=view.rules.deck._named(card.suit))


def length(view: View) -> Message:
    """The hand's trumps; or while there are none, its longest suit."""
    if view.trump is not None:
        return trumps(view, len(_trumps_held(view)))
    suit = max(Suit, key=lambda suit: (len(view.hand.of(suit)), view.trick_rules.points(view.hand.of(suit))))
    return of_suit(view, suit)


def of_suit(view: View, suit: Suit) -> Message:
    cards = Message("phrase.cards", count=len(view.hand.of(suit)))
    return Message("phrase.of_suit", cards=cards, suit=view.rules.deck._named(suit))


def strength(view: View) -> Message:
    """The hand's points; or where cards have none, its cards that are the highest of a plain suit."""
    rules = view.rules
    if _facts.cards_have_points(view):
        return face_value(rules, _facts.card_points(view, view.hand))
    suits = (_plain_cards(view, list(rules.deck.cards.of(suit))) for suit in Suit)
    return Message("phrase.top_cards", count=sum(cards[-1] in view.hand for cards in suits if cards))


def against_bid(tricks: int, bid: int, whose: Literal["", "side_"] = "") -> Message:
    if tricks == bid:
        return Message(f"phrase.on_{whose}bid", bid=bid)
    gap = Message("phrase.tricks", count=abs(tricks - bid))
    return Message(
        f"phrase.under_{whose}bid" if tricks < bid else f"phrase.over_{whose}bid", tricks=gap, bid=bid
    )


def with_hand(view: View, key: str, **values: object) -> Message:
    """The reason for a word, which goes on to say what the hand has."""
    return Message(f"advice.{key}", length=length(view), strength=strength(view), **values)


def makes_trumps(view: View, suit: Suit, trick: TrickRules | None = None) -> Message:
    held = view.hand & (trick or view.trick_rules)._trumps_under(None if suit is Suit.TRUMPS else suit)
    return Message("advice.names_trump", suit=view.rules.deck._named(suit), count=len(held))
