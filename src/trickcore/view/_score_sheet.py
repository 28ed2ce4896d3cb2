"""View.score_sheet: a seat's score, told by the labels of the formula."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, cast

from trickcore._messages import Message
from trickcore.errors import checked_language
from trickcore.rules._move_names import label_name
from trickcore.scoring._nodes import GROUPS, Node, Op, Program
from trickcore.scoring._program import labelled_program_of, without_labels

if TYPE_CHECKING:  # at run time, View imports this
    from trickcore.view.core import View


class ScoreLine(NamedTuple):
    """One line of :meth:`View.score_sheet`."""

    text: str
    """The label, translated if it is one that the built-in games use."""
    amount: float
    """What it adds to the score. It is an ``int`` if the rules have a formula."""


def score_sheet_of(view: View, language: str) -> tuple[ScoreLine, ...]:
    language, formula = checked_language(language), view.rules._definition.score
    if view.scores is None or view.seat is None or view._is_thrown_in:
        return ()
    amounts = {} if formula is None else _by_label(view, view.seat, labelled_program_of(formula))
    lines = [(label_name(label), amount) for label, amount in amounts.items() if amount]
    rest = view.scores[view.seat] - sum(amounts.values())
    if rest or not lines:
        lines.append((Message("sheet.rest" if lines else "sheet.whole"), rest))
    return tuple(ScoreLine(text.text(language), amount) for text, amount in lines)


def _by_label(view: View, seat: int, program: Program) -> dict[str, float]:
    """Works down from the whole, and notes how many times each seat's value of each node counts in it. In
    ``a - 3 * b.labelled("x")`` the label counts -3 times, so its line has -3 times b."""
    values = [view._values_of_node(place) for place in without_labels(program)[1]]
    has_label: list[bool] = []
    for node in program:
        has_label.append(node.op is Op.LABEL or any(has_label[operand] for operand in node.operands))
    amounts: dict[str, float] = {node.word: 0 for node in program if node.op is Op.LABEL}
    times = [Counter[int]() for _ in program]
    times[-1][seat] = 1
    for place, node in reversed(list(enumerate(program))):
        for scored, count in times[place].items():
            if node.op is Op.LABEL:
                amounts[node.word] += count * values[place][scored]
            for operand, other, factor in _terms(view, node, scored, values, has_label.__getitem__):
                times[operand][other] += count * factor
    return amounts


def _terms(
    view: View, node: Node, seat: int, values: list[list[int]], has_label: Callable[[int], bool]
) -> Iterator[tuple[int, int, int]]:
    """The node's value as a sum: each term is an operand, the seat that it is worked out for, and a factor.
    A node that is no such sum, such as a quotient, has none."""
    if node.op in (Op.ADD, Op.SUBTRACT):
        yield node.operands[0], seat, 1
        yield node.operands[1], seat, 1 if node.op is Op.ADD else -1
    elif node.op is Op.MULTIPLY:
        operand, factor = node.operands if has_label(node.operands[0]) else node.operands[::-1]
        yield operand, seat, values[factor][seat]
    elif node.op is Op.WHERE:
        yield node.operands[1 if values[node.operands[0]][seat] else 2], seat, 1
    elif node.op is Op.SUM:
        yield from ((node.operands[0], other, 1) for other in _members(view, GROUPS[node.group], seat))


def _members(view: View, group: str, seat: int) -> list[int]:
    seats = list(range(view.rules.players))
    if group in ("me", "soloist"):
        return [other for other in seats if other == (seat if group == "me" else view.soloist)]
    side = view.side(cast(int, view.soloist) if group == "takers" else seat)
    return [other for other in seats if group == "table" or view.side(other) == side]
