"""A TrickRules in a record. Its cards are codes, so a view's record spells out only the cards seen."""

from typing import Any

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore._plumbing.json_schema import (
    BOOLEAN,
    Schema,
    choice,
    fields,
    integer,
    mapping,
    ref,
    with_checks,
)
from trickcore.cards import Deck, Suit, _names
from trickcore.cards.suit import SUITS
from trickcore.declaring._reading import Field
from trickcore.tricks import Follow, TrickRules


def deck_families(version: int) -> tuple[str, ...]:
    return ("italian", "french", "tarot") if version == 1 else tuple(_names.FAMILY_RANKS)


def _read_deck(field: Field) -> Deck:
    field.allow_only(("family", "cards", "spanish"))
    family = field["family"].one_of({name: name for name in deck_families(field.version)})
    is_spanish = field.version > 1 and "spanish" in field and field["spanish"].of_type(bool)
    with field.blamed():
        return Deck(family, field["cards"].cards(Deck(family, spanish=is_spanish)), is_spanish)


def read_trick(field: Field) -> TrickRules:
    suits = tuple(Suit)[:4]
    field.allow_only(("deck", "order", "follow", "points", "trumps"))
    field["order"].allow_only([suit.value for suit in suits])
    deck = _read_deck(field["deck"])
    order = {suit: " ".join(rank.text() for rank in field["order"][suit.value].items(14)) for suit in suits}
    with field.blamed():
        return TrickRules(
            deck=deck,
            order=order,
            follow=field["follow"].one_of({follow.value: follow for follow in Follow}),
            points={name: field["points"][name].integer() for name in field["points"].names(100)},
            trumps=field["trumps"].cards(deck),
        )


def write_trick(trick: TrickRules) -> dict[str, Any]:
    deck = trick.deck
    return {
        "deck": {"family": deck.family, "cards": list(map(deck.code, deck))}
        | ({"spanish": True} if deck.spanish else {}),
        "order": {
            suit.value: [_names.RANK_CODES[card.rank] for card in order]
            for suit, order in zip(SUITS, trick._definition.orders, strict=False)
        },
        "trumps": list(map(deck.code, trick.trumps)),
        "follow": trick.follow.value,
        "points": trick._arguments()["points"],
    }


def trick_schema(version: int) -> Schema:
    closed = version > 1
    cards = {"family": choice(deck_families(version)), "cards": ref("codes")}
    deck = fields(cards, {"spanish": BOOLEAN} if version > 1 else {}, closed=closed)
    trick = {
        "deck": with_checks(deck, properties={"cards": {"minItems": 2}}),
        "order": fields({suit.value: ref("ranks") for suit in SUITS[:4]}, closed=closed),
        "trumps": ref("codes"),
        "follow": choice(follow.value for follow in Follow),
        "points": mapping(integer(-MAX_POINTS, MAX_POINTS)) | {"propertyNames": ref("code")},
    }
    return fields(trick, closed=closed)
