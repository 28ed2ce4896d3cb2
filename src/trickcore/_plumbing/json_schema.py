"""The pieces of a JSON Schema, in the forms from which code generators make usable types."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]

BOOLEAN: Schema = {"type": "boolean"}
STRING: Schema = {"type": "string"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def integer(low: int = -(2**31), high: int = 2**31) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def number(limit: int) -> Schema:
    return {"type": "number", "minimum": -limit, "maximum": limit}


def text(longest: int) -> Schema:
    return {"type": "string", "minLength": 1, "maxLength": longest}


def choice(words: Iterable[object]) -> Schema:
    return {"enum": list(words)}


def any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def nullable(schema: Schema) -> Schema:
    return any_of(schema, {"type": "null"})


def with_checks(schema: Schema, **checks: object) -> Schema:
    """Adds what a validator applies, but a type generator passes over."""
    return schema | {"if": True, "then": schema.get("then", {}) | checks}


def array(items: Schema, most: int, least: int = 0) -> Schema:
    """A generator that saw the lengths would make a union of tuples, on which `includes` takes nothing."""
    return with_checks({"type": "array", "items": items}, minItems=least, maxItems=most)


def mapping(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def fields(
    required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None, *, closed: bool = False
) -> Schema:
    """An object. Unless it is closed, it may have fields of other names too."""
    schema = {"type": "object", "required": list(required), "properties": {**required, **(optional or {})}}
    return schema | ({"additionalProperties": False} if closed else {})


def tagged(tags: Mapping[str, Schema], schema: Schema) -> Schema:
    """The object with the fields that tell it from the others of a union."""
    properties = {**tags, **schema["properties"]}
    return schema | {"required": list(dict.fromkeys([*tags, *schema["required"]])), "properties": properties}
