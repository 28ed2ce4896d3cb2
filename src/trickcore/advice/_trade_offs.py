"""What a move risks, keeps or gives away, which tells it from the others. Each is a fact of the view."""

from collections.abc import Iterator

from trickcore._messages import Message, in_series
from trickcore.advice import _phrases
from trickcore.cards import Card, CardSet, Suit
from trickcore.game import Game
from trickcore.view import View, _facts

_MOST_NAMED = 2


def threats(view: View, table: tuple[Card, ...]) -> CardSet:
    """The cards that would beat the table's best, and that a seat still to play may hold."""
    later, trick = _facts.trick_seats(view)[len(table) :], view.trick_rules
    held = (card for seat in later for card in _may_play(view, seat, table))
    return CardSet({card for card in held if trick.winner((*table, card), view.trump) == len(table)})


def _may_play(view: View, seat: int, table: tuple[Card, ...]) -> CardSet:
    known = view.known(seat)
    if len(known) < view.hand_sizes[seat]:
        return view._unplaced | known
    return view.trick_rules.legal(known, table, view.trump)


def _group_name(view: View, card: Card) -> Message:
    if not _facts.is_trump(view, card):
        return view.rules.deck._named(card.suit)
    return Message("phrase.in_tarot_trumps" if view.trump is Suit.TRUMPS else "phrase.in_trumps")


def split(view: View, card: Card, cards: CardSet) -> tuple[list[Card], list[Card]]:
    """Of those that follow suit with the card, the stronger and the weaker."""
    strength, is_trump = view.trick_rules.strength, _facts.is_trump(view, card)
    others = [
        other
        for other in cards
        if other is not card
        and not _facts.is_excuse(view, other)
        and _facts.is_trump(view, other) == is_trump
        and (is_trump or other.suit is card.suit)
    ]
    higher = [other for other in others if strength(other, view.trump) > strength(card, view.trump)]
    return higher, [other for other in others if other not in higher]


def risk(view: View, card: Card) -> Message:
    """For a card that is winning the trick so far, and may yet be beaten."""
    beaters = threats(view, (*view.table, card))
    higher = len(split(view, card, beaters)[0])
    kinds = []
    if higher:
        kinds.append(Message("phrase.higher_cards", count=higher))
    if len(beaters) > higher:
        kinds.append(_phrases.trumps(view, len(beaters) - higher))
    return Message("phrase.risks", cards=in_series(kinds))


def kept(view: View, card: Card) -> Message:
    higher, lower = split(view, card, _facts.cards_in_hand(view))
    named = [view.rules.deck._named(other) for other in higher + lower]
    if not named:
        key = "phrase.dummy_keeps_none" if _facts.plays_for_dummy(view) else "phrase.keeps_none"
        return Message(key, suit=_group_name(view, card))
    if len(named) > _MOST_NAMED:
        counts = {"phrase.higher_cards": len(higher), "phrase.lower_cards": len(lower)}
        kinds = [Message(key, count=count) for key, count in counts.items() if count]
        return Message("phrase.keeps_many", cards=in_series(kinds), suit=_group_name(view, card))
    return Message("phrase.keeps_two" if named[1:] else "phrase.keeps", card=named[0], other=named[-1])


def thrown_away(view: View, card: Card) -> Iterator[Message]:
    """For a card that leaves the hand without winning a trick."""
    others = (view.known(seat) for seat in range(view.rules.players) if seat != view.on_play)
    higher, lower = split(view, card, CardSet([*view._unplaced, *(c for known in others for c in known)]))
    if lower and not higher and not (view.stock_size and _outranked_by_turn_up(view, card)):
        yield Message("phrase.gives_up_top", suit=_group_name(view, card))


def _outranked_by_turn_up(view: View, card: Card) -> bool:
    return view.turn_up is not None and bool(split(view, card, CardSet([view.turn_up]))[0])


def revealed(view: View, card: Card, winning: int) -> Iterator[Message]:
    """What else comes of playing the card, once that seat is winning the trick."""
    rules = view.rules
    if card is view.called:
        yield Message("phrase.shows_alone" if view.seat == view.soloist else "phrase.shows_side")
    is_last_draw = rules._definition.draws and view.stock_size == rules.players == len(view.table) + 1
    if is_last_draw and rules._definition.has_turn_up_in_stock and view.turn_up and _is_drawn(view, card):
        is_mine = (winning - 1) % rules.players == view.seat
        key = "phrase.draws_turn_up" if is_mine else "phrase.leaves_turn_up"
        yield Message(key, card=rules.deck._named(view.turn_up))


def _is_drawn(view: View, card: Card) -> bool:
    """Whether the trick that the card ends has its draws. A closing or an early end is public."""
    after = Game.from_view(view, 0)
    after.play(card)
    return after.stock_size < view.stock_size


def gain(sample: Game, card: Card, seat: int) -> int:
    """What a discard, or the last card of a trick, adds to the total of the seat's side. The rules do the
    count, on any deal that fits the view: no hidden card changes it. Nor does a secret partner, since rules
    with one count each card by itself."""
    after = sample.copy()
    after.play(card)
    return after.points[seat] - sample.points[seat]
