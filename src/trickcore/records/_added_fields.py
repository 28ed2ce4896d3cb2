"""The fields that version 2 added to the rules. A line here writes a field, reads it and describes it."""

from __future__ import annotations

import re
from typing import Any

from trickcore import stages
from trickcore._engine.rules.limits import MAX_BANS, MAX_MELDS, MAX_PLAYERS, MAX_POINTS, MAX_STAGES, MAX_TIERS
from trickcore.records._codecs import (
    CARD,
    CARDS,
    CARDS_IN_ORDER,
    FLAG,
    ROLE,
    WORD,
    Codec,
    by_type,
    declared,
    integer,
    list_of,
    member_of,
    one_of,
    or_null,
)
from trickcore.records._formulas import FORMULA
from trickcore.rules import Ban, Fool, Meld, Rules, Stock, Swap
from trickcore.rules._definition import MAX_SWAPS, MAX_UNIT
from trickcore.rules._stage import MAX_ALIASES
from trickcore.stages._auction import MAX_OFFERS

_VALUE, _SIDE = integer(0, MAX_POINTS), integer(0, MAX_PLAYERS - 1)
_ALIASES = list_of(WORD, MAX_ALIASES)
_OFFER = declared(
    stages.Offer,
    {
        "word": WORD,
        "value": _VALUE,
        "needs": or_null(WORD),
        "calls": or_null(CARDS),
        "stock_side": or_null(integer(0, 1)),
        "aliases": _ALIASES,
    },
)
_THROW_IN = declared(stages.ThrowIn, {"word": WORD, "cards": CARDS, "without": CARDS, "aliases": _ALIASES})
_STAGE_FIELDS: dict[type[stages.Stage], dict[str, Codec]] = {
    stages.Auction: {
        "offers": list_of(_OFFER, MAX_OFFERS, least=1),
        "first": ROLE,
        "once": FLAG,
        "all_pass": one_of("redeal", "dealer"),
        "throw_in": or_null(_THROW_IN),
    },
    stages.TrickBids: {"dealer_may_not_even": FLAG},
    stages.NameTrump: {"by": ROLE, "leads": FLAG},
    stages.CallCard: {
        "cards": or_null(CARDS),
        "names_trump": FLAG,
        "tiers": list_of(CARDS, MAX_TIERS),
        "may_open_suit": FLAG,
    },
    stages.Exchange: {"by": ROLE, "never": CARDS, "shown": FLAG, "last_resort": CARDS},
    stages.Announce: {"word": WORD, "leads": FLAG, "aliases": _ALIASES},
    stages.PassCards: {
        "count": integer(1, 39),
        "steps_by_dealer": list_of(integer(-MAX_PLAYERS, MAX_PLAYERS), MAX_PLAYERS, least=1),
    },
}
_STAGE_TYPES = {kind: re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower() for kind in _STAGE_FIELDS}
_STAGE = by_type(
    {_STAGE_TYPES[kind]: declared(kind, fields) for kind, fields in _STAGE_FIELDS.items()},
    lambda stage: _STAGE_TYPES[type(stage)],
)
_BAN = declared(Ban, {"cards": CARDS, "on": one_of("lead", "first trick"), "until": or_null(CARDS)})
_MELD = declared(
    Meld,
    {
        "word": WORD,
        "value": _VALUE,
        "cards": CARDS_IN_ORDER,
        "count": or_null(integer(1, 78)),
        "without": CARDS,
        "aliases": _ALIASES,
    },
)
_SWAP = declared(Swap, {"give": CARDS, "take": CARDS})

ADDED_FIELDS = {
    "stages": list_of(_STAGE, MAX_STAGES),
    "stock": member_of(Stock),
    "leader": ROLE,
    "opening_card": or_null(CARD),
    "bans": list_of(_BAN, MAX_BANS),
    "fool": member_of(Fool),
    "counting": one_of("cards", "threes"),
    "partners_look": FLAG,
    "score": or_null(FORMULA),
    "lowest_wins": FLAG,
    "unit": integer(1, MAX_UNIT),
    "stock_side": or_null(_SIDE),
    "melds": list_of(_MELD, MAX_MELDS),
    "swaps": list_of(_SWAP, MAX_SWAPS),
    "seating": list_of(_SIDE, MAX_PLAYERS),
}


def added_values(rules: Rules) -> dict[str, Any]:
    """The optional fields of the rules that do not have their defaults."""
    definition = rules._definition
    values = {name: getattr(definition, name) for name in definition._field_defaults}
    return {name: value for name, value in values.items() if value != definition._field_defaults[name]}
