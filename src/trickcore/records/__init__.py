"""Saving and loading, as JSON that any language can read."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar, overload

from trickcore._plumbing.arguments import flag, whole
from trickcore.advice._values import Advice, Choice
from trickcore.declaring._reading import Field
from trickcore.errors import InvalidRecord, TrickcoreError, checked_language, wrong_type
from trickcore.game import Game
from trickcore.match import Match, MatchView
from trickcore.records import _json, _reading, _reports, _writing
from trickcore.records._glossary import write_glossary
from trickcore.records._rules import read_rules, write_rules
from trickcore.records._schema import self_contained, whole_schema
from trickcore.records._versions import EVENT_TYPES, VERSION
from trickcore.rules import Result, Rules
from trickcore.view import View
from trickcore.view._events import Event

__all__ = ["dumps", "from_dict", "glossary", "loads", "record_schema", "to_dict"]

Saved: TypeAlias = Game | View | Event | Rules | Match | MatchView | Result | Advice | Choice
Kind = TypeVar("Kind", bound=Saved)

MAX_SIZE = 32 * 2**20
_CLASSES = "Game, View, event, Rules, Match, MatchView, Result, Advice or Choice"


class _Kind(NamedTuple):
    of: type
    write: Callable[[Any], dict[str, Any]]
    read: Callable[[Field], Any]
    since: int = 1  # the first version to have it


def _write_match_view(match: MatchView) -> dict[str, Any]:
    return {"view": to_dict(_view_in(match)), **_reports.write_score_sheet(match)}


def _view_in(match: MatchView) -> View:
    """A Game that was put there would show every hand."""
    view: object = match.view
    if not isinstance(view, View):
        raise wrong_type("a MatchView's view", "a View", view)
    return view


def _read_match_view(field: Field) -> MatchView:
    if field["view"]["kind"].text().strip().casefold() not in ("view", "brief_view"):
        field["view"]["kind"].refuse("must be 'view'")
    return _reports.read_score_sheet(field, _read(field["view"]))


_KINDS = {
    "game": _Kind(Game, _writing.write_game, _reading.read_game),
    "view": _Kind(View, _writing.write_view, _reading.read_view),
    "event": _Kind(Event, _writing.write_event, _reading.read_event),
    "rules": _Kind(Rules, write_rules, read_rules),
    "match": _Kind(Match, _writing.write_match, _reading.read_match),
    "match_view": _Kind(MatchView, _write_match_view, _read_match_view, 2),
    "result": _Kind(Result, _writing.plain, _reading.read_result, 2),
    "advice": _Kind(Advice, _reports.write_advice, _reports.read_advice, 2),
    "choice": _Kind(Choice, _reports.write_choice, _reports.read_choice, 2),
}
_KINDS_BY_VERSION = {
    version: {name: kind for name, kind in _KINDS.items() if kind.since <= version}
    for version in range(1, VERSION + 1)
}
_ONLY_FOR_SHOWING = ("brief_view", "glossary")


def _record(kind: str, fields: dict[str, Any]) -> dict[str, Any]:
    return {"format": "trickcore", "version": VERSION, "kind": kind, **fields}


def to_dict(value: Saved, *, brief: bool = False) -> dict[str, Any]:
    """The record of a game, view, event, rule set, match, match's view, result, advice or choice, as plain
    data.

    :param brief: leaves the rules and the events out of a view, or of a match's. What is left is enough to
        draw the table, but cannot be loaded.
    """
    if flag(brief, "brief"):
        return _brief(value)
    for name, kind in _KINDS.items():
        if isinstance(value, kind.of):
            return _record(name, kind.write(value))
    raise wrong_type("what to save", f"a {_CLASSES}", value)


def _brief(value: Saved) -> dict[str, Any]:
    if isinstance(value, MatchView):
        return _record("match_view", {"view": _brief(_view_in(value)), **_reports.write_score_sheet(value)})
    if not isinstance(value, View):
        raise TrickcoreError("only a View or a MatchView has a brief record")
    return _record("brief_view", _writing.write_view_summary(value))


def dumps(value: Saved, *, indent: int | None = None, brief: bool = False) -> str:
    """The record as JSON. A game's or a match's holds every hidden card; a view's or an event's, none."""
    record = to_dict(value, brief=brief)
    return json.dumps(record, indent=None if indent is None else whole(indent, "indent", 0, 16))


def glossary(rules: Rules | View, language: str = "en") -> dict[str, Any]:
    """What a client needs to show the cards and the words that records name, as plain data.

    ``cards`` has, under each card's canonical name, its ``name`` in the language, ``code``, ``id``, ``suit``,
    ``rank``, ``number``, ``points``, ``strength`` within its suit, and whether it ``is_trump`` in every deal.
    ``words`` and ``suits`` have the names of the other moves and of the suits. ``family`` is the deck's, and
    points are in the rules' ``unit``.

    Given a view in place of rules, ``points``, ``strength`` and ``is_trump`` are as they stand in its deal.
    """
    if isinstance(rules, View):
        play = rules.rules, rules.trick_rules, rules.trump
    elif isinstance(rules, Rules):
        play = rules, rules.trick, None
    else:
        raise wrong_type("rules", "a Rules value, such as Briscola(), or a View", rules)
    return _record("glossary", write_glossary(*play, checked_language(language)))


@overload
def from_dict(data: object, kind: None = None) -> Any: ...
@overload
def from_dict(data: object, kind: type[Kind]) -> Kind: ...
def from_dict(data: object, kind: type[Any] | None = None) -> Any:
    """Loads plain data, replaying every move through the rules.

    :param kind: the class that the record must hold.
    :raises InvalidRecord: naming the field or the move.
    """
    return _load(Field(data), kind)


def _load(record: Field, kind: type[Any] | None) -> Any:
    if kind is not None and not (isinstance(kind, type) and issubclass(kind, Saved)):
        raise wrong_type("kind", f"the class of a {_CLASSES}", kind)
    value = _read(record)
    if kind is not None and not isinstance(value, kind):
        raise InvalidRecord(f"kind: the record holds a {type(value).__name__}, not a {kind.__name__}")
    return value


def _read(record: Field) -> Any:
    record["format"].one_of({"trickcore": None})
    version = record["version"].integer(1, 2**31)
    if version > VERSION:
        record["version"].refuse(f"format {version} is newer than this trickcore reads ({VERSION})")
    named = record["kind"]
    if named.text() in _ONLY_FOR_SHOWING:
        named.refuse(f"a {named.value} is only for showing, and cannot be loaded")
    kind = named.one_of(_KINDS_BY_VERSION[version])
    record.version = version
    return kind.read(record.without("format", "version", "kind"))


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
    return _load(Field(_json.parse(text), is_parsed=True), kind)


def record_schema() -> dict[str, Any]:
    """The JSON Schema of every kind of record. It is a union that ``kind``, ``version`` and an event's
    ``type`` tell apart, so a code generator makes a type of each."""
    # By way of text, so that no part is shared with another or with a later call.
    schema: dict[str, Any] = json.loads(json.dumps(whole_schema([*_KINDS, *_ONLY_FOR_SHOWING])))
    return schema


def schema_of_class(of: type) -> dict[str, Any]:
    names = [name for name, kind in EVENT_TYPES[VERSION].items() if kind is of]
    names += [name for name, kind in _KINDS.items() if issubclass(of, kind.of)]
    return self_contained(f"{names[0]}_record")
