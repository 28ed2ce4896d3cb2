"""A role: how a part of the rules names a seat."""

import enum
from typing import Annotated, TypeAlias

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore._plumbing.arguments import whole
from trickcore._plumbing.json_schema import any_of, choice, ref
from trickcore.cards import Card, Deck
from trickcore.declaring._cards import card_in, frozen_text
from trickcore.declaring._field_types import FieldType, Setting
from trickcore.declaring._reading import Field
from trickcore.errors import InvalidCard, InvalidRules, shown, wrong_type


class Seat(enum.Enum):
    """A seat, by its part in the deal."""

    __module__ = "trickcore"

    SOLOIST = "soloist"
    """The winner of the auction."""
    DEALER = "dealer"
    AFTER_DEALER = "after_dealer"
    BEFORE_DEALER = "before_dealer"
    AFTER_SOLOIST = "after_soloist"

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


SOLOISTS_ROLES = (Seat.SOLOIST, Seat.AFTER_SOLOIST)  # those that need an auction

Role: TypeAlias = Seat | int | Card | str
_SEATS = {seat.value: seat for seat in Seat}


def _check(role: Role, name: str) -> Role:
    if isinstance(role, (Seat, Card)):
        return role
    if isinstance(role, str):
        return frozen_text(role, name)
    if not hasattr(role, "__index__"):
        raise wrong_type(name, "a Seat, a seat's number, or a card for its holder", role)
    return whole(role, name, 0, MAX_PLAYERS - 1, InvalidRules)


def _resolve(role: Role, name: str, setting: Setting) -> Seat | int | Card:
    if isinstance(role, Seat):
        return role
    if isinstance(role, int):
        return whole(role, name, 0, setting.players - 1, InvalidRules)
    if isinstance(role, str) and role in _SEATS:
        raise InvalidRules(
            f"{name}: text names a card for its holder, so write {_SEATS[role]!r} for that seat"
        )
    card = card_in(setting.deck, role, name)
    if setting.stock_size:
        raise InvalidRules(
            f"{name}: nobody may hold {setting.deck.name(card)}, since the deal leaves a stock"
        )
    return card


def _write(role: Seat | int | Card, deck: Deck) -> int | str:
    return role.value if isinstance(role, Seat) else role if isinstance(role, int) else deck.code(role)


def _read(field: Field, deck: Deck) -> Seat | int | Card:
    if type(field.value) in (int, float):
        return field.integer()
    text = field.text()
    try:
        return _SEATS.get(text.strip().casefold()) or deck.parse(text)
    except InvalidCard:
        field.refuse(f"must be {', '.join(map(repr, _SEATS))} or a card of the deck, not {shown(text)}")


ROLE = FieldType(_check, _read, any_of(choice(_SEATS), ref("seat"), ref("code")), _write, _resolve)
SomeSeat: TypeAlias = Annotated[Role, ROLE]
