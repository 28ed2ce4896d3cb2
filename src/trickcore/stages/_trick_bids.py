"""Bids of a number of tricks."""

from __future__ import annotations

from typing import final

from trickcore.declaring._declared import flag
from trickcore.rules._stage import Setting, Stage


@final
class TrickBids(Stage):
    """From the seat after the dealer, each seat names a number of tricks, from ``"0"`` up to all of them.

    :param dealer_may_not_even: the dealer, who is last, may not make the bids add up to the tricks.
    """

    __slots__ = ("dealer_may_not_even",)
    __module__ = "trickcore.stages"
    _fields = ("dealer_may_not_even",)
    dealer_may_not_even: bool

    def __init__(self, dealer_may_not_even: bool = False) -> None:
        self._set(flag(dealer_may_not_even, "dealer_may_not_even"))

    def _words(self, setting: Setting) -> tuple[tuple[str, int], ...]:
        return tuple((str(number), number) for number in range(setting.tricks + 1))

    def _most_moves(self, setting: Setting) -> int:
        return setting.players
