"""Passing cards on."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Set
from typing import final

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore._plumbing.arguments import whole
from trickcore.errors import InvalidRules
from trickcore.rules._stage import Setting, Stage


@final
class PassCards(Stage):
    """From the seat after the dealer, each seat passes cards face down, one move each. They arrive once all
    have been passed.

    :param count: the cards that each seat passes.
    :param steps_by_dealer: how many seats on they go: 1 is to the next seat, and -1 to the one before. Give
        one number, or one for each dealer. With 0, nobody passes in that deal.
    """

    __slots__ = ("count", "steps_by_dealer")
    __module__ = "trickcore.stages"
    _fields = ("count", "steps_by_dealer")
    count: int
    steps_by_dealer: int | tuple[int, ...]

    def __init__(self, count: int, steps_by_dealer: int | Iterable[int] = 1) -> None:
        steps: int | tuple[int, ...]
        if isinstance(steps_by_dealer, Iterable) and not isinstance(
            steps_by_dealer, (str, bytes, Set, Mapping)
        ):
            steps = tuple(map(_checked_step, itertools.islice(steps_by_dealer, MAX_PLAYERS + 1)))
            if len(steps) > MAX_PLAYERS:
                raise InvalidRules(f"steps_by_dealer may have at most {MAX_PLAYERS} numbers")
        else:
            steps = _checked_step(steps_by_dealer)
        self._set(whole(count, "count", 1, 39, InvalidRules), steps)

    def _resolved(self, setting: Setting) -> PassCards:
        steps = self.steps_by_dealer
        steps = (steps,) * setting.players if isinstance(steps, int) else steps
        if len(steps) != setting.players:
            raise InvalidRules(f"steps_by_dealer must have one number for each of {setting.players} dealers")
        if self.count > setting.hand_size:
            raise InvalidRules(f"count is {self.count}, but a hand has {setting.hand_size} cards")
        return self._replace(steps_by_dealer=[step % setting.players for step in steps])

    def _most_moves(self, setting: Setting) -> int:
        return setting.players * self.count


def _checked_step(step: object) -> int:
    return whole(step, "steps_by_dealer", -MAX_PLAYERS, MAX_PLAYERS, InvalidRules)
