"""Naming the trump suit."""

from __future__ import annotations

from typing import final

from trickcore.cards.suit import SUITS
from trickcore.declaring._declared import flag
from trickcore.errors import InvalidRules
from trickcore.rules._stage import Role, Seat, Setting, Stage, frozen_role, role_in


@final
class NameTrump(Stage):
    """One seat names the trump suit. The move is ``Call(str(suit))``, or any name of the suit.

    :param by: who names it.
    :param leads: whether that seat also leads the first trick.
    """

    __slots__ = ("by", "leads")
    __module__ = "trickcore.stages"
    _fields = ("by", "leads")
    by: Role
    leads: bool

    def __init__(self, by: Role = Seat.SOLOIST, leads: bool = False) -> None:
        self._set(frozen_role(by, "by"), flag(leads, "leads"))

    def _resolved(self, setting: Setting) -> NameTrump:
        if not self._words(setting):
            raise InvalidRules("the deck has no suit to name")
        return self._replace(by=role_in(setting, self.by, "by"))

    def _first_seat(self) -> Role:
        return self.by

    def _words(self, setting: Setting) -> tuple[tuple[str, int], ...]:
        suits = enumerate(SUITS[:4])
        return tuple((str(suit), number) for number, suit in suits if setting.deck.cards.of(suit))
