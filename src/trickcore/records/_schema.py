"""The JSON Schema of the records: a union that `kind`, `version` and an event's `type` tell apart."""

import dataclasses
from collections.abc import Iterable
from typing import Any, get_args

from trickcore._engine.rules.limits import MAX_MOVES, MAX_PLAYERS, MAX_POINTS, MAX_SCORE, MAX_STAGES
from trickcore._messages import languages
from trickcore._plumbing.json_schema import (
    BOOLEAN,
    STRING,
    Schema,
    any_of,
    array,
    choice,
    fields,
    integer,
    mapping,
    nullable,
    number,
    ref,
    tagged,
    text,
    with_checks,
)
from trickcore.advice._values import Figure, Motive
from trickcore.cards import Card, CardSet, Suit
from trickcore.declaring._field_types import MAX_WORD_LENGTH
from trickcore.match import MAX_LENGTH, MAX_TARGET
from trickcore.records._rules_schema import rules_definitions
from trickcore.records._versions import EVENT_TYPES, LARGEST_PAYOFF, MAX_DEALS, MAX_EVENTS, SHAPES
from trickcore.rules import Bid, Phase
from trickcore.rules._arguments import MAX_UNIT
from trickcore.rules._trick_record import deck_families
from trickcore.rules._values import Call, Result

_SEAT, _CARD, _CARDS, _MOVE = map(ref, ("seat", "card", "cards", "move"))
_NUMBER: Schema = {"type": "number"}
_LENGTH, _TARGET = integer(1, MAX_LENGTH), integer(1, MAX_TARGET)
_CARD_NAME = (
    "^((ace|[2-9]|10|knave|knight|queen|king) of (coins|cups|swords|batons)|trump ([1-9]|1[0-9]|2[01])|fool)$"
)
_BID_1 = choice(bid.value for bid in Bid)


def _by_seat(schema: Schema) -> Schema:
    return array(schema, MAX_PLAYERS, least=2)


_SEATS = array(_SEAT, MAX_PLAYERS)
# By the annotation of an event's field.
_EVENT_FIELDS: dict[Any, Schema] = {
    int: _SEAT,
    Bid | Call: _MOVE,
    Call: _MOVE,
    Suit: ref("suit"),
    tuple[int, ...]: array(integer(-MAX_SCORE, MAX_SCORE), MAX_PLAYERS),
    Card: _CARD,
    Card | None: nullable(_CARD),
    CardSet: _CARDS,
    tuple[Card, ...]: _CARDS,
    Result: ref("result"),
}
# What a view has ready to draw, by version.
_SUMMARY = {
    1: {
        "dealer": _SEAT,
        "turn_up": nullable(_CARD),
        "trump": nullable(ref("suit")),
        "phase": choice(phase.value for phase in list(Phase)[:4]),
        "turn": nullable(_SEAT),
        "leader": _SEAT,
        "soloist": nullable(_SEAT),
        "hand": _CARDS,
        "hand_sizes": _by_seat(integer(0, 78)),
        "stock_size": integer(0, 78),
        "table": _CARDS,
        "tricks": array(ref("trick"), 39),
        "discards": _CARDS,
        "points": _by_seat(integer()),
        "result": nullable(ref("result")),
        "legal_moves": array(_MOVE, MAX_MOVES),
        "known": _by_seat(_CARDS),
        "captured": _by_seat(_CARDS),
    }
}
_SUMMARY[2] = _SUMMARY[1] | {
    "phase": choice(phase.value for phase in Phase),
    "bids": _by_seat(nullable(integer(0))),
    "called": nullable(_CARD),
    "scores": nullable(_by_seat(_NUMBER)),
    "stage": nullable(integer(0, MAX_STAGES - 1)),
    "side": _by_seat(nullable(_SEAT)),
}


_CARRY = _by_seat(integer(-MAX_POINTS, MAX_POINTS))
# A view has each of these only in rules that have a use for it.
_AS_NEEDED = {"carry": _CARRY, "next_carry": nullable(_CARRY), "sitting_out": _SEATS}
_AS_NEEDED |= {"on_play": nullable(_SEAT), "doubles": integer(0, 2), "closed_by": nullable(_SEAT)}


def _record(kind: str, versions: Iterable[int], schema: Schema) -> Schema:
    return tagged(
        {"format": {"const": "trickcore"}, "version": choice(versions), "kind": {"const": kind}}, schema
    )


def _moves(version: int) -> Schema:
    moves = array(_MOVE, MAX_MOVES)
    return moves if version > 1 else with_checks(moves, items=any_of(_CARD, _BID_1))


def _deal(version: int) -> dict[str, Schema]:
    hands = with_checks(_by_seat(_CARDS), items={"minItems": 1})
    return {"dealer": _SEAT, "hands": hands, "stock": _CARDS, "moves": _moves(version)}


def _match(version: int) -> Schema:
    rules = ref(f"rules_{version}")
    required = {
        "rules": rules,
        "wins": nullable(_LENGTH),
        "deals": nullable(_LENGTH),
        "seed": nullable({"type": "string", "pattern": "^[0-9]+$", "maxLength": 1000}),
        "games": array(fields(_deal(version), {"rules": rules} if version > 1 else {}), MAX_DEALS, least=1),
    }
    added = {
        "target": nullable(_TARGET),
        "later_rules": array(rules, MAX_LENGTH - 1),
        "resigned": nullable(_SEAT),
    }
    lengths = [fields({name: {"type": "integer"}}) for name in ("wins", "deals", "target")[: version + 1]]
    no_length = {name: {"type": "null"} for name in ("wins", "deals", "target")}
    lengths += [fields({"later_rules": {}}, no_length)] * (version > 1)
    return with_checks(fields(required, added if version > 1 else {}), oneOf=lengths)


def _view(version: int) -> Schema:
    told = array(ref("event"), MAX_EVENTS, least=1)
    told = told if version > 1 else with_checks(told, items=_event_1_checks())
    place = fields({"seat": nullable(_SEAT), "holds": _CARDS, "lacks": _CARDS}, closed=True)
    optional = _SUMMARY[version] | {"legal_moves": _moves(version)}
    optional |= {"assumed": array(place, MAX_PLAYERS + 1), **_AS_NEEDED} if version > 1 else {}
    return fields({"rules": ref(f"rules_{version}"), "seat": nullable(_SEAT), "events": told}, optional)


def _event_1_checks() -> Schema:
    payoffs = {"properties": {"payoffs": {"items": number(LARGEST_PAYOFF[1])}}}
    return {
        "properties": {"type": choice(EVENT_TYPES[1])},
        "allOf": [
            {"if": {"properties": {"type": {"const": kind}}}, "then": {"properties": checks}}
            for kind, checks in (("bid_made", {"bid": _BID_1}), ("ended", {"result": payoffs}))
        ],
    }


def _event_definitions() -> dict[str, Schema]:
    """Each type of event, as part of a view and as a record of its own."""
    parts, records = {}, {}
    in_version_1 = {"if": {"properties": {"version": {"const": 1}}}, "then": _event_1_checks()}
    for name, kind in EVENT_TYPES[2].items():
        own = {field.name: _EVENT_FIELDS[field.type] for field in dataclasses.fields(kind)}
        parts[f"{name}_event"] = part = fields({"type": {"const": name}, **own})
        versions = [version for version, kinds in EVENT_TYPES.items() if name in kinds]
        checks = in_version_1 if name in ("bid_made", "ended") else {}
        records[f"{name}_record"] = _record("event", versions, part) | checks
    return parts | records | {"event": any_of(*map(ref, parts)), "event_record": any_of(*map(ref, records))}


def _result() -> Schema:
    payoffs = array(number(LARGEST_PAYOFF[2]), MAX_PLAYERS)
    return fields({"points": array(integer(), MAX_PLAYERS), "payoffs": payoffs, "winners": _SEATS})


def _advice() -> Schema:
    figures = dict.fromkeys(("points", "payoff", "error"), number(2**31))
    motive, chance = choice(motive.value for motive in Motive), number(1) | {"minimum": 0}
    words = {"motive": motive, "reason": STRING, "translations": mapping(STRING)}
    ranking = {"match_chance": nullable(chance), "ranked_by": choice(get_args(Figure))}
    return fields({"move": _MOVE, "win_chance": chance, **figures, **words}, ranking)


def _choice() -> Schema:
    figures = dict.fromkeys(("loss", "error"), number(2**31))
    moves = {"index": integer(0, MAX_MOVES), "played": _MOVE, "best": _MOVE}
    return fields({**moves, **figures, "is_mistake": BOOLEAN, "advice": array(ref("advice"), MAX_MOVES)})


def _match_view() -> Schema:
    scores = _by_seat(number(2**53))
    return fields(
        {
            "view": any_of(ref("view_record"), ref("brief_view_record")),
            "sheet": array(scores, MAX_DEALS),
            "scores": scores,
            "wins": _by_seat(integer(0, MAX_DEALS)),
            "wins_needed": nullable(_LENGTH),
            "deals": nullable(_LENGTH),
            "target": nullable(_TARGET),
            "is_over": BOOLEAN,
            "winners": _SEATS,
            "resigned": nullable(_SEAT),
        }
    )


def _glossary() -> Schema:
    numbers = dict.fromkeys(("id", "rank", "number", "points", "strength"), integer())
    card = fields({"name": STRING, "code": ref("code"), "suit": ref("suit"), **numbers, "is_trump": BOOLEAN})
    names = {"suits": mapping(STRING), "cards": mapping(card), "words": mapping(STRING)}
    rules = {"family": choice(deck_families(2)), "unit": integer(1, MAX_UNIT)}
    return fields({"language": choice(languages()), **rules, **names})


def definitions() -> dict[str, Schema]:
    """A kind of record is under its name and "_record"."""
    found: dict[str, Schema] = {
        "seat": integer(0, MAX_PLAYERS - 1),
        "suit": choice(suit.value for suit in Suit),
        "card": {"description": "A card's canonical name.", "type": "string", "pattern": _CARD_NAME},
        "cards": {"type": "array", "items": _CARD, "maxItems": 78, "uniqueItems": True},
        "move": {"description": "A card's name, play, pass, or a word of the game's own."}
        | text(MAX_WORD_LENGTH),
        "trick": fields({"leader": _SEAT, "cards": _CARDS, "winner": _SEAT}),
        "result": _result(),
        "advice": _advice(),
        **rules_definitions(),
        **_event_definitions(),
    }
    for version, versions in SHAPES.items():
        game = fields(
            {"rules": ref(f"rules_{version}"), **_deal(version)}, {"carry": _CARRY} if version > 1 else {}
        )
        kinds = {
            "rules": found[f"rules_{version}"],
            "game": game,
            "match": _match(version),
            "view": _view(version),
        }
        for kind, schema in kinds.items():
            found[f"{kind}_record_{version}"] = _record(kind, versions, schema)
            found.setdefault(f"{kind}_record", any_of())["anyOf"].append(ref(f"{kind}_record_{version}"))
    added = {
        "brief_view": fields({"seat": nullable(_SEAT), **_SUMMARY[2]}, _AS_NEEDED),
        "match_view": _match_view(),
        "result": found["result"],
        "advice": found["advice"],
        "choice": _choice(),
        "glossary": _glossary(),
    }
    return found | {f"{kind}_record": _record(kind, SHAPES[2], schema) for kind, schema in added.items()}


def whole_schema(kinds: Iterable[str]) -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "TrickcoreRecord",
        "description": "A trickcore record, of format version 1, 2 or 3.",
        "oneOf": [ref(f"{kind}_record") for kind in kinds],
        "$defs": definitions(),
    }


def self_contained(name: str) -> Schema:
    """One definition with no references, to go inside somebody else's schema."""
    known = definitions()

    def written_out(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(written_out, part))
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return written_out(known[part["$ref"].rpartition("/")[2]])
        return {key: written_out(value) for key, value in part.items()}

    schema: Schema = written_out(known[name])
    return schema
