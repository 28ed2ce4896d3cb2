"""Formulas, and the groups of seats that they are made from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, SupportsIndex, final

from trickcore._plumbing.arguments import one_of
from trickcore.cards import Suit
from trickcore.declaring._cards import Cards, frozen_in_order
from trickcore.errors import InvalidRules, shown, wrong_type
from trickcore.scoring import _parts
from trickcore.scoring._nodes import GROUPS
from trickcore.scoring._parts import Row
from trickcore.scoring._printing import source_of


def _operator(kind: str) -> Callable[[Formula, Formula | int], Formula]:
    return lambda self, other: part(kind, self, other)


def _reflected(kind: str) -> Callable[[Formula, int], Formula]:
    return lambda self, other: part(kind, other, self)


def _refusal(advice: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise TypeError(f"formula: {advice}")

    return refuse


@final
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Formula:
    """A whole number that is worked out for each seat from a deal. ``Formula(3)`` is a constant.

    Formulas and ints combine with ``+ - *`` and ``abs``, and with ``//`` and ``%`` by a positive int, as
    in Python. Comparisons give 1 or 0, and so do ``& | ~``, which mean and, or and not.
    """

    _kind: str
    _operands: tuple[Formula, ...]
    _details: dict[str, Any]
    _depth: int
    _memo: dict[str, Any]  # what _program.py last worked out, since a hand-off makes new rules for each deal

    __array_ufunc__ = None  # so that a NumPy int on the left defers to us

    def __new__(cls, value: Formula | int, /) -> Formula:
        return _as_formula(value)

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Formula cannot be subclassed")

    def labelled(self, label: str) -> Formula:
        """The same number, with a name for :meth:`~trickcore.View.score_sheet`. A label is no part of the
        equality of rules."""
        return part("labelled", self, label=label)

    __add__, __radd__ = _operator("+"), _reflected("+")
    __sub__, __rsub__ = _operator("-"), _reflected("-")
    __mul__, __rmul__ = _operator("*"), _reflected("*")
    __and__, __rand__ = _operator("&"), _reflected("&")
    __or__, __ror__ = _operator("|"), _reflected("|")
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")

    def __eq__(self, other: Formula | int) -> Formula:  # type: ignore[override]
        return NotImplemented if _is_foreign(other) else part("==", self, other)

    def __ne__(self, other: Formula | int) -> Formula:  # type: ignore[override]
        return NotImplemented if _is_foreign(other) else part("!=", self, other)

    def __floordiv__(self, divisor: int) -> Formula:
        return part("//", self, divisor=divisor)

    def __mod__(self, divisor: int) -> Formula:
        return self - self // divisor * divisor

    def __neg__(self) -> Formula:
        return part("negative", self)

    def __pos__(self) -> Formula:
        return self

    def __invert__(self) -> Formula:
        return part("~", self)

    def __abs__(self) -> Formula:
        return part("abs", self)

    __truediv__ = __rtruediv__ = _refusal("a formula works in whole numbers; use //, which rounds down")
    __rfloordiv__ = __rmod__ = _refusal(
        "// or % divides only by a positive constant; for a few divisors, use lookup"
    )
    __pow__ = __rpow__ = _refusal("a formula has no **; use * or lookup")
    __xor__ = __rxor__ = _refusal("a formula has no ^; use != between two conditions")
    __bool__ = _refusal(
        "a formula has no truth value until a deal is played. In place of if, min and max use "
        "where(condition, a, b). In place of and, or, not and a < b < c use &, | and ~, "
        "with each comparison in brackets: (a < b) & (b < c)"
    )

    def __repr__(self) -> str:
        return source_of(rows_of(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_rows, (rows_of(self),)


@final
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Group:
    """Some of the seats. Each term adds something up over them.

    The groups are ``me`` (the seat being scored), ``side`` (its side), ``soloist``, ``takers`` (the soloist
    and any partner) and ``table`` (everybody). Cards may be text, as :meth:`~trickcore.Deck.without` reads
    it, and may be :ref:`named by the trump <named-by-trump>`. A trick is counted from 0, or from -1
    for the last. Until it is finished, nobody has won it or played to it.
    """

    _name: str

    def __new__(cls, name: str, /) -> Group:
        group = super().__new__(cls)
        vars(group)["_name"] = _read_group(name)
        return group

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Group cannot be subclassed")

    @property
    def points(self) -> Formula:
        """The points in their tricks and discards, counted as ``result.points`` counts them."""
        return part("points", group=self._name)

    @property
    def tricks(self) -> Formula:
        """How many tricks they won."""
        return part("tricks", group=self._name)

    @property
    def bid(self) -> Formula:
        """The value of each one's last bid, which is 0 for a seat that made none. The soloist has the bid
        that won the auction."""
        return part("bid", group=self._name)

    @property
    def melds(self) -> Formula:
        """What the melds that they declared are worth."""
        return part("melds", group=self._name)

    @property
    def carry(self) -> Formula:
        """The sum of what they brought into the deal. For a carry that a side shares, read ``me.carry``."""
        return part("carry", group=self._name)

    @property
    def matadors(self) -> Formula:
        """How many trumps they :meth:`held` from the highest down, without a gap."""
        return part("matadors", group=self._name)

    @property
    def vulnerable(self) -> Formula:
        """How many of them are among the rules' ``vulnerable_seats``."""
        return part("vulnerable", group=self._name)

    @property
    def closed(self) -> Formula:
        """1 if one of them has closed the stock, and otherwise 0."""
        return part("closed", group=self._name)

    @property
    def points_at_closing(self) -> Formula:
        """Their :attr:`points` when the stock was closed; or until it is, now."""
        return part("points_at_closing", group=self._name)

    @property
    def tricks_at_closing(self) -> Formula:
        """Likewise, their :attr:`tricks`."""
        return part("tricks_at_closing", group=self._name)

    @property
    def melds_at_closing(self) -> Formula:
        """Likewise, their :attr:`melds`."""
        return part("melds_at_closing", group=self._name)

    @property
    def size(self) -> Formula:
        """How many seats there are in the group."""
        return part("size", group=self._name)

    def said(self, word: str) -> Formula:
        """How many of them announced or declared this word, or had it as their last bid."""
        return part("said", group=self._name, word=word)

    def took(self, cards: Cards) -> Formula:
        """How many of these cards are in their tricks and discards."""
        return part("took", group=self._name, cards=cards)

    def held(self, cards: Cards) -> Formula:
        """How many of these cards they played, or have in discards or a stock that count for them. A card
        that is never turned up, as after an early end, was held by nobody."""
        return part("held", group=self._name, cards=cards)

    def won(self, trick: int) -> Formula:
        """1 if one of them won this trick, and otherwise 0."""
        return part("won", group=self._name, trick=trick)

    def played(self, cards: Cards, trick: int) -> Formula:
        """How many of these cards they played to this trick."""
        return part("played", group=self._name, cards=cards, trick=trick)

    def sum(self, formula: Formula | int) -> Formula:
        """The total of a formula that is worked out with each of them as ``me``."""
        return part("sum", formula, group=self._name)

    def __repr__(self) -> str:
        return self._name

    def __reduce__(self) -> tuple[Any, ...]:
        return Group, (self._name,)


def where(condition: Formula | int, a: Formula | int, b: Formula | int) -> Formula:
    """``a`` if the condition is not 0, and otherwise ``b``."""
    return part("where", condition, a, b)


def lookup(index: Formula | int, numbers: Iterable[int]) -> Formula:
    """``numbers[index]``. There must be a number for every value from 0 that the index could have."""
    return part("lookup", index, numbers=numbers)


def highest(formula: Formula | int) -> Formula:
    """The greatest value that a formula has for any seat."""
    return part("highest", formula)


def trump_is(suit: Suit | None) -> Formula:
    """1 if that plain suit is trumps, and otherwise 0. ``None`` asks whether none is."""
    return part("trump_is", suit=suit)


def turned_up(cards: Cards) -> Formula:
    """1 if the card that was turned up at the deal is one of these, and otherwise 0."""
    return part("turned_up", cards=cards)


def _read_group(name: object) -> str:
    return one_of(name, "formula: a group", GROUPS, InvalidRules)


_READERS: dict[str, Callable[[Any], Any]] = {
    "group": _read_group,
    "number": _parts.read_number,
    "divisor": _parts.read_divisor,
    "trick": _parts.read_trick,
    "word": _parts.read_word,
    "suit": _parts.read_suit,
    "label": _parts.read_label,
    "cards": lambda cards: frozen_in_order(cards, "formula: cards"),
    "numbers": _parts.read_numbers,
}


def part(kind: str, /, *operands: object, **details: object) -> Formula:
    """Every formula is made here, so that none has an unchecked argument."""
    formulas = tuple(map(_as_formula, operands))
    checked = {name: _READERS[name](value) for name, value in details.items()}
    made, depth = object.__new__(Formula), 1 + max([formula._depth for formula in formulas], default=0)
    vars(made).update(_kind=kind, _operands=formulas, _details=checked, _depth=depth, _memo={})
    return made


def _is_foreign(value: object) -> bool:
    """Such as None. It is unequal to a formula, where a float or a word is a mistake to report."""
    return not isinstance(value, (Formula, Group, SupportsIndex, float, str))


def _as_formula(value: object) -> Formula:
    if isinstance(value, Formula):
        return value
    if isinstance(value, Group):
        raise TypeError(f"formula: {value} is a group of seats; use one of its terms, such as {value}.points")
    if isinstance(value, str):
        raise TypeError(f"formula: {shown(value)} is text; use an int, or said() to ask about a word")
    if isinstance(value, bool):
        raise TypeError(
            f"formula: {value} is Python's own; use {int(value)}, or a condition such as is_soloist"
        )
    if not isinstance(value, float) and not hasattr(value, "__index__"):
        raise wrong_type("formula: a part of a formula", "a Formula or an int", value)
    return part("constant", number=value)


def walk(formula: Formula, operands_of: Callable[[Formula], Sequence[Formula]]) -> Iterator[Formula]:
    """Each part once, after its operands, and with no recursion."""
    seen = {id(formula)}
    path = [(formula, iter(operands_of(formula)))]
    while path:
        for operand in path[-1][1]:
            if id(operand) not in seen:
                seen.add(id(operand))
                path.append((operand, iter(operands_of(operand))))
                break
        else:
            yield path.pop()[0]


def rows_of(formula: Formula) -> list[Row]:
    places: dict[int, int] = {}
    rows: list[Row] = []
    for each in walk(formula, lambda each: each._operands):
        places[id(each)] = len(rows)
        rows.append((each._kind, tuple([places[id(operand)] for operand in each._operands]), each._details))
    return rows


def from_rows(rows: Iterable[Row]) -> Formula:
    """The formula of the last row. Pickles name this function, and their rows are not trusted."""
    made: list[Formula] = []
    for row in rows:
        if type(row) is not tuple or tuple(map(type, row)) != (str, tuple, dict):
            raise InvalidRules(f"formula: part {len(made)} is damaged: {shown(row)}")
        kind, operands, details = row
        if kind not in _parts.SPELLINGS:
            raise InvalidRules(f"formula: part {len(made)} is of an unknown kind, {shown(kind)}")
        _, count, names = _parts.SPELLINGS[kind]
        if len(operands) != count or not all(type(n) is int and 0 <= n < len(made) for n in operands):
            raise InvalidRules(f"formula: part {len(made)}, {kind!r}, takes {count} of the parts before it")
        if set(details) != set(names):
            wanted = ", ".join(names) or "no other field"
            raise InvalidRules(
                f"formula: part {len(made)}, {kind!r}, takes {wanted}, not {shown(list(details))}"
            )
        made.append(part(kind, *[made[n] for n in operands], **details))
    if not made:
        raise InvalidRules("formula: it has no parts")
    return made[-1]


me, side, soloist, takers, table = map(Group, GROUPS)
is_soloist, is_taker, is_dealer = part("is_soloist"), part("is_taker"), part("is_dealer")
auction_round, doubles = part("auction_round"), part("doubles")
