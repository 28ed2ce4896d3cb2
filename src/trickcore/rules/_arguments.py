"""The one table of the arguments of Rules. A line here is the parameter with its default and its check, the
attribute with its type, and the record's field with its schema. core.py has the text of the manual."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar

from trickcore._engine.rules.limits import MAX_BANS, MAX_MELDS, MAX_PLAYERS, MAX_POINTS, MAX_STAGES
from trickcore._plumbing.arguments import whole
from trickcore._plumbing.json_schema import any_of, text
from trickcore.cards import Card, Suit
from trickcore.cards._words import composed
from trickcore.declaring._declared import Declared, part_of
from trickcore.declaring._field_types import (
    CARD,
    FLAG,
    FieldType,
    Flag,
    choice_of,
    integer,
    list_of,
    member_of,
    optional,
)
from trickcore.declaring._roles import ROLE, Role, Seat
from trickcore.errors import InvalidRules, wrong_type
from trickcore.rules._ban import Ban
from trickcore.rules._carry import Carry
from trickcore.rules._meld import Meld
from trickcore.rules._stage import STAGE, Stage
from trickcore.rules._swap import Swap
from trickcore.rules._trick_record import TRICK
from trickcore.rules._values import Fool, Stock, Trump
from trickcore.scoring._field_type import FORMULA
from trickcore.scoring._formula import Formula
from trickcore.tricks import Follow, TrickRules

MAX_NAME_LENGTH = 100
MAX_SWAPS = 4
MAX_UNIT = 100

Given = TypeVar("Given")
Kept = TypeVar("Kept")


class Read(Generic[Given, Kept]):
    """Tells a type checker that an argument is given as one type, and reads back as another."""

    if TYPE_CHECKING:

        def __set__(self, rules: object, value: Given) -> None: ...
        def __get__(self, rules: object, kind: object) -> Kept: ...


_NONE: Any = None
_EMPTY: Any = ()


def _checked_name(name: object, field: str) -> str:
    if not isinstance(name, str):
        raise wrong_type(field, "a str", name)
    if not 1 <= len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise InvalidRules(f"{field} must be 1 to {MAX_NAME_LENGTH} printable characters")
    return composed(str(name))


_NAME = FieldType(_checked_name, lambda field, deck: field.text(), text(MAX_NAME_LENGTH))
# A record has their number. They are checked with the players and the stages.
_SIDES = integer(2, MAX_PLAYERS)._replace(check=lambda sides, name: sides)
_TRUMP = optional(member_of(Suit, Trump, wanted="None, a Suit or a Trump"))
_POINTS = integer(-MAX_POINTS, MAX_POINTS)
_STOCK = member_of(Stock, wanted="a Stock")._replace(usual=Stock.DRAWN)
_LEADER = ROLE._replace(usual=Seat.AFTER_DEALER)
_FOOL = member_of(Fool, wanted="a Fool")._replace(usual=Fool.TAKEN)
_SEATS = list_of(integer(0, MAX_PLAYERS - 1), MAX_PLAYERS)._replace(
    resolve=lambda seats, name, setting: tuple(
        sorted({whole(seat, f"an entry of {name}", 0, setting.players - 1, InvalidRules) for seat in seats})
    )
)
_FLAG_OR_FORMULA = FieldType(
    lambda value, name: value if isinstance(value, Formula) else FLAG.check(value, name),
    lambda field, deck: (FORMULA if isinstance(field.value, list) else FLAG).read(field, deck),
    any_of(FLAG.schema, FORMULA.schema),
    lambda value, deck: FORMULA.write(value, deck) if isinstance(value, Formula) else value,
    lambda value, name, setting: (
        FORMULA.resolve(value, name, setting) if isinstance(value, Formula) else value
    ),
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Arguments(Declared):
    name: Annotated[str, _NAME]
    players: Annotated[int, integer(2, MAX_PLAYERS)]
    hand_size: Annotated[int, integer(1, 78)]
    trick: Annotated[TrickRules, TRICK]
    sides: Annotated[Read[int | Iterable[int] | None, int], _SIDES] = _NONE
    trump: Annotated[Suit | Trump | None, _TRUMP] = None
    points_per_trick: Annotated[int, _POINTS] = 0
    last_trick: Annotated[int, _POINTS] = 0
    stages: Annotated[Read[Iterable[Stage], tuple[Stage, ...]], list_of(STAGE, MAX_STAGES)] = _EMPTY
    stock: Annotated[Read[Stock | None, Stock], _STOCK] = _NONE
    leader: Annotated[Read[Role | None, Seat | int | Card], _LEADER] = _NONE
    opening_card: Annotated[Read[Card | str | None, Card | None], optional(CARD)] = _NONE
    bans: Annotated[Read[Iterable[Ban], tuple[Ban, ...]], list_of(part_of(Ban), MAX_BANS)] = _EMPTY
    fool: Annotated[Read[Fool | None, Fool], _FOOL] = _NONE
    counting: Annotated[Literal["cards", "threes"], choice_of("cards", "threes")] = "cards"
    partners_look: Flag = False
    score: Annotated[Read[Formula | int | None, Formula | None], optional(FORMULA)] = _NONE
    lowest_wins: Flag = False
    unit: Annotated[int, integer(1, MAX_UNIT)] = 1
    stock_side: Annotated[int | None, optional(integer(0, MAX_PLAYERS - 1))] = None
    melds: Annotated[Read[Iterable[Meld], tuple[Meld, ...]], list_of(part_of(Meld), MAX_MELDS)] = _EMPTY
    swaps: Annotated[Read[Iterable[Swap], tuple[Swap, ...]], list_of(part_of(Swap), MAX_SWAPS)] = _EMPTY
    carry: Annotated[Carry | None, optional(part_of(Carry))] = None
    ends_when: Annotated[Read[Formula | int | None, Formula | None], optional(FORMULA)] = _NONE
    open_hands: Annotated[bool | Formula, _FLAG_OR_FORMULA] = False
    follow_after_stock: Annotated[Follow | None, optional(member_of(Follow, wanted="a Follow"))] = None
    may_close: Annotated[bool | Formula, _FLAG_OR_FORMULA] = False
    dummy: Flag = False
    vulnerable_seats: Annotated[Read[Iterable[int], tuple[int, ...]], _SEATS] = _EMPTY


Arguments.__init__.__qualname__ = "Rules.__init__"  # for Python's own errors about the arguments
