"""A formula as a field. Its record lists its parts, each made of earlier ones. The last is the whole."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from trickcore._engine.rules.limits import MAX_NODES, MAX_NUMBERS
from trickcore._plumbing.json_schema import array, ref
from trickcore.cards import Deck, Suit
from trickcore.declaring._declared import Declared
from trickcore.declaring._field_types import (
    WORD,
    FieldType,
    choice_of,
    integer,
    list_of,
    member_of,
    object_schema,
    optional,
    read_fields,
    schema_by_type,
    write_fields,
)
from trickcore.declaring._reading import Field
from trickcore.declaring._trump_cards import NAMED_CARDS
from trickcore.errors import wrong_type
from trickcore.scoring._formula import Formula, part
from trickcore.scoring._nodes import GROUPS, HIGHEST, LOWEST, Program
from trickcore.scoring._parts import KINDS, MAX_LISTED
from trickcore.scoring._program import identity_of, labelled_program_of, program_rows, resolved_formula

_DETAILS = {
    "group": choice_of(*GROUPS),
    "number": integer(LOWEST, HIGHEST),
    "divisor": integer(1, HIGHEST),
    "trick": integer(-MAX_LISTED, MAX_LISTED - 1),
    "word": WORD,
    "label": WORD,
    "suit": optional(member_of(Suit, wanted="a Suit")),
    "cards": NAMED_CARDS,
    "numbers": list_of(integer(LOWEST, HIGHEST), MAX_NUMBERS, least=1),
}
_ROWS = {
    kind: ({"of": list_of(integer(0, MAX_NODES - 1), count, least=count)} if count else {})
    | {name: _DETAILS[name] for name in details}
    for kind, (_, count, details) in KINDS.items()
}


def _check(value: Any, name: str) -> Formula:
    if isinstance(value, bool) or not (isinstance(value, Formula) or hasattr(value, "__index__")):
        raise wrong_type(name, "a Formula from trickcore.scoring, or an int", value)
    return Formula(value)


def _write(resolved: Formula, deck: Deck) -> list[dict[str, Any]]:
    return [
        {"type": kind, **write_fields(_ROWS[kind], ({"of": operands} if operands else {}) | details, deck)}
        for kind, operands, details in program_rows(labelled_program_of(resolved))
    ]


def _read(record: Field, deck: Deck) -> Formula:
    made: list[Formula] = []
    numbers = 0
    for item in record.items(MAX_NODES):
        kind = item["type"].one_of(_NAMES)
        item.without("type").allow_only(_ROWS[kind])
        details = read_fields(_ROWS[kind], item, deck, required=_ROWS[kind])
        if len(places := details.pop("of", ())) != KINDS[kind][1]:
            item["of"].refuse(f"must list {KINDS[kind][1]} of the parts, not {len(places)}")
        if not all(0 <= place < len(made) for place in places):
            item["of"].refuse("may list only the parts before this one")
        if (numbers := numbers + len(details.get("numbers", ()))) > MAX_NUMBERS:
            record.refuse(f"may have at most {MAX_NUMBERS} numbers in its lookups")
        with item.blamed():
            made.append(part(kind, *[made[place] for place in places], **details))
    if not made:
        record.refuse("must have at least one part")
    return made[-1]


_NAMES = {kind: kind for kind in _ROWS}
_ROW_SCHEMA = schema_by_type({kind: object_schema(types, required=types) for kind, types in _ROWS.items()})
FORMULA_SCHEMA = array(_ROW_SCHEMA, MAX_NODES, least=1)
FORMULA = FieldType(_check, _read, ref("formula"), _write, resolved_formula)


@dataclass(frozen=True, repr=False)
class HasFormulas(Declared):
    """A formula's == makes another formula. So its field takes compare=False, and this stands in for it."""

    _formulas: tuple[Program, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        formulas = [(value, name) for name, value in vars(self).items() if isinstance(value, Formula)]
        vars(self)["_formulas"] = tuple(itertools.starmap(identity_of, formulas))
