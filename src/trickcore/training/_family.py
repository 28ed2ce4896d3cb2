"""The rule sets that one model learns together."""

import collections
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trickcore.ai import Heuristic
from trickcore.ai._layers import RowNames, Selection, selection_for
from trickcore.ai._model_file import Member
from trickcore.ai._row_names import NUMBER_MARK, row_names
from trickcore.ai._traits import fields_of, traits_of
from trickcore.batch import Batch
from trickcore.errors import InvalidRules
from trickcore.rules import Rules

_MOST_ROWS = 2500  # in a table. The optimiser's time grows with their cube


class Relative(NamedTuple):
    rules: Rules  # plain ones, so that a worker needs no class of the user's
    member: Member
    selections: tuple[Selection, Selection]  # for the policy and the critic


def split_number(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(rf"(.*){NUMBER_MARK}(-?[0-9]+)", name)
    return (found[1], int(found[2])) if found else (name, None)


def _in_order(names: Sequence[str]) -> tuple[str, ...]:
    """Each once, with the rows of a number together and rising."""
    by_stem = collections.defaultdict(list)
    for name in dict.fromkeys(names):
        stem, number = split_number(name)
        by_stem[stem, number is None].append((number, name))
    return tuple(name for rows in by_stem.values() for _, name in sorted(rows))


def _rows_of(family: Sequence[Rules], traits: Sequence[str], is_critic: bool) -> RowNames:
    tables = zip(*(row_names(rules, is_critic) for rules in family), strict=True)
    context, *others = (_in_order([name for names in table for name in names]) for table in tables)
    rows = (*context, *traits), *others
    if max(map(len, rows)) > _MOST_ROWS:
        raise InvalidRules("these rules are too unlike each other for one model. Train them in smaller lists")
    return rows


def _stake_of(rules: Rules) -> float:
    """Twice the usual size of a payoff, just as a win is twice as far from a loss as from a draw."""
    if rules.score is None:
        return 1.0
    batch, payoffs = Batch(rules, 250, seed=0), []
    for _ in range(min(3 * rules._definition.most_moves, 500)):  # enough for three deals
        rewards, done = batch.step(batch.actions_of(Heuristic()))
        payoffs.append(rewards[done].astype(float))
    return round(2 * math.sqrt(np.mean(np.concatenate(payoffs) ** 2)), 3) or 1.0


def in_turn(places: Sequence[int], turn: int) -> int:
    """Each gets as many turns. A stride that is prime to their number keeps neighbours in the list apart."""
    return places[turn * 7919 % len(places)]


class Family:
    """The first rules get half of the games, and the others share the rest."""

    def __init__(self, listed: Sequence[Rules]) -> None:
        first = fields_of(listed[0])
        by_traits: dict[tuple[str, ...], Rules] = {}
        for rules in listed:
            by_traits.setdefault(traits_of(fields_of(rules), first), rules)
        self.rules = list(by_traits.values())
        traits = sorted({trait for each in by_traits for trait in each})
        self.rows = _rows_of(self.rules, traits, False), _rows_of(self.rules, traits, True)
        self.relatives = [self._relative(*each) for each in by_traits.items()]

    def _relative(self, traits: tuple[str, ...], rules: Rules) -> Relative:
        policy, critic = (selection_for(rules, traits, bool(i), rows) for i, rows in enumerate(self.rows))
        return Relative(rules.replace(), Member(traits, _stake_of(rules), helps=True), (policy, critic))

    def place_at(self, turn: int) -> int:
        """Of the rules whose turn it is."""
        others = range(1, len(self.rules))
        return in_turn(others, turn // 2) if turn % 2 and others else 0
