"""The part of the JSON Schema that describes rules."""

from trickcore._plumbing.json_schema import (
    BOOLEAN,
    STRING,
    Schema,
    any_of,
    array,
    choice,
    fields,
    integer,
    nullable,
    ref,
)
from trickcore.cards import _names
from trickcore.declaring._field_types import schema_by_type
from trickcore.declaring._trump_cards import NAMED_CARDS_SCHEMA
from trickcore.games._options import Option, options_of
from trickcore.games._preset import BUILT_IN
from trickcore.records._rules import FIELDS
from trickcore.records._versions import SHAPES, VERSION, VERSION_1_FIELDS, VERSION_1_PRESETS
from trickcore.rules._stage import stage_types
from trickcore.rules._trick_record import trick_schema
from trickcore.scoring._field_type import FORMULA_SCHEMA


def _rules(version: int) -> Schema:
    """Version 2 refuses a field that it does not know, and version 1 passes over it."""
    closed = version > 1
    presets = [ref(f"{game}_preset") for game in (BUILT_IN if closed else VERSION_1_PRESETS)]
    required = {name: FIELDS[name].schema for name in VERSION_1_FIELDS}
    required |= {"trick": trick_schema(version), "preset": any_of(*presets, {"type": "null"})}
    optional = {name: each.schema for name, each in FIELDS.items() if closed and name not in required}
    optional |= {"user_preset": fields({"game": STRING, "options": {"type": "object"}}, closed=closed)}
    return fields(required, optional, closed=closed)


def _option(option: Option) -> Schema:
    plain = BOOLEAN if option.kind is bool else integer(1) if option.kind is int else STRING
    schema = choice(option.choices) if option.choices else plain
    return nullable(schema) if option.may_be_none else schema


def _preset(game: str) -> Schema:
    options = {name: _option(option) for name, option in options_of(BUILT_IN[game]).items()}
    return fields({"game": {"const": game}}, options, closed=True)


def rules_definitions() -> dict[str, Schema]:
    return {
        "code": {"type": "string", "pattern": "^(([AJNQK2-9]|10)[DCSBH]|T(1?[0-9]|2[01]))$"},
        "codes": {"type": "array", "items": ref("code"), "maxItems": _names.CARD_COUNT, "uniqueItems": True},
        "named_cards": NAMED_CARDS_SCHEMA,
        "ranks": array(choice(_names.RANK_CODES[1:]), _names.SUIT_SIZE) | {"uniqueItems": True},
        "trick_rules": trick_schema(VERSION),
        "formula": FORMULA_SCHEMA,
        "stage": schema_by_type({name: each.schema for name, each in stage_types().items()}),
        **{f"{game}_preset": _preset(game) for game in BUILT_IN},
        **{f"rules_{version}": _rules(version) for version in SHAPES},
    }
