"""Typed access to untrusted data, with errors that say where the fault is."""

from __future__ import annotations

import contextlib
from collections.abc import Container, Iterator, Mapping
from typing import Any, NoReturn, TypeVar

from trickcore.cards import Card, Deck
from trickcore.cards._words import LONGEST_NAME, composed
from trickcore.errors import InvalidRecord, TrickcoreError, shown

Choice = TypeVar("Choice")

_JSON_NAMES = {
    dict: "an object",
    list: "a list",
    str: "a string",
    bool: "true or false",
    int: "a whole number",
}


class Field:
    __slots__ = ("is_parsed", "path", "value", "version")

    def __init__(self, value: Any, path: str = "", version: int = 1, is_parsed: bool = False) -> None:
        self.value = value
        self.path = path
        self.version = version  # of the record that it is part of
        self.is_parsed = is_parsed  # from text, so it holds only JSON's own types, within their limits

    def refuse(self, problem: str) -> NoReturn:
        raise InvalidRecord(f"{self.path or 'the record'}: {problem}") from None

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns what the rules say about this field into an InvalidRecord."""
        try:
            yield
        except InvalidRecord:
            raise
        except (TrickcoreError, TypeError) as error:
            self.refuse(str(error))

    def of_type(self, kind: type[Choice]) -> Choice:
        if type(self.value) is not kind:
            found = _JSON_NAMES.get(type(self.value), "null" if self.value is None else "another type")
            self.refuse(f"must be {_JSON_NAMES[kind]}, not {found}")
        return self.value

    def at(self, name: str) -> Field:
        """The field of that name, which is null if it is missing."""
        # A name that the record chose is quoted, so that it cannot carry escape codes to a terminal.
        step = f".{name}" if name.isascii() and name.replace("_", "").isalnum() else f"[{shown(name)}]"
        return Field(
            self.of_type(dict).get(name), (self.path + step).removeprefix("."), self.version, self.is_parsed
        )

    def __getitem__(self, name: str) -> Field:
        field = self.at(name)
        if name not in self.value:
            field.refuse("is missing")
        return field

    def __contains__(self, name: str) -> bool:
        return name in self.of_type(dict)

    def __bool__(self) -> bool:
        return self.value is not None

    def without(self, *names: str) -> Field:
        rest = {name: value for name, value in self.of_type(dict).items() if name not in names}
        return Field(rest, self.path, self.version, self.is_parsed)

    def allow_only(self, names: Container[str]) -> None:
        """A rule that was passed over would make another game. Version 1 has always passed over them."""
        for name in self.of_type(dict) if self.version > 1 else ():
            if name not in names:
                self.refuse(f"has the field {shown(name)}, which this trickcore does not know")

    def names(self, most: int) -> list[str]:
        if len(self.of_type(dict)) > most:
            self.refuse(f"may have at most {most} fields")
        for name in self.value:
            Field(name, self.path).text()
        return list(self.value)

    def items(self, most: int) -> list[Field]:
        if len(self.of_type(list)) > most:
            self.refuse(f"may have at most {most} entries")
        return [
            Field(item, f"{self.path}[{index}]", self.version, self.is_parsed)
            for index, item in enumerate(self.value)
        ]

    def text(self) -> str:
        if len(self.of_type(str)) > LONGEST_NAME:
            self.refuse(f"may be at most {LONGEST_NAME} characters long")
        return composed(self.value)

    def integer(self, low: int = -(2**31), high: int = 2**31) -> int:
        # JSON does not tell 2 from 2.0, and some writers choose the second.
        is_whole_float = type(self.value) is float and self.value.is_integer()
        number = int(self.value) if is_whole_float else self.of_type(int)
        if not low <= number <= high:
            self.refuse(f"must be from {low} to {high}, not {shown(number)}")
        return number

    def number(self, limit: int) -> float:
        if type(self.value) not in (int, float) or not -limit <= self.value <= limit:
            self.refuse(f"must be a number from {-limit} to {limit}")
        return float(self.value)

    def one_of(self, choices: Mapping[str, Choice]) -> Choice:
        word = self.text().strip().casefold()
        if word not in choices:
            self.refuse(f"must be {' or '.join(map(repr, choices))}, not {shown(self.value)}")
        return choices[word]

    def card(self, deck: Deck | None = None) -> Card:
        with self.blamed():
            return Card(self.text()) if deck is None else deck.parse(self.text())

    def cards(self, deck: Deck | None = None) -> list[Card]:
        return [item.card(deck) for item in self.items(78)]
