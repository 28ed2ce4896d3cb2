"""Turns a formula into the engine's program and back, and checks that against a game."""

from collections.abc import Sequence
from typing import cast

from trickcore._engine.rules.limits import MAX_NODES, MAX_NUMBERS
from trickcore.declaring._cards import NO_CARDS
from trickcore.declaring._field_types import Setting
from trickcore.declaring._trump_cards import follows_trump, named_in
from trickcore.errors import InvalidRules, shown
from trickcore.scoring._formula import Formula, from_rows, walk
from trickcore.scoring._nodes import (
    AT_CLOSING,
    GROUPS,
    HIGHEST,
    LOWEST,
    TRUMP_SUITS,
    Facts,
    Node,
    Op,
    Program,
)
from trickcore.scoring._parts import KINDS, SPELLINGS, Row
from trickcore.scoring._ranges import Range, range_of

ZERO = Formula(0)
NEED_A_SOLOIST = frozenset({"soloist", "takers", "is_soloist", "is_taker", "auction_round"})


def resolved_formula(formula: Formula, name: str, setting: Setting) -> Formula:
    """With its cards and tricks read, and its equal parts shared."""
    table = setting.deck, setting.tricks
    if (last := formula._memo.get("resolved")) is None or last[0] != table:
        program = _compiled(formula, name, setting)
        last = formula._memo["resolved"] = table, formula_of(program)
        last[1]._memo.update(labelled=program, program=without_labels(program)[0])
    return cast(Formula, last[1])


def program_of(resolved: Formula | None) -> Program:
    return () if resolved is None else cast(Program, resolved._memo["program"])


def labelled_program_of(resolved: Formula) -> Program:
    return cast(Program, resolved._memo["labelled"])


def without_labels(labelled: Program) -> tuple[Program, list[int]]:
    """And for each node, the place there of the one that has its value."""
    kept: dict[Node, int] = {}
    places: list[int] = []
    for node in labelled:
        moved = node._replace(operands=tuple([places[operand] for operand in node.operands]))
        places.append(moved.operands[0] if node.op is Op.LABEL else kept.setdefault(moved, len(kept)))
    return tuple(kept), places


def identity_of(formula: Formula, name: str) -> Program:
    """Equal for formulas that say the same, whether or not they have been resolved."""
    return formula._memo.get("program") or without_labels(_compiled(formula, name, None))[0]


def _compiled(formula: Formula, name: str, setting: Setting | None) -> Program:
    too_large = InvalidRules(f"{name} may have at most {MAX_NODES} different parts")
    if formula._depth > MAX_NODES:
        raise too_large
    places: dict[Node, int] = {}
    place_of_part: dict[int, int] = {}
    numbers = 0
    for each in walk(formula, _operands_of):
        operands = tuple([place_of_part[id(operand)] for operand in _operands_of(each)])
        if (node := _node_of(each, operands, name, setting)) not in places:
            places[node] = len(places)
            numbers += len(node.numbers)
        place_of_part[id(each)] = places[node]
        if len(places) > MAX_NODES:
            raise too_large
        if numbers > MAX_NUMBERS:
            raise InvalidRules(f"{name} may have at most {MAX_NUMBERS} numbers in its lookups")
    return tuple(places)


def _node_of(formula: Formula, operands: tuple[int, ...], name: str, setting: Setting | None) -> Node:
    op, details = SPELLINGS[formula._kind][0], formula._details
    if not details:
        return Node(op, operands)
    number = details.get("number", details.get("divisor", details.get("trick", 0)))
    number = TRUMP_SUITS.index(details["suit"]) if "suit" in details else number
    cards = details.get("cards", NO_CARDS)
    if setting and "trick" in details:
        if not -setting.tricks <= number < setting.tricks:
            raise InvalidRules(
                f"{name} reads trick {number}, but the tricks are 0 to {setting.tricks - 1}, "
                f"or {-setting.tricks} to -1 from the end"
            )
        number %= setting.tricks
    if setting and "cards" in details:
        cards = named_in(setting.deck, cards, name)
    word, numbers = details.get("word", details.get("label", "")), details.get("numbers", ())
    return Node(op, operands, GROUPS.index(details.get("group", "me")), number, word, cards, numbers)


def checked_range(resolved: Formula, name: str, facts: Facts) -> Range:
    """No value of the formula is outside it, though play may never reach its ends."""
    if (last := resolved._memo.get("range")) is not None and last[0] == facts:
        return cast(Range, last[1])
    program, ranges = program_of(resolved), list[Range]()
    for place, node in enumerate(program):
        if lack := _what_is_lacking(program[: place + 1], facts):
            raise InvalidRules(f"{name} reads {lack}")
        if node.op is Op.LOOKUP:
            _check_index(ranges[node.operands[0]], len(node.numbers), name)
        ranges.append(range_of(node, program, ranges, facts))
        if ranges[-1][0] < LOWEST or ranges[-1][1] > HIGHEST:
            part, reach = formula_of(program[: place + 1]), ranges[-1][ranges[-1][0] >= LOWEST]
            raise InvalidRules(f"{name} could overflow 32 bits: {shown(part)} could reach {reach}")
    resolved._memo["range"] = facts, ranges[-1]
    return ranges[-1]


def _check_index(index: Range, size: int, name: str) -> None:
    if index[0] < 0 or index[1] >= size:
        raise InvalidRules(
            f"{name}: a lookup has numbers for 0 to {size - 1}, "
            f"but its index could be from {index[0]} to {index[1]}"
        )


def _what_is_lacking(part: Program, facts: Facts) -> str | None:
    node = part[-1]
    if not facts.has_soloist and (names := NEED_A_SOLOIST & {GROUPS[node.group], node.op.kind}):
        return f"{min(names)}, but the stages have no Auction"
    if node.op is Op.BID and facts.highest_bid is None:
        return f"{formula_of(part)}, but the stages have no Auction or TrickBids"
    if node.op is Op.DOUBLES and not facts.most_doubles:
        return "doubles, but the stages have no Auction with doubles"
    if (node.op is Op.CLOSED or node.op in AT_CLOSING) and not facts.has_closing:
        return f"{formula_of(part)}, but the rules have no may_close"
    if node.op in (Op.MELDS, Op.MELDS_AT_CLOSING) and facts.most_melds is None:
        return f"{formula_of(part)}, but the rules have no melds"
    if node.op is Op.CARRY and facts.carry is None:
        return f"{formula_of(part)}, but the rules have no carry"
    if (follows_trump(node.cards) or node.op is Op.MATADORS) and not facts.most_trumps:
        return f"{formula_of(part)}, but the rules have no trumps"
    if node.op is Op.TURNED_UP and not facts.has_turn_up:
        return f"{formula_of(part)}, but no card is turned up"
    if node.op is Op.SAID and node.word not in facts.words:
        known = f"the words are {shown(list(facts.words))}" if facts.words else "no stage has words"
        return f"said({shown(node.word)}), but {known}"
    return None


def _operands_of(formula: Formula) -> Sequence[Formula]:
    """As its op takes them."""
    kind, operands = formula._kind, formula._operands
    if kind in KINDS:
        return operands
    if kind == "negative":
        return ZERO, *operands
    return (*operands, ZERO) if kind == "~" else operands[::-1]


def program_rows(program: Program) -> list[Row]:
    """One row for each node, with no shorthand."""
    rows = []
    for node in program:
        values = node._asdict() | {"group": GROUPS[node.group], "divisor": node.number, "trick": node.number}
        values |= {"label": node.word, "suit": TRUMP_SUITS[node.number] if node.op is Op.TRUMP_IS else None}
        rows.append((node.op.kind, node.operands, {name: values[name] for name in node.op.details}))
    return rows


def formula_of(program: Program) -> Formula:
    """A formula that compiles to this program, spelt as a person would write it."""
    rows = program_rows(program)
    for place, (kind, operands, _) in enumerate(rows):
        if len(operands) == 2 and (first := program[operands[0]]).op is Op.CONSTANT:
            if kind in ("<", "<="):
                rows[place] = (kind.replace("<", ">"), operands[::-1], {})
            elif kind == "-" and first.number == 0:
                rows[place] = ("negative", operands[1:], {})
    return from_rows(rows)
