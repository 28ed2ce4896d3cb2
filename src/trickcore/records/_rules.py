"""Rules in a record."""

import functools
import marshal
from typing import Any

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore.declaring._declared import field_types
from trickcore.declaring._field_types import integer, list_of, read_fields, write_fields
from trickcore.declaring._reading import Field
from trickcore.records._presets import as_user_preset, read_preset, write_presets
from trickcore.records._versions import VERSION_1_FIELDS
from trickcore.rules import Rules
from trickcore.rules._arguments import Arguments
from trickcore.rules._trick_record import read_trick

FIELDS = field_types(Arguments) | {"seating": list_of(integer(0, MAX_PLAYERS - 1), MAX_PLAYERS)}
_LARGEST_KEPT = 2**17  # bytes


def write_rules(rules: Rules) -> dict[str, Any]:
    definition = rules._definition
    values = {name: getattr(definition, name) for name in VERSION_1_FIELDS} | definition._given()
    values |= {"seating": definition.seating} if definition.seating else {}
    return {
        "name": definition.name,
        **write_presets(rules),
        **write_fields(FIELDS, values, definition.trick.deck),
    }


def read_rules(field: Field) -> Rules:
    """Rules take far longer to check and compile than a deal does to replay, and a program reads many records
    of the same ones. Their marshalled form is a quick key that tells 1 from 1.0 and from true."""
    if field.is_parsed and len(key := marshal.dumps(field.value, 2)) <= _LARGEST_KEPT:
        return as_user_preset(field, _recent_rules(key, field.path, field.version))
    return as_user_preset(field, _read_full_rules(field))


@functools.lru_cache(32)
def _recent_rules(key: bytes, path: str, version: int) -> Rules:
    return _read_full_rules(Field(marshal.loads(key), path, version))


def _read_full_rules(field: Field) -> Rules:
    field.allow_only((*FIELDS, "preset", "user_preset"))
    trick = read_trick(field["trick"])
    types = {
        name: FIELDS[name] for name in (FIELDS if field.version > 1 else VERSION_1_FIELDS) if name != "trick"
    }
    arguments = read_fields(types, field, trick.deck, required=VERSION_1_FIELDS)
    arguments["trick"] = trick
    if field.version == 1 and field["preset"]:  # it leaves the added fields to the preset
        return _agreeing_preset(field, arguments)
    sides = arguments["sides"]
    arguments["sides"] = arguments.pop("seating", ()) or sides
    with field.blamed():
        rules = Rules(**arguments)
    if rules.sides != sides:
        field["sides"].refuse("does not agree with the seating")
    return _agreeing_preset(field, rules._definition.compared) if field["preset"] else rules


def _agreeing_preset(field: Field, values: dict[str, Any]) -> Rules:
    rules = read_preset(field["preset"])
    for name, value in values.items():
        if rules._definition.compared[name] != value:
            field.at(name).refuse("does not agree with the preset")
    return rules
