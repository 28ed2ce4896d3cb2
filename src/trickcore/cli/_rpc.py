"""JSON-RPC 2.0, one message a line."""

import contextlib
import inspect
import itertools
import json
import math
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any

from trickcore.errors import IllegalMove, InvalidRecord, TrickcoreError, shown
from trickcore.records import MAX_SIZE, _json

MAX_LINE = MAX_SIZE  # bytes, so that whatever loads() takes can be sent
MAX_BATCH = 1000

NOT_JSON, BAD_REQUEST, NO_SUCH_METHOD, BAD_PARAMS, INTERNAL = -32700, -32600, -32601, -32602, -32603
ILLEGAL_MOVE, NO_SUCH_TABLE, TOO_MANY_TABLES = 1, 2, 3

_MOST_TOKENS_SEARCHED = 200_000
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
# An id with its value, a bracket, or any other string, inside which a bracket does not count.
_TOKEN = re.compile(rf'"id"\s*:\s*({_STRING}|[-+.\deE]+)|[][{{}}]|{_STRING}')

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Refusal(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)
        self.error = {"code": code, "message": message} | ({} if data is None else {"data": data})


def whole_where_possible(values: Mapping[str, Any]) -> dict[str, Any]:
    """Some languages have only floats, and write a seat as 1.0."""
    return {name: int(v) if type(v) is float and v.is_integer() else v for name, v in values.items()}


class _Method:
    def __init__(self, run: Callable[..., object]) -> None:
        self.run, self.signature = run, inspect.signature(run)
        self.names = tuple(self.signature.parameters)

    def arguments(self, params: list[Any] | dict[str, Any]) -> dict[str, Any]:
        try:
            bound = (
                self.signature.bind(*params) if isinstance(params, list) else self.signature.bind(**params)
            )
        except TypeError as error:
            known = ", ".join(self.names) or "no params"
            raise Refusal(
                BAD_PARAMS, f"{textwrap.shorten(str(error), 100)}; this method takes {known}"
            ) from None
        # Null stands for the default. A default of ... marks a param whose null has a meaning of its own.
        given = {
            name: value
            for name, value in bound.arguments.items()
            if value is not None or self.signature.parameters[name].default in (inspect.Parameter.empty, ...)
        }
        return whole_where_possible(given)


class Server:
    def __init__(self, methods: Mapping[str, Callable[..., object]]) -> None:
        self.methods = {name: _Method(run) for name, run in methods.items()}

    def serve(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        """Until the input ends."""
        for line in _lines(requests):
            if answer := self._answer_line(line):
                answers.write(answer.encode() + b"\n")
                answers.flush()

    def _answer_line(self, line: bytes) -> str | None:
        if _is_cut_off(line):
            problem = f"the line is over the limit of {MAX_LINE // 2**20} MiB"
            return _fail_unread(line, Refusal(BAD_REQUEST, problem))
        try:
            message = _json.decode(line, "the line")
        except InvalidRecord as error:
            return _fail_unread(line, Refusal(NOT_JSON, str(error)))
        except ValueError as error:
            return _failure(None, Refusal(NOT_JSON, f"the line is not whole, valid JSON: {error}"))
        if not isinstance(message, list):
            return self._answer(message)
        if not 1 <= len(message) <= MAX_BATCH:
            return _failure(None, Refusal(BAD_REQUEST, f"a batch must have from 1 to {MAX_BATCH} requests"))
        answers = ",".join(filter(None, map(self._answer, message)))
        return answers and f"[{answers}]"

    def _answer(self, request: object) -> str | None:
        """None for a notification, even one that fails."""
        if not isinstance(request, dict):
            return _failure(None, Refusal(BAD_REQUEST, "a request must be an object"))
        number, params = request.get("id"), request.get("params", {})
        if number is not None and not _is_id(number):
            return _failure(None, Refusal(BAD_REQUEST, "id must be a string, a number or null"))
        if request.get("jsonrpc") != "2.0" or not isinstance(request.get("method"), str):
            return _failure(number, Refusal(BAD_REQUEST, 'a request needs "jsonrpc": "2.0" and a method'))
        if not isinstance(params, (list, dict)):
            return _failure(number, Refusal(BAD_REQUEST, "params must be an object or a list"))
        try:
            answer = _encode(
                {"jsonrpc": "2.0", "id": number, "result": self._call(request["method"], params)}
            )
        except Refusal as refusal:
            answer = _failure(number, refusal)
        except Exception as error:  # a fault of ours must not cost the caller its other games
            answer = _failure(number, Refusal(INTERNAL, f"{type(error).__name__}: {error}"))
        return answer if "id" in request else None

    def _call(self, name: str, params: list[Any] | dict[str, Any]) -> object:
        if name not in self.methods:
            raise Refusal(NO_SUCH_METHOD, f"there is no method {shown(name)}; try {', '.join(self.methods)}")
        arguments = self.methods[name].arguments(params)
        try:
            return self.methods[name].run(**arguments)
        except (TrickcoreError, TypeError) as error:
            raise refusal_of(error) from None


def refusal_of(error: Exception, language: str = "en") -> Refusal:
    text = error.message(language) if isinstance(error, TrickcoreError) else str(error)
    if isinstance(error, IllegalMove):
        return Refusal(
            ILLEGAL_MOVE, text, {"reason": error.reason.value, "legal": list(map(str, error.legal))}
        )
    return Refusal(BAD_PARAMS, text)


def _failure(number: object, refusal: Refusal) -> str:
    return _encode({"jsonrpc": "2.0", "id": number, "error": refusal.error})


def _is_id(value: object) -> bool:
    return type(value) in (int, str) or (type(value) is float and math.isfinite(value))


def _fail_unread(line: bytes, refusal: Refusal) -> str:
    """For a line that is past a limit. A client waits for its ids, so they are picked out of the text."""
    text = line.decode("utf-8-sig", "replace")
    is_batch, depth, failures = text.lstrip().startswith("["), 0, []
    for token in itertools.islice(_TOKEN.finditer(text), _MOST_TOKENS_SEARCHED):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        with contextlib.suppress(ValueError):
            if token[1] and depth == 1 + is_batch and _is_id(number := _json.decode(token[1], "id")):
                failures.append(_failure(number, refusal))
    if not failures:
        return _failure(None, refusal)
    return f"[{','.join(failures)}]" if is_batch else failures[0]


def _is_cut_off(line: bytes) -> bool:
    return len(line) > MAX_LINE and not line.endswith(b"\n")


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Those that are not blank. Of one that is too long, only the start is ever held."""
    while line := stream.readline(MAX_LINE + 1):
        if _is_cut_off(line):
            yield line
            while line and not line.endswith(b"\n"):
                line = stream.readline(2**16)
        elif not line.isspace():
            yield line
