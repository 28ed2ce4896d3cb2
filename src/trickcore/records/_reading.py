"""Plain data to values. Every move goes through the rules again."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Callable
from typing import Any

from trickcore import events
from trickcore.cards import CardSet, Deck, Suit
from trickcore.cards._names import FAMILY_RANKS
from trickcore.game import Game
from trickcore.match import MAX_LENGTH, Match
from trickcore.records._fields import Field
from trickcore.records._presets import as_user_preset, read_preset
from trickcore.records._writing import EVENT_TYPES, write_view_summary
from trickcore.rules import Bid, Result, Rules, Trump
from trickcore.rules._definition import MAX_PLAYERS, PUBLIC_FIELDS
from trickcore.tricks import Follow, TrickRules
from trickcore.view import View

_MOST_MOVES = 100
_MOST_EVENTS = 400
_MOST_DEALS = 100 * MAX_LENGTH  # most deals may be thrown in


def _by_value(*kinds: Any) -> dict[str, Any]:
    return {member.value: member for kind in kinds for member in kind}


def _seat(field: Field) -> int:
    return field.integer(0, MAX_PLAYERS - 1)


def _read_trick(field: Field) -> TrickRules:
    family = field["deck"]["family"].one_of({name: name for name in FAMILY_RANKS})
    deck = Deck(family, field["deck"]["cards"].cards(Deck(family)))
    suits = tuple(Suit)[:4]
    order = {suit: " ".join(rank.text() for rank in field["order"][suit.value].items(14)) for suit in suits}
    with field.blamed():
        return TrickRules(
            deck=deck,
            order=order,
            follow=field["follow"].one_of(_by_value(Follow)),
            points={name: field["points"][name].integer() for name in field["points"].names(100)},
            trumps=field["trumps"].cards(deck),
        )


def read_rules(field: Field) -> Rules:
    return as_user_preset(field, _read_full_rules(field))


def _read_full_rules(field: Field) -> Rules:
    numbers = ("players", "sides", "hand_size", "points_per_trick", "last_trick")
    arguments: dict[str, Any] = {
        **{name: field[name].integer() for name in numbers},
        "name": field["name"].text(),
        "trump": field["trump"].one_of(_by_value(Suit, Trump)) if field["trump"] else None,
        "trick": _read_trick(field["trick"]),
    }
    if not field["preset"]:
        with field.blamed():
            return Rules(**arguments)
    rules = read_preset(field["preset"])
    for name in PUBLIC_FIELDS:
        if getattr(rules, name) != arguments[name]:
            field[name].refuse("does not agree with the preset")
    return rules


def _read_deal(field: Field, rules: Rules) -> Game:
    hands = [hand.cards(rules.deck) for hand in field["hands"].items(MAX_PLAYERS)]
    dealer = field["dealer"].integer(0, rules.players - 1)
    with field.blamed():
        game = Game.from_deal(rules, hands, field["stock"].cards(rules.deck), dealer)
    for move in field["moves"].items(_MOST_MOVES):
        with move.blamed():
            game.play(move.text())
    return game


def read_game(field: Field) -> Game:
    return _read_deal(field, read_rules(field["rules"]))


def read_match(field: Field) -> Match:
    rules = read_rules(field["rules"])
    settings = {name: field[name].integer() if field[name] else None for name in ("wins", "deals")}
    settings["seed"] = None
    if field["seed"]:
        digits = field["seed"].text()
        if not (digits.isascii() and digits.isdigit()):
            field["seed"].refuse("must be a whole number, written as a string")
        settings["seed"] = int(digits)
    deals = field["games"].items(_MOST_DEALS)
    if not deals:
        field["games"].refuse("must hold at least one deal")
    match = Match.__new__(Match)
    with field.blamed():
        match._resume(settings, [_read_deal(deals[0], rules)])
    for deal in deals[1:]:
        with deal.blamed():
            match._move_on(_read_deal(deal, rules))
    return match


def _read_result(field: Field) -> Result:
    return Result(
        tuple(points.integer() for points in field["points"].items(MAX_PLAYERS)),
        tuple(payoff.number(MAX_PLAYERS) for payoff in field["payoffs"].items(MAX_PLAYERS)),
        tuple(_seat(seat) for seat in field["winners"].items(MAX_PLAYERS)),
    )


def read_event(field: Field, deck: Deck | None = None) -> events.Event:
    # By the annotation of an event's field.
    readers: dict[Any, Callable[[Field], Any]] = {
        "int": _seat,
        "Bid": lambda part: part.one_of(_by_value(Bid)),
        "Card": lambda part: part.card(deck),
        "Card | None": lambda part: part.card(deck) if part else None,
        "CardSet": lambda part: CardSet(part.cards(deck)),
        "tuple[Card, ...]": lambda part: tuple(part.cards(deck)),
        "Result": _read_result,
    }
    kind = field["type"].one_of(EVENT_TYPES)
    return kind(*(readers[part.type](field[part.name]) for part in dataclasses.fields(kind)))


def _follow_events(view: View, told: list[events.Event], fields: list[Field]) -> View:
    kinds = (events.BidMade, events.Discarded, events.Played)
    starts = [index for index, event in enumerate(told) if isinstance(event, kinds)]
    for start, stop in itertools.pairwise([*starts, len(told)]):
        effects = told[start + 1 : stop]
        drew = [e.card for e in effects if isinstance(e, events.Drew) and e.seat == view.seat and e.card]
        partners = {e.seat: e.cards for e in effects if isinstance(e, events.HandShown)}
        with fields[start].blamed():
            view = view.after(dataclasses.astuple(told[start])[1], drew, shown=partners)
    return view


def _agrees(field: Field, expected: Any, deck: Deck) -> bool:
    """What is ready to draw is checked but never required, so that a release can add to it."""
    if isinstance(expected, dict):
        return all(_agrees(field[name], part, deck) for name, part in expected.items() if name in field)
    if isinstance(expected, list):
        items = field.items(_MOST_MOVES)
        return len(items) == len(expected) and all(map(_agrees, items, expected, itertools.repeat(deck)))
    if isinstance(expected, str):
        return field.text().strip().casefold() == expected or str(field.card(deck)) == expected
    return type(field.value) in (int, float, type(None)) and bool(field.value == expected)


def read_view(field: Field) -> View:
    rules = read_rules(field["rules"])
    fields = field["events"].items(_MOST_EVENTS)
    told = [read_event(event, rules.deck) for event in fields]
    if not told or not isinstance(dealt := told[0], events.Dealt):
        field["events"].refuse("must begin with the deal")
    seat = field["seat"].integer(0, rules.players - 1) if field["seat"] else None
    with fields[0].blamed():
        view = View.start(rules, seat, dealt.hand, dealt.turn_up, dealt.dealer)
    view = _follow_events(view, told, fields)
    for index, (given, replayed) in enumerate(itertools.zip_longest(told, view.events)):
        if given != replayed:
            Field(None, f"events[{index}]").refuse("does not follow from the moves before it")
    for name, expected in write_view_summary(view).items():
        if name in field and not _agrees(field[name], expected, rules.deck):
            field[name].refuse("does not agree with the events")
    return view
