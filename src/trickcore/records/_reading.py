"""Plain data to values. Every move goes through the rules again."""

import contextlib
import dataclasses
import itertools
from collections.abc import Callable, Iterable
from typing import Any, cast

from trickcore import events
from trickcore._engine.rules.limits import MAX_MOVES, MAX_PLAYERS, MAX_SCORE
from trickcore.cards import Card, CardSet, Suit
from trickcore.declaring._reading import Field
from trickcore.errors import TrickcoreError
from trickcore.game import Game
from trickcore.match import MAX_LENGTH, Match
from trickcore.records._rules import read_rules
from trickcore.records._versions import EVENT_TYPES, LARGEST_PAYOFF, MAX_DEALS, MAX_EVENTS, as_of_its_version
from trickcore.records._writing import write_view_summary
from trickcore.rules import Bid, Call, Move, Result, Rules
from trickcore.view import View
from trickcore.view._steps import steps_in


def _by_value(*kinds: Any) -> dict[str, Any]:
    return {member.value: member for kind in kinds for member in kind}


def _seat(field: Field) -> int:
    return field.integer(0, MAX_PLAYERS - 1)


def _read_deal(field: Field, rules: Rules, carry: Iterable[int] | None = None) -> Game:
    hands, stock, dealer, moves = map(field.of_type(dict).get, ("hands", "stock", "dealer", "moves"))
    game = Game._as_written(rules, hands, stock, dealer, moves, carry)
    return _read_deal_with_care(field, rules, carry) if game is None else game


def _read_deal_with_care(field: Field, rules: Rules, carry: Iterable[int] | None) -> Game:
    """Takes any spelling, and names what is wrong."""
    hands = [hand.cards(rules.deck) for hand in field["hands"].items(MAX_PLAYERS)]
    dealer = field["dealer"].integer(0, rules.players - 1)
    with field.blamed():
        game = Game.from_deal(rules, hands, field["stock"].cards(rules.deck), dealer, carry=carry)
    for move in field["moves"].items(MAX_MOVES):
        with move.blamed():
            game.play(move.text())
    return game


def read_game(field: Field) -> Game:
    given = as_of_its_version(field, "game").at("carry")
    carry = [amount.integer() for amount in given.items(MAX_PLAYERS)] if given else None
    return _read_deal(field, read_rules(field["rules"]), carry)


def read_match(field: Field) -> Match:
    field = as_of_its_version(field, "match")
    rules = read_rules(field["rules"])
    settings: dict[str, Any] = {"seed": None}
    settings |= {name: field[name].integer() if field[name] else None for name in ("wins", "deals")}
    if field.at("target"):
        settings["target"] = field["target"].integer()
    if "later_rules" in field:
        settings["rules"] = [rules, *map(read_rules, field["later_rules"].items(MAX_LENGTH - 1))]
    if field["seed"]:
        digits = field["seed"].text()
        if not (digits.isascii() and digits.isdigit()):
            field["seed"].refuse("must be a whole number, written as a string")
        settings["seed"] = int(digits)
    deals = field["games"].items(MAX_DEALS)
    if not deals:
        field["games"].refuse("must hold at least one deal")
    match = Match.__new__(Match)
    with field.blamed():
        match._resume(settings, [_read_deal(deals[0], rules)])
    for deal in deals[1:]:
        chosen = as_of_its_version(deal, "deal").at("rules")
        rules = read_rules(chosen) if chosen else match._next_rules()
        if field.version < 3 and deal["dealer"].integer() != match._next_dealer():
            deal.refuse(f"the next deal must have dealer {match._next_dealer()}")
        with deal.blamed():
            match._move_on(_read_deal(deal, rules, match._carry_into(rules)))
    if resigned := field.at("resigned"):
        with resigned.blamed():
            match.resign(resigned.integer())
    return match


def read_result(field: Field) -> Result:
    largest = LARGEST_PAYOFF[field.version]
    return Result(
        tuple(points.integer() for points in field["points"].items(MAX_PLAYERS)),
        tuple(payoff.number(largest) for payoff in field["payoffs"].items(MAX_PLAYERS)),
        tuple(_seat(seat) for seat in field["winners"].items(MAX_PLAYERS)),
    )


def _move_named(text: str, rules: Rules) -> Move:
    move: Move = rules.moves[rules.action(text)]
    return move


def _read_bid(field: Field, rules: Rules | None) -> Move:
    bids: dict[str, Bid] = _by_value(Bid)
    if field.version == 1 or field.text().strip().casefold() in bids:
        return field.one_of(bids)
    text = field.text()
    if rules is not None:
        with contextlib.suppress(TrickcoreError):  # the replay refuses it, and says what may be bid
            return _move_named(text, rules)
    with field.blamed():
        return Call(text)


def _read_scores(field: Field) -> tuple[int, ...]:
    return tuple(score.integer(-MAX_SCORE, MAX_SCORE) for score in field.items(MAX_PLAYERS))


def read_event(field: Field, rules: Rules | None = None) -> events.Event:
    deck = None if rules is None else rules.deck
    # By the annotation of an event's field.
    readers: dict[Any, Callable[[Field], Any]] = {
        int: _seat,
        Bid | Call: lambda part: _read_bid(part, rules),
        Call: lambda part: _read_bid(part, rules),
        Suit: lambda part: part.one_of(_by_value(Suit)),
        tuple[int, ...]: _read_scores,
        Card: lambda part: part.card(deck),
        Card | None: lambda part: part.card(deck) if part else None,
        CardSet: lambda part: CardSet(part.cards(deck)),
        tuple[Card, ...]: lambda part: tuple(part.cards(deck)),
        Result: read_result,
    }
    kind = field["type"].one_of(EVENT_TYPES[field.version])
    return kind(*(readers[part.type](field[part.name]) for part in dataclasses.fields(kind)))


def _spelt(field: Field, rules: Rules) -> str:
    """A card or a call as it is written, whatever its spelling in the record."""
    with field.blamed():
        return str(field.card(rules.deck) if field.version == 1 else _move_named(field.text(), rules))


def _agrees(field: Field, expected: Any, rules: Rules) -> bool:
    """What is ready to draw is checked but never required, so that a release can add to it."""
    if isinstance(expected, dict):
        return all(_agrees(field[name], part, rules) for name, part in expected.items() if name in field)
    if isinstance(expected, list):
        items = field.items(MAX_MOVES)
        return len(items) == len(expected) and all(map(_agrees, items, expected, itertools.repeat(rules)))
    if isinstance(expected, str):
        return field.text().strip().casefold() == expected.casefold() or _spelt(field, rules) == expected
    return type(field.value) in (int, float, type(None)) and bool(field.value == expected)


def read_view(field: Field) -> View:
    rules = read_rules(field["rules"])
    fields = field["events"].items(MAX_EVENTS)
    told = [read_event(event, rules) for event in fields]
    if not told or not isinstance(dealt := told[0], events.Dealt):
        field["events"].refuse("must begin with the deal")
    seat = field["seat"].integer(0, rules.players - 1) if field["seat"] else None
    (_, opening), *steps = steps_in(told, rules, seat)
    carry = next((event.carry for event in told if isinstance(event, events.Carried)), None)
    hands = cast(dict[int, list[str]] | None, opening.shown)
    with fields[0].blamed():
        view = View.start(
            rules, seat, dealt.hand, dealt.turn_up, dealt.dealer, turn=opening.turn, carry=carry, shown=hands
        )
    for place, (move, drew, shown, turn) in steps:
        with fields[place].blamed():
            view = view.after(move, drew, shown=shown, turn=turn)
    for index, (given, replayed) in enumerate(itertools.zip_longest(told, view.events)):
        if given != replayed:
            Field(None, f"events[{index}]").refuse("does not follow from the moves before it")
    summary = as_of_its_version(field, "view")
    for name, expected in write_view_summary(view).items():
        if name in summary and not _agrees(field[name], expected, rules):
            field[name].refuse("does not agree with the events")
    return _assuming(view, field["assumed"]) if field.version > 1 and "assumed" in field else view


def _assuming(view: View, field: Field) -> View:
    for place in field.items(MAX_PLAYERS + 1):
        place.allow_only(("seat", "holds", "lacks"))
        seat = _seat(place["seat"]) if place["seat"] else None
        holds, lacks = ({seat: place[name].cards(view.rules.deck)} for name in ("holds", "lacks"))
        with place.blamed():
            view = view.assuming(holds, lacks)
    return view
