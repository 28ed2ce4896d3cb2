"""What the seat to move must do, and why. The engine says which moves are legal; this only explains them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast

from trickcore._messages import Message, in_series
from trickcore.cards import Card, CardSet, Suit
from trickcore.declaring._trump_cards import cards_under
from trickcore.errors import IllegalMove
from trickcore.rules._move_names import move_name
from trickcore.rules._swap import SWAP_WORD, cards_to_give
from trickcore.rules._values import CLOSE_WORD
from trickcore.tricks import Follow
from trickcore.view import _facts
from trickcore.view._seat_names import SeatNames

if TYPE_CHECKING:  # at run time, View imports this
    from trickcore.view.core import View


def _task(key: str, **values: object) -> Message:
    return Message(f"task.{key}", **values)


def task_of(view: View, names: SeatNames) -> Iterable[Message]:
    return view.stage._task(view, names) if view.stage else [*_play(view), *_asides(view)]


def _play(view: View) -> Iterator[Message]:
    hand, legal = _facts.cards_in_hand(view), _facts.legal_cards(view)
    if _facts.plays_for_dummy(view):
        yield _task("dummy_follows" if view.table else "dummy_leads")
        if legal != hand:
            yield _task("dummy_must", cards=_facts.part_of_hand(view, legal))
        elif view.table:
            yield _task("dummy_may", anything=_task("any_card"))
        return
    allowed = view.trick_rules.legal(hand, view.table, view.trump, view._is_spared)
    if view._is_bound:
        yield _task("bound", cards=_facts.part_of_hand(view, legal))
        return
    if not view.table:
        yield _task("lead" if legal == hand else "lead_limited")
    else:
        yield _duty(view, allowed, is_banned=legal != allowed)
    if legal != allowed:
        yield _ban(view, allowed - legal, legal)
    if allowed != hand:
        excuses = (card for card in legal if _facts.is_excuse(view, card))
        yield from (_task("excuse", card=view.rules.deck._named(card)) for card in excuses)


def _duty(view: View, allowed: CardSet, *, is_banned: bool) -> Message:
    follow, trick = view.trick_rules.follow, view.trick_rules
    table = [card for card in view.table if not _facts.is_excuse(view, card)]
    anything = Message("task.another_card" if is_banned else "task.any_card")
    if follow is Follow.FREE or not table:
        return _task("no_duty" if follow is Follow.FREE else "no_suit_yet", anything=anything)

    def trumps_in(cards: Iterable[Card]) -> list[int]:
        return [trick.strength(card, view.trump) for card in cards if _facts.is_trump(view, card)]

    held, played = trumps_in(view.hand), trumps_in(table)
    is_trump_led, suit = _facts.is_trump(view, table[0]), view.rules.deck._named(table[0].suit)
    trumps = Message("phrase.in_tarot_trumps" if view.trump is Suit.TRUMPS else "phrase.in_trumps")
    followers = [card for card in view.hand.of(table[0].suit) if not _facts.is_trump(view, card)]
    if followers and not is_trump_led:
        if any(card not in allowed for card in followers):
            return _task("follow_and_win", suit=suit)
        return _task("follow_or_trump" if trumps_in(allowed) else "follow", suit=suit)
    if follow is Follow.JASS and held and not is_trump_led:
        return (
            _task("void", suit=suit, anything=anything)
            if allowed == view.hand
            else _task("no_undertrump", suit=suit)
        )
    if (
        follow is Follow.JASS
        and held
        and any(not _facts.is_trump(view, card) and not _facts.is_excuse(view, card) for card in allowed)
    ):
        return _task("only_top_trump", anything=anything)
    if view._is_spared and held:
        return _task("partner_winning", suit=suit, anything=anything)
    if is_trump_led and not held:
        return _task("no_trumps", trumps=trumps, anything=anything)
    if not is_trump_led and (
        follow is Follow.SUIT or not any(_facts.is_trump(view, c) for c in view.rules.deck)
    ):
        return _task("void", suit=suit, anything=anything)
    if not held:
        return _task("void_without_trumps", suit=suit, anything=anything)
    must_beat = follow in (Follow.OVERTRUMP, Follow.WIN) and played and min(trumps_in(allowed)) > max(played)
    if is_trump_led:
        return _task("follow_higher" if must_beat else "follow_trump", trumps=trumps)
    return _task("overtrump" if must_beat else "trump", suit=suit)


def _ban(view: View, banned: CardSet, legal: CardSet) -> Message:
    """The engine's refusal of a card tells which kind of ban is at work."""
    rules, cards = view.rules._definition, _facts.part_of_hand(view, banned)
    kinds = set()
    for card in banned:
        try:
            view.after(card)
        except IllegalMove as error:
            kinds.add(cast(Message, error._translations).key.removeprefix("refusal."))
    if kinds == {"must_open"}:
        return _task("must_open", card=rules.trick.deck._named(legal[0]))
    deck = rules.trick.deck
    lists = [
        [CardSet(cards_under(each, view.trick_rules, view.trump)) for each in (ban.cards, ban.until)]
        for ban in rules.bans
    ]
    ends = [until for listed, until in lists if banned & listed]
    # Only whole suits, so that a prompt names no card that its seat has not seen.
    awaited = [
        deck._named(suit)
        for suit in Suit
        if deck.cards.of(suit) and any(deck.cards.of(suit) <= end for end in ends)
    ]
    if kinds == {"banned_until"} and awaited and sum(map(bool, ends)) == 1:
        return _task("banned_until", cards=cards, until=in_series(awaited, "either"))
    if kinds == {"called_suit"}:
        return _task("called_suit", cards=cards)
    return _task("banned_on_first_trick" if kinds == {"banned_on_first_trick"} else "banned", cards=cards)


def _asides(view: View) -> Iterator[Message]:
    deck, words = view.rules.deck, [move for move in view.legal_moves() if not isinstance(move, Card)]
    melds = {meld.word: meld for meld in view.rules.melds}
    if named := [move_name(word, deck) for word in words if str(word) in melds]:
        yield _task("meld", melds=in_series(named, "either"))
    if binding := [move_name(word, deck) for word in words if str(word) in melds and melds[str(word)].binds]:
        yield _task("meld_binds", melds=in_series(binding, "either"))
    others = {str(word) for word in words} - melds.keys()
    if SWAP_WORD in others:
        took = cast(Card, view.turn_up)
        gave = cards_to_give(view.rules.swaps)[took]
        yield _task("swap", gave=deck._named(gave), took=deck._named(took))
    if CLOSE_WORD in others:
        yield _task("close")
