"""The fields that version 2 added to the rules. A line here writes a field, reads it and describes it."""

from __future__ import annotations

from typing import Any

from trickcore import stages
from trickcore.records._codecs import (
    CARD,
    CARDS,
    FLAG,
    ROLE,
    WORD,
    by_type,
    declared,
    integer,
    list_of,
    member_of,
    one_of,
    or_null,
)
from trickcore.records._formulas import FORMULA
from trickcore.rules import Ban, Fool, Rules, Stock
from trickcore.rules._definition import MAX_BANS, MAX_PLAYERS, MAX_STAGES
from trickcore.stages._auction import MAX_OFFERS
from trickcore.tricks._definition import MAX_POINTS

_OFFER = declared(
    stages.Offer,
    word=WORD,
    value=integer(0, MAX_POINTS),
    needs=or_null(WORD),
    calls=or_null(CARDS),
)
_STAGE_TYPES: dict[type, str] = {
    stages.Auction: "auction",
    stages.TrickBids: "trick_bids",
    stages.NameTrump: "name_trump",
    stages.CallCard: "call_card",
    stages.Exchange: "exchange",
    stages.Announce: "announce",
    stages.PassCards: "pass_cards",
}
_STAGES = {
    "auction": declared(
        stages.Auction,
        offers=list_of(_OFFER, MAX_OFFERS),
        first=ROLE,
        once=FLAG,
        all_pass=one_of("redeal", "dealer"),
    ),
    "trick_bids": declared(stages.TrickBids, dealer_may_not_even=FLAG),
    "name_trump": declared(stages.NameTrump, by=ROLE, leads=FLAG),
    "call_card": declared(stages.CallCard, cards=or_null(CARDS), names_trump=FLAG),
    "exchange": declared(stages.Exchange, by=ROLE, never=CARDS),
    "announce": declared(stages.Announce, word=WORD, leads=FLAG),
    "pass_cards": declared(
        stages.PassCards,
        count=integer(1, 39),
        steps_by_dealer=list_of(integer(-MAX_PLAYERS, MAX_PLAYERS), MAX_PLAYERS),
    ),
}
_BAN = declared(Ban, cards=CARDS, on=one_of("lead", "first trick"), until=or_null(CARDS))

ADDED_FIELDS = {
    "stages": list_of(by_type(_STAGES, lambda stage: _STAGE_TYPES[type(stage)]), MAX_STAGES),
    "stock": member_of(Stock),
    "leader": ROLE,
    "opening_card": or_null(CARD),
    "bans": list_of(_BAN, MAX_BANS),
    "fool": member_of(Fool),
    "counting": one_of("cards", "threes"),
    "partners_look": FLAG,
    "score": or_null(FORMULA),
    "lowest_wins": FLAG,
}


def added_values(rules: Rules) -> dict[str, Any]:
    """The optional fields of the rules that do not have their defaults."""
    definition = rules._definition
    values = {name: getattr(definition, name) for name in definition._field_defaults}
    return {name: value for name, value in values.items() if value != definition._field_defaults[name]}
