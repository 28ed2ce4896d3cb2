"""For each type of value in the rules: how it is written, how it is read, and its JSON Schema."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from trickcore._plumbing import json_schema
from trickcore._plumbing.json_schema import (
    BOOLEAN,
    Schema,
    any_of,
    array,
    choice,
    fields,
    nullable,
    ref,
    tagged,
)
from trickcore.cards import Card, CardSet, Deck
from trickcore.declaring._declared import Declared
from trickcore.declaring._reading import Field
from trickcore.errors import InvalidCard, shown
from trickcore.rules._stage import MAX_WORD_LENGTH, Seat


class Codec(NamedTuple):
    write: Callable[[Any, Deck], Any]
    read: Callable[[Field, Deck], Any]
    schema: Schema


def _unchanged(read: Callable[[Field], Any], schema: Schema) -> Codec:
    return Codec(lambda value, _: value, lambda field, _: read(field), schema)


def one_of(*words: str) -> Codec:
    return _unchanged(lambda field: field.one_of({word: word for word in words}), choice(words))


def member_of(kind: type[enum.Enum]) -> Codec:
    members = {member.value: member for member in kind}
    return Codec(lambda member, _: member.value, lambda field, _: field.one_of(members), choice(members))


def or_null(codec: Codec) -> Codec:
    return Codec(
        lambda value, deck: None if value is None else codec.write(value, deck),
        lambda field, deck: codec.read(field, deck) if field else None,
        nullable(codec.schema),
    )


def list_of(codec: Codec, most: int, least: int = 0) -> Codec:
    return Codec(
        lambda values, deck: [codec.write(value, deck) for value in values],
        lambda field, deck: [codec.read(item, deck) for item in field.items(most)],
        array(codec.schema, most, least),
    )


def write_fields(codecs: Mapping[str, Codec], values: Mapping[str, Any], deck: Deck) -> dict[str, Any]:
    return {name: codecs[name].write(value, deck) for name, value in values.items()}


def read_fields(
    codecs: Mapping[str, Codec], field: Field, deck: Deck, required: Iterable[str] = ()
) -> dict[str, Any]:
    wanted = [name for name in codecs if name in field or name in required]
    return {name: codecs[name].read(field[name], deck) for name in wanted}


def object_schema(codecs: Mapping[str, Codec], required: Iterable[str]) -> Schema:
    schemas = {name: codec.schema for name, codec in codecs.items()}
    return fields({name: schemas[name] for name in required}, schemas, closed=True)


def declared(kind: type[Declared], codecs: Mapping[str, Codec]) -> Codec:
    """A field that has its default is left out, so that a new field changes no record that lacks it."""
    defaults = dict(zip(kind._fields[::-1], (kind.__init__.__defaults__ or ())[::-1], strict=False))
    required = [name for name in kind._fields if name not in defaults]

    def write(value: Declared, deck: Deck) -> dict[str, Any]:
        given = value._asdict().items()
        chosen = {name: part for name, part in given if name in required or part != defaults[name]}
        return write_fields(codecs, chosen, deck)

    def read(field: Field, deck: Deck) -> Declared:
        field.allow_only(codecs)
        with field.blamed():
            return kind(**read_fields(codecs, field, deck, required))

    return Codec(write, read, object_schema(codecs, required))


def by_type(codecs: Mapping[str, Codec], type_of: Callable[[Any], str]) -> Codec:
    """Objects of several shapes, each of which names its own in the field `type`."""

    def write(value: Any, deck: Deck) -> dict[str, Any]:
        return {"type": type_of(value), **codecs[type_of(value)].write(value, deck)}

    def read(field: Field, deck: Deck) -> Any:
        return field["type"].one_of(codecs).read(field.without("type"), deck)

    shapes = [tagged({"type": {"const": name}}, codec.schema) for name, codec in codecs.items()]
    return Codec(write, read, any_of(*shapes))


def _write_role(role: Seat | int | Card, deck: Deck) -> int | str:
    return role.value if isinstance(role, Seat) else role if isinstance(role, int) else deck.code(role)


def _read_role(field: Field, deck: Deck) -> Seat | int | Card:
    if type(field.value) in (int, float):
        return field.integer()
    seats, text = {seat.value: seat for seat in Seat}, field.text()
    try:
        return seats.get(text.strip().casefold()) or deck.parse(text)
    except InvalidCard:
        field.refuse(f"must be {', '.join(map(repr, seats))} or a card of the deck, not {shown(text)}")


def integer(low: int = -(2**31), high: int = 2**31) -> Codec:
    """The range is for the schema. Whatever is made of the value checks it, and names its own field."""
    return _unchanged(Field.integer, json_schema.integer(low, high))


FLAG = _unchanged(lambda field: field.of_type(bool), BOOLEAN)
WORD = _unchanged(Field.text, json_schema.text(MAX_WORD_LENGTH))
CARD = Codec(lambda card, deck: deck.code(card), Field.card, ref("code"))
CARDS = Codec(
    lambda cards, deck: list(map(deck.code, cards)),
    lambda field, deck: CardSet(field.cards(deck)),
    ref("codes"),
)
CARDS_IN_ORDER = CARDS._replace(read=Field.cards)
ROLE = Codec(_write_role, _read_role, any_of(member_of(Seat).schema, ref("seat"), CARD.schema))
