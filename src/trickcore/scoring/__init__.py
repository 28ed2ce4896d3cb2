"""Scores as formulas, written with Python's operators and run by the engine once for each seat."""

from trickcore.scoring._formula import (
    Formula,
    Group,
    auction_round,
    highest,
    is_dealer,
    is_soloist,
    is_taker,
    lookup,
    me,
    side,
    soloist,
    table,
    takers,
    trump_is,
    turned_up,
    where,
)

__all__ = [
    "Formula",
    "Group",
    "auction_round",
    "highest",
    "is_dealer",
    "is_soloist",
    "is_taker",
    "lookup",
    "me",
    "side",
    "soloist",
    "table",
    "takers",
    "trump_is",
    "turned_up",
    "where",
]
