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
from trickcore.declaring._field_types import FieldType
from trickcore.declaring._reading import Field
from trickcore.errors import wrong_type
from trickcore.tricks import Follow, TrickRules

_POINTS = mapping(integer(-MAX_POINTS, MAX_POINTS)) | {"propertyNames": ref("code")}
_ADDED = {
    "trump_order": fields({suit.value: ref("codes") for suit in SUITS[:4]}, closed=True),
    "trump_points": _POINTS,
    "must_trump_partner": BOOLEAN,
}


def deck_families(version: int) -> tuple[str, ...]:
    return ("italian", "french", "tarot") if version == 1 else tuple(_names.FAMILY_RANKS)


def _read_deck(field: Field) -> Deck:
    field.allow_only(("family", "cards", "spanish"))
    family = field["family"].one_of({name: name for name in deck_families(field.version)})
    is_spanish = field.version > 1 and "spanish" in field and field["spanish"].of_type(bool)
    with field.blamed():
        return Deck(family, field["cards"].cards(Deck(family, spanish=is_spanish)), is_spanish)


def _read_points(field: Field) -> dict[str, int]:
    return {name: field[name].integer() for name in field.names(100)}


def _read_added(field: Field, deck: Deck) -> dict[str, Any]:
    """The fields that a record has only where they are not as usual."""
    added: dict[str, Any] = {}
    if "trump_order" in field:
        field["trump_order"].allow_only([suit.value for suit in SUITS[:4]])
        added["trump_order"] = {suit: field["trump_order"][suit.value].cards(deck) for suit in SUITS[:4]}
    if "trump_points" in field:
        added["trump_points"] = _read_points(field["trump_points"])
    if "must_trump_partner" in field:
        added["must_trump_partner"] = field["must_trump_partner"].of_type(bool)
    return added


def read_trick(field: Field) -> TrickRules:
    suits = tuple(Suit)[:4]
    field.allow_only(("deck", "order", "follow", "points", "trumps", *_ADDED))
    field["order"].allow_only([suit.value for suit in suits])
    deck = _read_deck(field["deck"])
    order = {suit: " ".join(rank.text() for rank in field["order"][suit.value].items(14)) for suit in suits}
    with field.blamed():
        return TrickRules(
            deck=deck,
            order=order,
            follow=field["follow"].one_of({follow.value: follow for follow in Follow}),
            points=_read_points(field["points"]),
            trumps=field["trumps"].cards(deck),
            **(_read_added(field, deck) if field.version > 1 else {}),
        )


def write_trick(trick: TrickRules) -> dict[str, Any]:
    deck, arguments = trick.deck, trick._arguments()
    if "trump_order" in arguments:
        arguments["trump_order"] = {
            suit.value: codes.split() for suit, codes in arguments["trump_order"].items()
        }
    return {
        "deck": {"family": deck.family, "cards": list(map(deck.code, deck))}
        | ({"spanish": True} if deck.spanish else {}),
        "order": {
            suit.value: [_names.RANK_CODES[card.rank] for card in order]
            for suit, order in zip(SUITS, trick._definition.orders, strict=False)
        },
        "trumps": list(map(deck.code, trick.trumps)),
        "follow": trick.follow.value,
        "points": arguments["points"],
        **{name: arguments[name] for name in _ADDED if name in arguments},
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
        "points": _POINTS,
    }
    return fields(trick, _ADDED if closed else {}, closed=closed)


def _checked(trick: object, name: str) -> TrickRules:
    if not isinstance(trick, TrickRules):
        raise wrong_type(name, "a TrickRules", trick)
    return trick


TRICK = FieldType(
    _checked,
    lambda field, deck: read_trick(field),
    ref("trick_rules"),
    lambda trick, deck: write_trick(trick),
)
