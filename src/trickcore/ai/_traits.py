"""What tells the rules of one family apart.

A trait is one field of the rules' record in which they differ from the family's first: its path and its
value, as in ``stages.0.offers.0.value=66``. A long value is cut to a digest. Saved models hold traits, so a
change here, or to the names in a record, needs a new model format.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, TypeAlias

from trickcore.records._rules import write_rules
from trickcore.rules import Rules
from trickcore.scoring._nodes import Op
from trickcore.scoring._parts import KINDS

Fields: TypeAlias = dict[str, Any]  # by path

_NAMES = {"name", "preset", "user_preset", "aliases", "label"}  # which make no other game


def _digest(value: Any) -> str:
    text = json.dumps(value, sort_keys=True)
    return text if len(text) < 12 else hashlib.sha256(text.encode()).hexdigest()[:12]


def _formula_digest(parts: list[dict[str, Any]]) -> str:
    digests: list[str] = []
    for part in parts:
        operands = [digests[place] for place in part.get("of", ())]
        digests.append(operands[0] if part["type"] == Op.LABEL.kind else _digest(part | {"of": operands}))
    return digests[-1]


def _leaves(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    has_parts = isinstance(value, list) and value and isinstance(value[0], dict)
    if has_parts and value[0].get("type") in KINDS:
        yield path, _formula_digest(value)
    elif has_parts:
        for place, part in enumerate(value):
            yield from _leaves(f"{path}.{place}", part)
    elif isinstance(value, dict) and path.rpartition(".")[2] not in ("points", "order"):
        for name in value.keys() - _NAMES:
            yield from _leaves(f"{path}.{name}".lstrip("."), value[name])
    else:
        yield path, value


def fields_of(rules: Rules) -> Fields:
    return dict(_leaves("", write_rules(rules)))


def differing_paths(one: Fields, other: Fields) -> list[str]:
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))


def traits_of(fields: Fields, first: Fields) -> tuple[str, ...]:
    return tuple(f"{path}={_digest(fields.get(path))}" for path in differing_paths(fields, first))
