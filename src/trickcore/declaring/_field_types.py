"""The types that a part's field may have. Each checks a value, and writes, reads and describes its record."""

import enum
import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import MISSING
from typing import Annotated, Any, NamedTuple, TypeAlias

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore._plumbing import json_schema
from trickcore._plumbing.arguments import flag, one_of, whole
from trickcore._plumbing.json_schema import Schema
from trickcore.cards import CardSet, Deck, _words
from trickcore.declaring._cards import Cards, card_in, cards_in, frozen_cards, frozen_text
from trickcore.declaring._reading import Field
from trickcore.errors import InvalidRules, shown, wrong_type

MAX_WORD_LENGTH = 40
MAX_ALIASES = 8


class Setting(NamedTuple):
    """The table that a part is declared for."""

    deck: Deck
    players: int
    hand_size: int
    stock_size: int
    tricks: int
    full_hand: int  # as card play begins


class FieldType(NamedTuple):
    check: Callable[[Any, str], Any]  # takes what was given and the field's name, and freezes it
    read: Callable[[Field, Deck], Any]  # from a record, for check() to take
    schema: Schema
    write: Callable[[Any, Deck], Any] = lambda value, deck: value
    # Gives a frozen value the one form that equal rules share, such as a CardSet for text.
    resolve: Callable[[Any, str, Setting], Any] = lambda value, name, setting: value
    usual: object = MISSING  # what a default of None stands for


def checked_word(word: str, name: str) -> str:
    if not isinstance(word, str):
        raise wrong_type(name, "a str", word)
    word = _words.composed(" ".join(frozen_text(word, name).split()))
    if len(word) > MAX_WORD_LENGTH or not word.isprintable() or not _words.split_words(word):
        raise InvalidRules(f"{name} must be 1 to {MAX_WORD_LENGTH} printable characters, not {shown(word)}")
    return word


def is_sequence(value: object) -> bool:
    """A NumPy array of no dimensions is a number, though it has __iter__."""
    if isinstance(value, (tuple, list)):
        return True
    if isinstance(value, (int, str, bytes, Set, Mapping)):
        return False
    return hasattr(value, "__iter__") and getattr(value, "ndim", 1) != 0


def integer(low: int, high: int) -> FieldType:
    return FieldType(
        lambda value, name: whole(value, name, low, high, InvalidRules),
        lambda field, deck: field.integer(),
        json_schema.integer(low, high),
    )


def choice_of(*words: str) -> FieldType:
    return FieldType(
        lambda value, name: one_of(value, name, words, InvalidRules),
        lambda field, deck: field.one_of({word: word for word in words}),
        json_schema.choice(words),
    )


def member_of(*kinds: type[enum.Enum], wanted: str) -> FieldType:
    members = {member.value: member for kind in kinds for member in kind}

    def check(value: object, name: str) -> object:
        if not isinstance(value, kinds):
            raise wrong_type(name, wanted, value)
        return value

    return FieldType(
        check,
        lambda field, deck: field.one_of(members),
        json_schema.choice(members),
        lambda member, deck: member.value,
    )


def optional(item: FieldType) -> FieldType:
    """For a field whose default is None, which is never checked or resolved."""
    return item._replace(
        read=lambda field, deck: item.read(field, deck) if field else None,
        schema=json_schema.nullable(item.schema),
        write=lambda value, deck: None if value is None else item.write(value, deck),
    )


def list_of(item: FieldType, most: int, least: int = 0) -> FieldType:
    def check(values: Any, name: str) -> tuple[Any, ...]:
        if not is_sequence(values):
            raise wrong_type(name, "a sequence", values)
        items = tuple(itertools.islice(values, most + 1))
        if len(items) > most:
            raise InvalidRules(f"{name} may have at most {most} entries")
        if len(items) < least:
            raise InvalidRules(f"{name} must have at least one entry")
        return tuple([item.check(value, f"an entry of {name}") for value in items])

    return FieldType(
        check,
        lambda field, deck: [item.read(each, deck) for each in field.items(most)],
        json_schema.array(item.schema, most, least),
        lambda values, deck: [item.write(value, deck) for value in values],
        lambda values, name, setting: tuple(
            [item.resolve(value, f"{name}[{index}]", setting) for index, value in enumerate(values)]
        ),
    )


def write_fields(types: Mapping[str, FieldType], values: Mapping[str, Any], deck: Deck) -> dict[str, Any]:
    return {name: types[name].write(value, deck) for name, value in values.items()}


def read_fields(
    types: Mapping[str, FieldType], field: Field, deck: Deck, required: Iterable[str] = ()
) -> dict[str, Any]:
    wanted = [name for name in types if name in field or name in required]
    return {name: types[name].read(field[name], deck) for name in wanted}


def object_schema(types: Mapping[str, FieldType], required: Iterable[str]) -> Schema:
    schemas = {name: each.schema for name, each in types.items()}
    return json_schema.fields({name: schemas[name] for name in required}, schemas, closed=True)


def schema_by_type(schemas: Mapping[str, Schema]) -> Schema:
    """Objects of several shapes, each of which names its own in the field `type`."""
    return json_schema.any_of(
        *(json_schema.tagged({"type": {"const": name}}, schema) for name, schema in schemas.items())
    )


FLAG = FieldType(flag, lambda field, deck: field.of_type(bool), json_schema.BOOLEAN)
WORD = FieldType(checked_word, lambda field, deck: field.text(), json_schema.text(MAX_WORD_LENGTH))
CARD = FieldType(
    lambda card, name: card,
    Field.card,
    json_schema.ref("code"),
    lambda card, deck: deck.code(card),
    lambda card, name, setting: card_in(setting.deck, card, name),
)
CARDS = FieldType(
    frozen_cards,
    lambda field, deck: CardSet(field.cards(deck)),
    json_schema.ref("codes"),
    lambda cards, deck: list(map(deck.code, cards)),
    lambda cards, name, setting: cards_in(setting.deck, cards, name),
)
_WORDS = list_of(WORD, MAX_ALIASES)
_ALIASES = _WORDS._replace(
    check=lambda names, name: _WORDS.check([names] if isinstance(names, str) else names, name)
)

Flag: TypeAlias = Annotated[bool, FLAG]
Text: TypeAlias = Annotated[str, WORD]
Value: TypeAlias = Annotated[int, integer(0, MAX_POINTS)]
SomeCards: TypeAlias = Annotated[Cards, CARDS]
# Give it compare=False: aliases change only what may be typed, so they make no other game.
Aliases: TypeAlias = Annotated[Sequence[str], _ALIASES]
