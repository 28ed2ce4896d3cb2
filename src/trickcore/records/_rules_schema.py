"""The part of the JSON Schema that describes rules."""

from __future__ import annotations

from trickcore._engine.rules.limits import MAX_PLAYERS, MAX_POINTS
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
    ref,
    text,
    with_checks,
)
from trickcore.cards import Suit, _names
from trickcore.games._options import Option
from trickcore.games._preset import built_in_presets, options_of
from trickcore.records._added_fields import ADDED_FIELDS
from trickcore.records._versions import DECK_FAMILIES, VERSION_1_PRESETS
from trickcore.rules import Trump
from trickcore.rules._definition import MAX_NAME_LENGTH
from trickcore.tricks import Follow

_POINTS = integer(-MAX_POINTS, MAX_POINTS)


def _option(option: Option) -> Schema:
    plain = BOOLEAN if option.kind is bool else integer(1) if option.kind is int else STRING
    schema = choice(option.choices) if option.choices else plain
    return nullable(schema) if option.may_be_none else schema


def _preset(game: str) -> Schema:
    options = {name: _option(option) for name, option in options_of(built_in_presets()[game]).items()}
    return fields({"game": {"const": game}}, options, closed=True)


def _rules(version: int) -> Schema:
    """Version 2 refuses a field that it does not know, and version 1 passes over it."""
    closed = version > 1
    presets = built_in_presets() if version > 1 else VERSION_1_PRESETS
    cards = {"family": choice(DECK_FAMILIES[version]), "cards": ref("codes")}
    deck = fields(cards, {"spanish": BOOLEAN} if version > 1 else {}, closed=closed)
    trick = {
        "deck": with_checks(deck, properties={"cards": {"minItems": 2}}),
        "order": fields({suit.value: ref("ranks") for suit in list(Suit)[:4]}, closed=closed),
        "trumps": ref("codes"),
        "follow": choice(follow.value for follow in Follow),
        "points": mapping(_POINTS) | {"propertyNames": ref("code")},
    }
    required = {
        "name": text(MAX_NAME_LENGTH),
        "preset": any_of(*(ref(f"{game}_preset") for game in presets), {"type": "null"}),
        "players": integer(2, MAX_PLAYERS),
        "sides": integer(2, MAX_PLAYERS),
        "hand_size": integer(1, _names.CARD_COUNT),
        "trump": nullable(choice(member.value for member in (*Suit, *Trump))),
        "points_per_trick": _POINTS,
        "last_trick": _POINTS,
        "trick": fields(trick, closed=closed),
    }
    optional = {"user_preset": fields({"game": STRING, "options": {"type": "object"}}, closed=closed)}
    optional |= {name: codec.schema for name, codec in ADDED_FIELDS.items() if version > 1}
    return fields(required, optional, closed=closed)


def rules_definitions() -> dict[str, Schema]:
    return {
        "code": {"type": "string", "pattern": "^(([AJNQK2-9]|10)[DCSBH]|T(1?[0-9]|2[01]))$"},
        "codes": {"type": "array", "items": ref("code"), "maxItems": _names.CARD_COUNT, "uniqueItems": True},
        "ranks": array(choice(_names.RANK_CODES[1:]), _names.SUIT_SIZE) | {"uniqueItems": True},
        **{f"{game}_preset": _preset(game) for game in built_in_presets()},
        **{f"rules_{version}": _rules(version) for version in DECK_FAMILIES},
    }
