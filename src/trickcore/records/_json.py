"""JSON text from strangers, within limits."""

import json
import re
from typing import Any

from trickcore.errors import InvalidRecord, shown

MAX_DEPTH = 32
MAX_DIGITS = 640  # the fewest that Python can be set to read
STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)


def parse(text: str | bytes | bytearray) -> Any:
    try:
        return decode(text, "the record")
    except InvalidRecord:
        raise
    except ValueError as error:
        raise InvalidRecord(f"the record is not whole, valid JSON: {error}") from None


def decode(text: str | bytes | bytearray, name: str) -> Any:
    """:raises InvalidRecord: for JSON that is past a limit. What is not JSON raises another ValueError."""
    if not isinstance(text, str):
        text = text.decode(json.detect_encoding(text))
    text = text.removeprefix("\ufeff")
    _check_depth(text, name)
    return _DECODER.decode(text)


def _check_depth(text: str, name: str) -> None:
    """Runs before the parser, which recurses."""
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for bracket in re.finditer(r"[][{}]", STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise InvalidRecord(f"{name} is nested deeper than the limit of {MAX_DEPTH}")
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
    if len(digits) > MAX_DIGITS:
        raise InvalidRecord(f"the number {digits[:20]}... is too long")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_short_integer)
