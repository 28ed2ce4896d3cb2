"""Checks a formula against a game, and turns it into the engine's program and back."""

from __future__ import annotations

from collections.abc import Sequence

from trickcore._engine.rules.limits import MAX_NODES, MAX_NUMBERS
from trickcore.declaring._declared import NO_CARDS, cards_in
from trickcore.errors import InvalidRules, shown, wrong_type
from trickcore.scoring._formula import Formula, from_rows, walk
from trickcore.scoring._nodes import GROUPS, HIGHEST, LOWEST, MAX_SCORE, Facts, Node, Op, Program
from trickcore.scoring._parts import KINDS, SPELLINGS, Row
from trickcore.scoring._ranges import Range, range_of

__all__ = [
    "MAX_NODES",
    "MAX_NUMBERS",
    "Facts",
    "Node",
    "Op",
    "Program",
    "compile_score",
    "formula_of",
    "score_range",
]

ZERO = Formula(0)
KIND_OF = {op: kind for kind, (op, _, _) in KINDS.items()}
NEED_AN_AUCTION = frozenset({"soloist", "takers", "is_soloist", "is_taker"})
TOO_LARGE = f"score may have at most {MAX_NODES} different parts"


def compile_score(score: Formula | int, facts: Facts) -> Program:
    if isinstance(score, bool) or not (isinstance(score, Formula) or hasattr(score, "__index__")):
        raise wrong_type("score", "a Formula from trickcore.scoring, or an int", score)
    formula = Formula(score)
    # A hand-off makes new rules for each deal, from the same formula.
    if (last := formula._last_compiled) is None or last[0] != facts:
        last = facts, _compiled(formula, facts)
        object.__setattr__(formula, "_last_compiled", last)
    return last[1]


def _compiled(formula: Formula, facts: Facts) -> Program:
    if formula._depth > MAX_NODES:
        raise InvalidRules(TOO_LARGE)
    nodes: list[Node] = []
    ranges: list[Range] = []
    places: dict[Node, int] = {}
    place_of_part: dict[int, int] = {}
    numbers = 0
    for each in walk(formula, _operands_of):
        node = _node_of(each, tuple([place_of_part[id(operand)] for operand in _operands_of(each)]), facts)
        place_of_part[id(each)] = place = places.setdefault(node, len(nodes))
        if place < len(nodes):
            continue
        if place == MAX_NODES:
            raise InvalidRules(TOO_LARGE)
        if (numbers := numbers + len(node.numbers)) > MAX_NUMBERS:
            raise InvalidRules(f"score may have at most {MAX_NUMBERS} numbers in its lookups")
        low, high = range_of(node, nodes, ranges, facts)
        if low < LOWEST or high > HIGHEST:
            reach = low if low < LOWEST else high
            raise InvalidRules(f"score could overflow 32 bits: {shown(each)} could reach {reach}")
        nodes.append(node)
        ranges.append((low, high))
    if abs(reach := max(ranges[-1], key=abs)) > MAX_SCORE:
        raise InvalidRules(f"score must stay within {MAX_SCORE} either way, but it could reach {reach}")
    return tuple(nodes)


def score_range(program: Program, facts: Facts) -> Range:
    """No score is outside it, though play may never reach its ends."""
    ranges: list[Range] = []
    for node in program:
        ranges.append(range_of(node, program, ranges, facts))
    return ranges[-1]


def _operands_of(formula: Formula) -> Sequence[Formula]:
    """As its op takes them."""
    kind, operands = formula._kind, formula._operands
    if kind in KINDS:
        return operands
    if kind == "negative":
        return ZERO, *operands
    return (*operands, ZERO) if kind == "~" else operands[::-1]


def _node_of(formula: Formula, operands: tuple[int, ...], facts: Facts) -> Node:
    kind, details = formula._kind, formula._details
    op, group = SPELLINGS[kind][0], details.get("group", "me")
    if not facts.has_auction and (group in NEED_AN_AUCTION or kind in NEED_AN_AUCTION):
        raise InvalidRules(f"score reads {details.get('group', kind)}, but the stages have no Auction")
    if not details:
        return Node(op, operands)
    if op is Op.BID and facts.highest_bid is None:
        raise InvalidRules(f"score reads {formula}, but the stages have no Auction or TrickBids")
    if op is Op.MELDS and facts.most_melds is None:
        raise InvalidRules(f"score reads {formula}, but the rules have no melds")
    if op is Op.SAID and details["word"] not in facts.words:
        known = f"the words are {shown(list(facts.words))}" if facts.words else "no stage has words"
        raise InvalidRules(f"score reads said({shown(details['word'])}), but {known}")
    number = details.get("number", details.get("divisor", 0))
    if "trick" in details:
        if not -facts.tricks <= details["trick"] < facts.tricks:
            raise InvalidRules(
                f"score reads trick {details['trick']}, but the tricks are 0 to {facts.tricks - 1}, "
                f"or {-facts.tricks} to -1 from the end"
            )
        number = details["trick"] % facts.tricks
    cards = cards_in(facts.deck, details["cards"], "score") if "cards" in details else NO_CARDS
    word, numbers = details.get("word", ""), details.get("numbers", ())
    return Node(op, operands, GROUPS.index(group), number, word, cards, numbers)


def program_rows(program: Program) -> list[Row]:
    """One row for each node, with no shorthand."""
    rows = []
    for node in program:
        kind = KIND_OF[node.op]
        values = node._asdict() | {"group": GROUPS[node.group], "divisor": node.number, "trick": node.number}
        rows.append((kind, node.operands, {name: values[name] for name in KINDS[kind][2]}))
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
