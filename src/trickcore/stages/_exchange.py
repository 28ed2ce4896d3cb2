"""The exchange with the stock."""

from __future__ import annotations

from typing import final

from trickcore.declaring._declared import NO_CARDS, Cards, FrozenCards, cards_in, flag, frozen_cards
from trickcore.errors import InvalidRules
from trickcore.rules._stage import Role, Seat, Setting, Stage, frozen_role, role_in


@final
class Exchange(Stage):
    """One seat takes the whole stock, and discards as many cards face down, one move each. They count for its
    side, and are turned up at the end.

    :param by: who exchanges.
    :param never: the cards that may not be discarded.
    :param shown: whether everybody sees the stock as it is taken.
    :param last_resort: cards that may be discarded only once no other can. Such a discard is shown.
    """

    __slots__ = ("by", "last_resort", "never", "shown")
    __module__ = "trickcore.stages"
    _fields = ("by", "never", "shown", "last_resort")
    by: Role
    never: FrozenCards
    shown: bool
    last_resort: FrozenCards

    def __init__(
        self,
        by: Role = Seat.SOLOIST,
        never: Cards = NO_CARDS,
        shown: bool = False,
        last_resort: Cards = NO_CARDS,
    ) -> None:
        self._set(
            frozen_role(by, "by"),
            frozen_cards(never, "never"),
            flag(shown, "shown"),
            frozen_cards(last_resort, "last_resort"),
        )

    def _resolved(self, setting: Setting) -> Exchange:
        never = cards_in(setting.deck, self.never, "never")
        if not setting.stock_size:
            raise InvalidRules("hand_size leaves no stock to take")
        if len(never) > setting.hand_size:
            raise InvalidRules(
                f"never has {len(never)} cards, more than a hand of {setting.hand_size} can keep"
            )
        last_resort = cards_in(setting.deck, self.last_resort, "last_resort") - never
        return self._replace(by=role_in(setting, self.by, "by"), never=never, last_resort=last_resort)

    def _first_seat(self) -> Role:
        return self.by

    def _most_moves(self, setting: Setting) -> int:
        return setting.stock_size
