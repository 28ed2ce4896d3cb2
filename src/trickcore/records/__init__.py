"""Saving and loading, as JSON that any language can read."""

from __future__ import annotations

import copy
import json
import re
from importlib import resources
from typing import Any, TypeAlias, TypeVar, overload

from trickcore._arguments import whole
from trickcore.errors import InvalidRecord, shown, wrong_type
from trickcore.events import Event
from trickcore.game import Game
from trickcore.games._preset import built_in_presets
from trickcore.match import Match
from trickcore.records import _reading, _writing
from trickcore.records._added_fields import ADDED_FIELDS
from trickcore.records._fields import Field
from trickcore.records._versions import version_of_event, version_of_rules
from trickcore.rules import Rules
from trickcore.view import View

__all__ = ["dumps", "from_dict", "loads", "record_schema", "to_dict"]

Saved: TypeAlias = Game | View | Event | Rules | Match
Kind = TypeVar("Kind", bound=Saved)

VERSION = 2  # the newest
MAX_SIZE = 32 * 2**20
MAX_DEPTH = 32

# By the name of the kind: its class, its writer and its reader.
_KINDS: dict[str, tuple[type, Any, Any]] = {
    "game": (Game, _writing.write_game, _reading.read_game),
    "view": (View, _writing.write_view, _reading.read_view),
    "event": (Event, lambda event, _: _writing.write_event(event), _reading.read_event),
    "rules": (Rules, _writing.write_rules, _reading.read_rules),
    "match": (Match, _writing.write_match, _reading.read_match),
}
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)


def to_dict(value: Saved) -> dict[str, Any]:
    """The record of a game, view, event, rule set or match, as plain data."""
    for name, (kind, write, _) in _KINDS.items():
        if isinstance(value, kind):
            version = _version_of(value)
            return {"format": "trickcore", "version": version, "kind": name, **write(value, version)}
    raise wrong_type("what to save", "a Game, View, event, Rules or Match", value)


def dumps(value: Saved, *, indent: int | None = None) -> str:
    """The record as JSON. A game's or a match's holds every hidden card; a view's or an event's, none."""
    return json.dumps(to_dict(value), indent=None if indent is None else whole(indent, "indent", 0, 16))


@overload
def from_dict(data: object, kind: None = None) -> Any: ...
@overload
def from_dict(data: object, kind: type[Kind]) -> Kind: ...
def from_dict(data: object, kind: type[Any] | None = None) -> Any:
    """Loads plain data, replaying every move through the rules.

    :param kind: the class that the record must hold.
    :raises InvalidRecord: naming the field or the move.
    """
    if kind is not None and not (isinstance(kind, type) and issubclass(kind, Saved)):
        raise wrong_type("kind", "Game, View, Rules, Match or a class of event", kind)
    record = Field(data)
    record["format"].one_of({"trickcore": None})
    version = record["version"].integer(1, 2**31)
    if version > VERSION:
        raise InvalidRecord(f"version: format {version} is newer than this trickcore reads ({VERSION})")
    read = record["kind"].one_of(_KINDS)[2]
    value = read(Field(data, version=version).without("format", "version", "kind"))
    if kind is not None and not isinstance(value, kind):
        raise InvalidRecord(f"kind: the record holds a {type(value).__name__}, not a {kind.__name__}")
    return value


@overload
def loads(text: str | bytes | bytearray, kind: None = None) -> Any: ...
@overload
def loads(text: str | bytes | bytearray, kind: type[Kind]) -> Kind: ...
def loads(text: str | bytes | bytearray, kind: type[Any] | None = None) -> Any:
    """Loads JSON, as :func:`from_dict` loads plain data. It may be 32 MiB long and nested 32 deep."""
    if not isinstance(text, (str, bytes, bytearray)):
        raise wrong_type("a record", "a str or bytes", text)
    if len(text) > MAX_SIZE:
        raise InvalidRecord(f"the record is longer than the limit of {MAX_SIZE // 2**20} MiB")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        text = text.removeprefix("\ufeff")
        _check_depth(text)
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_integer)
    except InvalidRecord:
        raise
    except ValueError as error:
        raise InvalidRecord(f"the record is not whole, valid JSON: {error}") from None
    return from_dict(data, kind)


def record_schema() -> dict[str, Any]:
    """The JSON Schema of what :func:`dumps` writes."""
    schema: dict[str, Any] = json.loads(resources.files(__name__).joinpath("schema.json").read_text("utf-8"))
    schema["$defs"]["built_in_game"]["enum"] = list(built_in_presets())
    added = {name: codec.schema for name, codec in ADDED_FIELDS.items()}
    schema["$defs"]["rules_2"]["properties"] |= copy.deepcopy(added)
    return schema


def _version_of(value: Saved) -> int:
    if isinstance(value, Event):
        return version_of_event(value)
    if isinstance(value, View) and any(value._assumptions()):
        return 2
    if isinstance(value, Match) and value._settings().keys() & {"target", "rules"}:
        return 2
    return version_of_rules(value if isinstance(value, Rules) else value.rules)


def _check_depth(text: str) -> None:
    """Runs before the parser, which recurses."""
    depth = 0
    for bracket in re.finditer(r"[][{}]", _STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise InvalidRecord(f"the record is nested deeper than the limit of {MAX_DEPTH}")
        if depth <= 0:
            return


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidRecord(f"the field {shown(name)} appears twice")
        fields[name] = value
    return fields


def _short_integer(digits: str) -> int:
    if len(digits) > 20:
        raise InvalidRecord(f"the number {digits[:20]}... is too long")
    return int(digits)
