"""A score formula in a record: a flat list of parts, each made of earlier ones, that ends with the score."""

from __future__ import annotations

from typing import Any

from trickcore._engine.rules.limits import MAX_NODES, MAX_NUMBERS
from trickcore.cards import Deck
from trickcore.declaring._reading import Field
from trickcore.records._codecs import (
    CARDS,
    WORD,
    Codec,
    by_type,
    integer,
    list_of,
    object_schema,
    one_of,
    read_fields,
    write_fields,
)
from trickcore.scoring._formula import Formula, part
from trickcore.scoring._nodes import GROUPS, HIGHEST, LOWEST, Program
from trickcore.scoring._parts import KINDS, MAX_LISTED, Row
from trickcore.scoring._program import program_rows

_DETAILS = {
    "group": one_of(*GROUPS),
    "number": integer(LOWEST, HIGHEST),
    "divisor": integer(1, HIGHEST),
    "trick": integer(-MAX_LISTED, MAX_LISTED - 1),
    "word": WORD,
    "cards": CARDS,
    "numbers": list_of(integer(LOWEST, HIGHEST), MAX_NUMBERS, least=1),
}


def _row_of(kind: str) -> Codec:
    _, count, details = KINDS[kind]
    codecs = {"of": list_of(integer(0, MAX_NODES - 1), count, least=count)} if count else {}
    codecs |= {name: _DETAILS[name] for name in details}

    def write(row: Row, deck: Deck) -> dict[str, Any]:
        return write_fields(codecs, ({"of": row[1]} if count else {}) | row[2], deck)

    def read(field: Field, deck: Deck) -> Row:
        field.allow_only(codecs)
        values = read_fields(codecs, field, deck, required=codecs)
        if len(places := values.pop("of", ())) != count:
            field["of"].refuse(f"must list {count} of the parts, not {len(places)}")
        return kind, tuple(places), values

    return Codec(write, read, object_schema(codecs, required=codecs))


_ROW = by_type({kind: _row_of(kind) for kind in KINDS}, lambda row: row[0])
_ROWS = list_of(_ROW, MAX_NODES, least=1)


def _write(program: Program, deck: Deck) -> Any:
    return _ROWS.write(program_rows(program), deck)


def _read(field: Field, deck: Deck) -> Formula:
    made: list[Formula] = []
    numbers = 0
    for item in field.items(MAX_NODES):
        kind, places, details = _ROW.read(item, deck)
        if not all(0 <= place < len(made) for place in places):
            item["of"].refuse("may list only the parts before this one")
        if (numbers := numbers + len(details.get("numbers", ()))) > MAX_NUMBERS:
            field.refuse(f"may have at most {MAX_NUMBERS} numbers in its lookups")
        with item.blamed():
            made.append(part(kind, *[made[place] for place in places], **details))
    if not made:
        field.refuse("must have at least one part")
    return made[-1]


FORMULA = Codec(_write, _read, _ROWS.schema)
