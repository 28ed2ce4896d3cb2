"""Writes a formula as the Python that makes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from trickcore.scoring._parts import Row

COMPARISON, OR, AND, SUM, PRODUCT, UNARY, ATOM = range(7)  # Python's precedence, loosest first
BINARY = {"|": OR, "&": AND, "+": SUM, "-": SUM, "*": PRODUCT}
BINARY |= dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARISON)
PREFIXES = {"negative": "-", "~": "~"}

MAX_PLAIN_LENGTH = 2000
MAX_PLAIN_DEPTH = 50  # Python's parser stops at 200 brackets
MAX_STEP_LENGTH = 100


class Text(NamedTuple):
    source: str
    binding: int = ATOM
    is_int: bool = False

    def within(self, binding: int) -> str:
        return self.source if self.binding >= binding else f"({self.source})"

    def as_formula(self) -> Text:
        """For a place in which a bare int would not make the same formula."""
        return Text(f"Formula({self.source})") if self.is_int else self


def source_of(rows: Sequence[Row]) -> str:
    rows = [_as_remainder(row, rows) or row for row in rows]
    return _plain(rows) or _in_steps(rows)


def _as_remainder(row: Row, rows: Sequence[Row]) -> Row | None:
    """x % n is kept as x - x // n * n."""
    if row[0] != "-" or (product := rows[row[1][1]])[0] != "*":
        return None
    (kind, operands, details), factor = (rows[place] for place in product[1])
    is_remainder = (kind, operands) == ("//", row[1][:1]) and factor[2] == {"number": details["divisor"]}
    return ("%", operands, details) if is_remainder else None


def _plain(rows: Sequence[Row]) -> str | None:
    """One expression, with a shared part written out each time; or None if that is too much."""
    texts: list[Text] = []
    depths: list[int] = []
    for kind, operands, details in rows:
        texts.append(_text(kind, [texts[n] for n in operands], details))
        depths.append(1 + max((depths[n] for n in operands), default=0))
        if len(texts[-1].source) > MAX_PLAIN_LENGTH or depths[-1] > MAX_PLAIN_DEPTH:
            return None
    return texts[-1].as_formula().source


def _in_steps(rows: Sequence[Row]) -> str:
    """Still one expression, but it names each part that is shared or long: (f1 := ..., f1 * f1)[-1]."""
    uses = Counter(n for _, operands, _ in rows for n in operands)
    texts: list[Text] = []
    steps: list[str] = []
    for place, (kind, operands, details) in enumerate(rows):
        text = _text(kind, [texts[n] for n in operands], details)
        if uses[place] and (len(text.source) > MAX_STEP_LENGTH or (operands and uses[place] > 1)):
            steps.append(f"f{len(steps) + 1} := {text.source}")
            text = Text(f"f{len(steps)}")
        texts.append(text)
    return f"({', '.join([*steps, texts[-1].source])})[-1]" if steps else texts[-1].source


def _text(kind: str, operands: list[Text], details: dict[str, Any]) -> Text:
    if kind == "constant":
        return Text(str(details["number"]), UNARY, is_int=True)
    if kind in BINARY:
        (left, right), binding = operands, BINARY[kind]
        if binding == COMPARISON:  # these chain, and Python turns one round if an int comes first
            return Text(f"{left.as_formula().within(OR)} {kind} {right.within(OR)}", binding)
        left = left.as_formula() if right.is_int else left
        return Text(f"{left.within(binding)} {kind} {right.within(binding + 1)}", binding)
    if kind in ("//", "%"):
        return Text(f"{operands[0].as_formula().within(PRODUCT)} {kind} {details['divisor']}", PRODUCT)
    if kind in PREFIXES:
        return Text(PREFIXES[kind] + operands[0].as_formula().within(UNARY), UNARY)
    if kind == "abs":
        return Text(f"abs({operands[0].as_formula().source})")
    if kind == "labelled":
        return Text(f"{operands[0].as_formula().within(ATOM)}.labelled({details['label']!r})")
    name = f"{details['group']}.{kind}" if "group" in details else kind
    arguments = [operand.source for operand in operands]
    arguments += [
        _argument(key, details[key])
        for key in ("word", "suit", "cards", "trick", "numbers")
        if key in details
    ]
    return Text(f"{name}({', '.join(arguments)})" if arguments else name)


def _argument(name: str, value: Any) -> str:
    if name == "cards" and not isinstance(value, str):
        return repr([str(card) for card in value])
    return repr(list(value) if name == "numbers" else value)
