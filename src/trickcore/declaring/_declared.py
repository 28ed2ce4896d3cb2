"""The base of the frozen dataclasses that rules are made from."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Container
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from trickcore._plumbing.arguments import refuse_blank, refuse_second_init
from trickcore.cards import Deck
from trickcore.declaring._field_types import FieldType, Setting, object_schema, read_fields, write_fields
from trickcore.declaring._reading import Field
from trickcore.errors import InvalidRules, wrong_type

Kind = TypeVar("Kind", bound="Declared")


@dataclass(frozen=True, repr=False)
class Declared:
    """Each field is annotated with its FieldType, as in ``count: Annotated[int, integer(1, 39)]``. That
    checks it, and gives it its place in records and their schema. The annotations are read as objects, so the
    module of a subclass must not postpone them."""

    def __post_init__(self) -> None:
        values = vars(self)  # which is how a frozen dataclass sets itself up
        for name, (field_type, default, usual) in _columns(type(self)).items():
            values[name] = usual if values[name] is default else field_type.check(values[name], name)

    def _given(self) -> dict[str, Any]:
        """The arguments that make it again, without those that are as usual."""
        if not vars(self):
            refuse_blank(self)
        values = ((name, getattr(self, name), column.usual) for name, column in _columns(type(self)).items())
        return {
            name: value for name, value, usual in values if type(value) is not type(usual) or value != usual
        }

    def _resolved_fields(self, setting: Setting) -> dict[str, Any]:
        return {
            name: column.type.resolve(value, name, setting)
            for name, column in _columns(type(self)).items()
            if (value := getattr(self, name)) is not column.default
        }

    def _resolved(self: Kind, setting: Setting) -> Kind:
        """A copy that has been checked against the table, in the one form that equal rules share."""
        return replace(self, **self._resolved_fields(setting))

    def __repr__(self) -> str:
        required = _required(type(self))
        parts = [
            repr(value) if name in required else f"{name}={value!r}" for name, value in self._given().items()
        ]
        return f"{type(self).__name__}({', '.join(parts)})"

    def __reduce__(self) -> tuple[Any, ...]:
        """By way of the constructor, so that an old pickle gets the default of a new field."""
        return functools.partial(type(self), **self._given()), ()


if TYPE_CHECKING:
    from typing_extensions import dataclass_transform

    @dataclass_transform(frozen_default=True, field_specifiers=(field,))
    def declared(kind: type[Kind]) -> type[Kind]: ...

else:

    def declared(kind):
        """Makes a frozen dataclass. Its __init__ is refused a second time, since games share these values."""
        set_up = dataclass(frozen=True, repr=False)(kind).__init__

        @functools.wraps(set_up)
        def set_up_once(self, *args, **keywords):
            if vars(self):
                refuse_second_init(self)
            set_up(self, *args, **keywords)

        kind.__init__, kind.__getattr__ = set_up_once, _explain_missing
        return kind

    def _explain_missing(self, name):
        """Not a method of Declared, since a __getattr__ slows the reading of every attribute."""
        if name in _columns(type(self)):
            refuse_blank(self)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


class _Column(NamedTuple):
    type: FieldType
    default: object
    usual: object


def _read_columns(kind: Any) -> dict[str, _Column]:
    columns = {}
    for each in sorted(fields(kind), key=lambda each: bool(each.kw_only)):
        if not each.init:
            continue
        field_type = cast(Any, each.type).__metadata__[0]
        usual = each.default if field_type.usual is MISSING else field_type.usual
        columns[each.name] = _Column(field_type, each.default, usual)
    return columns


_columns: Callable[[type], dict[str, _Column]] = functools.cache(_read_columns)


def _required(kind: type[Declared]) -> list[str]:
    return [name for name, column in _columns(kind).items() if column.default is MISSING]


def field_types(kind: type[Declared]) -> dict[str, FieldType]:
    return {name: column.type for name, column in _columns(kind).items()}


def record_type(kind: type) -> str:
    """What a record calls a class, such as "trick_won" for TrickWon."""
    return re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower()


def checked_part(value: Any, name: str, kinds: Container[type], wanted: str) -> Any:
    if isinstance(value, type) and value in kinds:
        raise TypeError(f"{name} is the class {value.__name__}: call it, as {value.__name__}(...)")
    if type(value) not in kinds:
        raise wrong_type(name, wanted, value)
    if not vars(value):
        refuse_blank(value)
    return value


def resolved_part(value: Declared, name: str, setting: Setting) -> Declared:
    try:
        return value._resolved(setting)
    except InvalidRules as error:
        raise InvalidRules(f"{name}, {type(value).__name__}: {error}") from None


def part_of(kind: type[Declared]) -> FieldType:
    """A record leaves out a field that is as usual, so that a new field changes no record that lacks it."""
    types, required = field_types(kind), _required(kind)
    wanted = f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}"

    def read(record: Field, deck: Deck) -> Declared:
        record.allow_only(types)
        with record.blamed():
            return kind(**read_fields(types, record, deck, required))

    return FieldType(
        lambda value, name: checked_part(value, name, (kind,), wanted),
        read,
        object_schema(types, required),
        lambda value, deck: write_fields(types, value._given(), deck),
        resolved_part,
    )
