"""One network of a model, as it is for the whole family of rules."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from trickcore.ai._row_names import row_names
from trickcore.rules import Rules

RowNames: TypeAlias = tuple[tuple[str, ...], ...]  # by table. The first also has a row for each trait


class Layers(NamedTuple):
    breadth: int
    rows: RowNames
    weights: bytes  # of the tables and then the dense layers, as little-endian int16


class Selection(NamedTuple):
    """The family's rows that one rule set reads."""

    rows: "tuple[array[int], ...]"  # by table and by its own row; or -1 for one that the family lacks
    traits: list[int]


def selection_for(rules: Rules, traits: Iterable[str], is_critic: bool, family: RowNames) -> Selection:
    places = [{name: place for place, name in enumerate(table)} for table in family]
    tables = zip(places, row_names(rules, is_critic), strict=True)
    rows = tuple(array("i", [known.get(name, -1) for name in names]) for known, names in tables)
    return Selection(rows, [places[0].get(trait, -1) for trait in traits])
