"""Checks a rule set's formulas against what its deals can come to."""

from collections.abc import Iterable
from typing import cast

from trickcore._engine.rules.limits import MAX_ALL_NODES, MAX_NUMBERS, MAX_POINTS, MAX_SCORE
from trickcore.errors import InvalidRules, shown
from trickcore.rules._carry import Carry
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Effect, refuse_if
from trickcore.rules._values import Trump
from trickcore.scoring._formula import Formula
from trickcore.scoring._nodes import GROUPS, Facts, Op
from trickcore.scoring._program import checked_range, formula_of, program_of


def check_formulas(rules: Definition) -> None:
    facts = _facts_of(rules)
    if facts.points[1] - facts.points[0] > MAX_POINTS:
        raise InvalidRules(f"points, points_per_trick and last_trick may add up to at most {MAX_POINTS}")
    if rules.score is not None:
        reach = max(checked_range(rules.score, "score", facts), key=abs)
        if abs(reach) > MAX_SCORE:
            raise InvalidRules(f"score must stay within {MAX_SCORE} either way, but it could reach {reach}")
    if rules.carry is not None:
        _check_carry(rules, rules.carry, facts)
    for name, condition in rules.conditions.items():
        checked_range(condition, name, facts._replace(is_settled=False))
        _check_is_public(rules, name, condition)
    if rules.ends_when is not None:
        refuse_if(
            rules.does(Effect.CALLS_PARTNER),
            "ends_when cannot go with CallCard, since the deal could end with the partner still secret",
        )
    if len(rules.formulas) > 1:
        _check_size(rules.formulas)


def payoff_limit(rules: Definition) -> float:
    """No payoff is larger than this, either way."""
    if rules.score is None:
        return rules.players - 1
    low, high = checked_range(rules.score, "score", _facts_of(rules))
    return max(high - low, 1) * (rules.players - 1) / rules.players


def _check_carry(rules: Definition, carry: Carry, facts: Facts) -> None:
    low, high = checked_range(cast(Formula, carry.next), "carry: next", facts)
    refuse_if(
        low < carry.least or high > carry.most,
        f"carry: next could be from {low} to {high}, but the carry is from {carry.least} to {carry.most}; "
        "widen that, or cap it as in where(x > 9, 9, x)",
    )
    refuse_if(
        carry.shared_by == "side" and rules.does(Effect.MAKES_SIDES),
        "carry cannot be shared by a side, since the Auction makes new sides in each deal",
    )


def _check_is_public(rules: Definition, name: str, condition: Formula) -> None:
    """Otherwise whether it held would tell of hidden cards, in a way that a seat's knowledge cannot hold."""
    program = program_of(condition)
    for place, node in enumerate(program):
        reads_sides = node.op is Op.IS_TAKER or GROUPS[node.group] in ("side", "takers")
        if reads_sides and rules.does(Effect.CALLS_PARTNER):
            why = "the partner that CallCard finds is secret"
        elif node.op in (Op.POINTS, Op.TOOK) and rules.does(Effect.COUNTS_DISCARDS):
            why = "the Exchange's discards count in it"
        elif node.op in (Op.HELD, Op.MATADORS):
            why = "the cards that a seat holds are known only at the end"
        else:
            continue
        raise InvalidRules(f"{name} reads {shown(formula_of(program[: place + 1]))}, which is hidden: {why}")


def _check_size(formulas: Iterable[Formula]) -> None:
    nodes = [node for program in set(map(program_of, formulas)) for node in program]
    refuse_if(
        len(nodes) > MAX_ALL_NODES,
        f"the score, the carry and the conditions may have at most {MAX_ALL_NODES} parts in all",
    )
    refuse_if(
        sum(len(node.numbers) for node in nodes) > MAX_NUMBERS,
        f"the score, the carry and the conditions may have at most {MAX_NUMBERS} numbers in their lookups",
    )


def _facts_of(rules: Definition) -> Facts:
    lows, highs = [], []
    for card_points in rules.point_tables:
        parts = [*filter(None, card_points), rules.points_per_trick * rules.setting.tricks, rules.last_trick]
        total, spread = sum(parts), sum(map(abs, parts))
        lows.append((total - spread) // 2)  # the negative parts together
        highs.append((total + spread) // 2)
    said = [word.text for word in rules.words if word.is_in_formulas]
    return Facts(
        rules.players,
        rules.setting.tricks,
        (min(lows), max(highs)),
        rules.does(Effect.CHOOSES_SOLOIST),
        max((word.value for word in rules.words if word.is_bid), default=None),
        (*said, *(meld.word for meld in rules.melds)),
        sum(max(meld.value, meld.trump_value or 0) for meld in rules.melds) if rules.melds else None,
        rules.carry and (rules.carry.least, rules.carry.most),
        rules.most_trumps,
        isinstance(rules.trump, Trump),
        max([stage._settings().rounds for stage in rules.stages], default=0),
        min(2 if rules.does(Effect.MAKES_SIDES) else rules.players, rules.players - 1),
        sum(word.doubles for word in rules.words),
        rules.has_closing,
    )
