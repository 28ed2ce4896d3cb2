"""The number that a seat takes from one deal into the next."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Annotated, Any, Literal, cast, final

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore._plumbing.arguments import whole
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Text, Value, choice_of, integer, is_sequence
from trickcore.errors import InvalidDeal, wrong_type
from trickcore.scoring._field_type import FORMULA, HasFormulas
from trickcore.scoring._formula import Formula


@final
@declared
class Carry(HasFormulas):
    """One whole number that each seat brings into a deal, such as the bags of Spades. Everybody sees it, and
    formulas read it as ``me.carry``. It starts at 0, and a :class:`Match` passes it on.

    :param next: a formula for the seat's carry after a deal. One that is thrown in leaves it as it was.
    :param most: the highest that it can be, up to 30,000. The formula must be sure to keep within the range.
    :param least: the lowest, from -30,000 to 0.
    :param shared_by: ``"side"`` or ``"table"`` if those seats have the same number. The formula is then
        worked out for the lowest of them.
    :param label: what players call it. It is no part of equality.
    """

    __module__ = "trickcore"

    next: Annotated[Formula | int, FORMULA] = field(compare=False)
    most: Value
    least: Annotated[int, integer(-MAX_POINTS, 0)] = 0
    shared_by: Annotated[Literal["seat", "side", "table"], choice_of("seat", "side", "table")] = "seat"
    label: Text = field(default="carry", compare=False)


def read_carry(given: object, carry: Carry | None, sides: Sequence[int]) -> list[int]:
    """What a caller says that the seats bring into a deal."""
    if not is_sequence(given):
        raise wrong_type("carry", "a sequence with a number for each seat", given)
    listed = list(itertools.islice(cast(Iterable[Any], given), len(sides) + 1))
    if len(listed) != len(sides):
        raise InvalidDeal(f"carry must have one number for each of the {len(sides)} seats")
    least, most = (carry.least, carry.most) if carry else (-MAX_POINTS, MAX_POINTS)
    amounts = [whole(each, f"carry[{seat}]", least, most, InvalidDeal) for seat, each in enumerate(listed)]
    if carry is None and any(amounts):
        raise InvalidDeal("carry must be all 0, since these rules have no carry")
    for seat, amount in enumerate(amounts if carry and carry.shared_by != "seat" else ()):
        first = sides.index(sides[seat]) if carry and carry.shared_by == "side" else 0
        if amount != amounts[first]:
            raise InvalidDeal(f"carry[{seat}] must be {amounts[first]}, since it is shared with seat {first}")
    return amounts
