"""Lets our values be Pydantic fields. Its core schemas are plain dicts, so the hooks do not import it."""

import importlib
from collections.abc import Callable
from typing import Any, NoReturn

from trickcore.errors import wrong_type


def core_schema(kind: type, read: Callable[[Any], object], write: Callable[[Any], object]) -> dict[str, Any]:
    """A field that takes a value of that kind as it is, and reads anything else."""

    def validate(value: object) -> object:
        try:
            return value if isinstance(value, kind) else read(value)
        except TypeError as error:  # Pydantic reports only a ValueError as the field's fault
            raise ValueError(str(error)) from None

    def serialize(value: object, decline: Callable[[str], object], info: Any) -> object:
        # Pydantic does not check an assignment, so a Game may be in a View's field.
        if not isinstance(value, kind):
            error = wrong_type("this field's value", f"a {kind.__name__}", value)
            decline(str(error))
            raise error
        return write(value) if info.mode == "json" else value

    return {
        "type": "function-plain",
        "function": {"type": "no-info", "function": validate},
        "serialization": {
            "type": "function-wrap",
            "function": serialize,
            "info_arg": True,
            "schema": {"type": "any", "serialization": {"type": "function-plain", "function": _decline}},
        },
    }


def _decline(cause: str) -> NoReturn:
    """Makes a union try its next member, which no other error does before Pydantic 2.9.

    Outside a union Pydantic only warns of this error, and would dump the value. So it is raised in an
    inner serializer, which is given only a text, and the field then raises its own error.
    """
    raise importlib.import_module("pydantic_core").PydanticSerializationUnexpectedValue(cause)


# Returns the module that saves and loads records. That is built on the classes which use these hooks, so the
# package's __init__ sets this.
records: Callable[[], Any] = NotImplemented


def record_core_schema(kind: type) -> dict[str, Any]:
    return core_schema(kind, lambda data: records().from_dict(data, kind), records().to_dict)


def record_json_schema(kind: type) -> dict[str, Any]:
    schema: dict[str, Any] = records().schema_of_class(kind)
    return schema


class RecordField:
    """A class whose field is, in JSON, its record."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any, /) -> Any:
        return record_core_schema(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any, /) -> Any:
        return record_json_schema(cls)
