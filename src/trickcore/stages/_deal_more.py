"""A second deal."""

from collections.abc import Sequence
from typing import Annotated, final

from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Setting, integer, optional
from trickcore.declaring._roles import ROLE, Role, Seat
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Effect, Settings, Stage, effects_of, refuse_if


@final
@declared
class DealMore(Stage):
    """From the seat after the dealer, each seat gets the stock's next cards, face down. It takes no move.
    There is a trick more for each, and the rest of the stock is left out.

    :param count: the cards that each seat gets.
    :param turn_up_to: a seat that gets the turn-up as one of them.
    """

    count: Annotated[int, integer(1, 38)]
    turn_up_to: Annotated[Role | None, optional(ROLE)] = None

    def _resolved(self, setting: Setting) -> "DealMore":
        refuse_if(self.when is not None, "it takes no when, since every deal has the same number of tricks")
        refuse_if(
            self.count * setting.players > setting.stock_size,
            f"{self.count} more for each seat need more than the stock's {setting.stock_size} cards",
        )
        return super()._resolved(setting)

    def _effects(self) -> Effect:
        return Effect.DEALS_MORE if self.turn_up_to is None else Effect.DEALS_MORE | Effect.TAKES_TURN_UP

    def _first_seat(self) -> Role:
        return Seat.AFTER_DEALER if self.turn_up_to is None else self.turn_up_to

    def _cards_dealt(self) -> int:
        return self.count

    def _most_moves(self, setting: Setting) -> int:
        return 0

    def _settings(self) -> Settings:
        return Settings(size=self.count)

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(rules.draws, "stock must be Stock.LEFT_OUT, for DealMore to deal from it")
        refuse_if(
            rules.does(Effect.LAYS_CARDS), "stages: DealMore cannot go with a stage that lays cards face down"
        )
        refuse_if(
            all(stage.when is not None for stage in earlier),
            "stages cannot begin with DealMore, which must follow some move in every deal",
        )
        refuse_if(
            Effect.CALLS_PARTNER in effects_of(earlier),
            "stages: CallCard must come after DealMore, which could deal the called card",
        )
        refuse_if(
            self.turn_up_to is not None and not rules.has_turn_up_in_stock,
            "trump must be Trump.TURN_UP or Trump.PROPOSED, for DealMore to give a seat the turn-up",
        )
        refuse_if(
            self.turn_up_to is None
            and rules.has_turn_up_in_stock
            and self.count * rules.players == rules.stock_size,
            "stages: DealMore deals the whole stock, so turn_up_to must say who gets the turn-up",
        )
