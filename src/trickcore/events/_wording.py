"""Puts an event into words, from its fields and the notes that its view gave it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from trickcore import events
from trickcore._messages import Message, capitalised, in_series
from trickcore.cards import Card, Deck, _names
from trickcore.errors import wrong_type
from trickcore.rules import Bid, Call
from trickcore.rules._move_names import move_name
from trickcore.view._seat_names import SeatNames

# Pickles hold the notes, so a key keeps its meaning for good. view/_event_notes.py writes them.
Notes: TypeAlias = Mapping[str, Any]

_DECKS = {family: Deck(family) for family in _names.FAMILY_RANKS}


def cards_named(deck: Deck, cards: Iterable[Card]) -> Message | str:
    named = [Message("form.the", words=deck._named(card)) for card in cards]
    return in_series(named or [Message("phrase.cards", count=0)])


def _notes_of(event: events.Event) -> Notes:
    return getattr(event, "_notes", {})


def line_of(event: events.Event, names: SeatNames) -> str:
    notes = _notes_of(event)
    deck, tell = _DECKS[notes.get("family", "tarot")], names.tell

    def the(card: Card | None) -> Message | str:
        return Message("phrase.unseen_card") if card is None else cards_named(deck, [card])

    match event:
        case events.Dealt(dealer, _, turn_up):
            turned = [names.say("event.turn_up", card=the(turn_up))] if turn_up else []
            return " ".join([tell("event.dealt", dealer), *turned])
        case events.BidMade(seat, bid):
            return _word(seat, bid, notes.get("word_is"), deck, names)
        case events.Drew(seat, card):
            return tell("event.drew", seat, card=the(card))
        case events.Discarded(seat, card):
            return tell("event.discarded", seat, card=the(card))
        case events.TrumpNamed(seat, suit):
            return tell("event.trump_named", seat, suit=deck._named(suit))
        case events.CardCalled(seat, card):
            trump = [names.say("event.trump", suit=deck._named(card.suit))] * notes.get("names_trump", False)
            return " ".join([tell("event.card_called", seat, card=the(card)), *trump])
        case events.CardPassed(seat, to, card):
            return tell("event.card_passed", seat, to, card=the(card))
        case events.Received(seat, giver, cards):
            return tell("event.received", seat, giver, cards=cards_named(deck, cards))
        case events.HolderFound(seat, card):
            return tell("event.holder_found", seat, card=the(card))
        case events.Melded(seat, meld, cards):
            return tell("event.melded", seat, meld=move_name(meld, deck), cards=cards_named(deck, cards))
        case events.Swapped(seat, gave, took):
            return tell("event.swapped", seat, gave=the(gave), took=the(took))
        case events.Played(seat, card):
            return tell(f"event.{notes.get('shows', 'played')}", seat, card=the(card))
        case events.TrickWon(seat) if "worth" in notes:
            unit = "phrase.card_points" if notes["in_threes"] else "phrase.points"
            return tell("event.points_won", seat, points=Message(unit, count=notes["worth"]))
        case events.TrickWon(seat):
            return tell("event.trick_won", seat)
        case events.PipPaid(seat, to, card):
            return tell("event.pip_paid", seat, to, card=the(card))
        case events.HandShown(seat, cards):
            return tell("event.hand_shown", seat, cards=cards_named(deck, cards))
        case events.Scored(scores):
            key = "event.scored_low" if notes.get("lowest_wins") else "event.scored"
            return names.say(key, scores=names.with_values(scores))
        case events.Ended(_, discards):
            key = "event.stock_counted" if notes.get("is_stock") else "event.discards_counted"
            turned = [names.say(key, cards=cards_named(deck, discards))] if discards else []
            return " ".join([*result_lines(event, names), *turned])
    raise wrong_type("an event", "one of the kinds in trickcore.events", event)


def _word(seat: int, word: Bid | Call, kind: str | None, deck: Deck, names: SeatNames) -> str:
    if word is Bid.PASS:
        return names.tell("event.announced_nothing" if kind == "announcement" else "event.passed", seat)
    if kind == "tricks":
        return names.tell("event.bid_tricks", seat, tricks=Message("phrase.tricks", count=int(str(word))))
    key = {"announcement": "announced", "throw_in": "said"}.get(kind or "", "bid")
    return names.tell("event.said" if word is Bid.PLAY else f"event.{key}", seat, word=move_name(word, deck))


def result_lines(ended: events.Ended, names: SeatNames) -> list[str]:
    """What each side made, and then who won."""
    result, notes = ended.result, _notes_of(ended)
    if "thrown_in" in notes:
        return [names.say(f"result.{notes['thrown_in']}")]
    alone = [{"seats": (seat,), "points": points} for seat, points in enumerate(result.points)]
    sides = notes.get("sides", alone)
    has_roles = any("role" in side for side in sides)
    if not has_roles:
        sides = sorted(sides, key=lambda side: names.reader not in side["seats"])
    told = names.say("result.between_sides").join(", ".join(_figures(side, names)) for side in sides)
    # Anything else begins with a player's name, which stays as it was typed.
    is_own_word = has_roles or any(names.reader in side["seats"] for side in sides)
    return [f"{capitalised(told) if is_own_word else told}.", names.winning("result.won", result.winners)]


def _figures(side: Notes, names: SeatNames) -> Iterator[str]:
    """Such as "soloist 38" and "needed 61"."""
    made = [str(side["points"])] if "points" in side else []
    made += [names.say("result.tricks", count=side["tricks"])] if "tricks" in side else []
    if "role" in side:
        yield f"{names.say('result.' + side['role'])} {made[0]}"
    else:
        yield names.say("result.of_seats", names=names.series(side["seats"]), figure=made[0])
    yield from made[1:]
    yield from (
        names.say(f"result.{key}", count=side[key]) for key in ("needed", "bid", "melds") if key in side
    )
