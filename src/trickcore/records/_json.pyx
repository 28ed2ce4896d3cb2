"""JSON text from strangers, within limits. It is compiled, since the checks touch every part of the text."""

import json

from trickcore.errors import InvalidRecord, shown

cdef enum:
    MAX_DEPTH = 32
    MAX_DIGITS = 640  # the fewest that Python can be set to read


def parse(text):
    try:
        return decode(text, "the record")
    except InvalidRecord:
        raise
    except ValueError as error:
        raise InvalidRecord(f"the record is not whole, valid JSON: {error}") from None


def decode(text, str name not None):
    """:raises InvalidRecord: for JSON that is past a limit. What is not JSON raises another ValueError."""
    if not isinstance(text, str):
        text = text.decode(json.detect_encoding(text))
    text = str.removeprefix(text, "\ufeff")
    check_depth(text, name)
    return _DECODER.decode(text)


cdef int check_depth(str text, str name) except -1:
    """Runs before the parser, which recurses."""
    cdef bint is_in_string = False
    cdef bint is_escaped = False
    cdef int depth = 0
    cdef Py_UCS4 letter
    for letter in text:
        if is_in_string:
            is_in_string, is_escaped = is_escaped or letter != '"', letter == "\\" and not is_escaped
        elif letter == '"':
            is_in_string = True
        elif letter in "[{":
            depth += 1
            if depth > MAX_DEPTH:
                raise InvalidRecord(f"{name} is nested deeper than the limit of {<int>MAX_DEPTH}")
        elif letter in "]}":
            depth -= 1
            if depth <= 0:
                break
    return 0


def _without_repeats(list pairs not None, /):
    cdef dict fields = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidRecord(f"the field {shown(name)} appears twice")
        fields[name] = value
    return fields


def _short_integer(str digits not None, /):
    if len(digits) > MAX_DIGITS:
        raise InvalidRecord(f"the number {digits[:20]}... is too long")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_short_integer)
