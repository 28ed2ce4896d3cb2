"""A rule set in the one form that equal rules share, and what follows from it."""

import functools
from typing import Any, cast

from trickcore.cards import CardSet, Suit
from trickcore.declaring._declared import field_types
from trickcore.declaring._field_types import Setting
from trickcore.declaring._trump_cards import ALL_TRUMPS, NamedCards
from trickcore.rules._arguments import Arguments
from trickcore.rules._stage import Effect, Word
from trickcore.rules._swap import most_swaps
from trickcore.rules._values import Stock, Trump
from trickcore.scoring._formula import Formula
from trickcore.scoring._nodes import Program
from trickcore.scoring._program import program_of
from trickcore.tricks import TrickRules

_SETS_TRUMP = Effect.CHOOSES_TRUMP | Effect.OFFERS_PLAY


class Definition(Arguments):
    """Only define() makes one, and sets these."""

    seating: tuple[int, ...]  # each seat's side, unless they simply alternate
    program: Program  # the score, as the engine runs it
    effects: Effect  # of all the stages
    setting: Setting
    words: tuple[Word, ...]  # of the stages, in order
    trick_rules: tuple[TrickRules, ...]  # the usual ones, and then any that words select, or the late duty
    conditions: dict[str, Formula]  # by the field that has each, as an error names it
    formulas: list[Formula]  # all of them, with any score first

    def does(self, effects: Effect) -> bool:
        """Whether some stage has any of them."""
        return bool(self.effects._value_ & effects._value_)  # several times as quick as the flags' own &

    @property
    def stock_size(self) -> int:
        return self.setting.stock_size

    @property
    def draws(self) -> bool:
        return self.stock is not Stock.LEFT_OUT and self.stock_size > 0

    @property
    def has_turn_up_in_stock(self) -> bool:
        return self.trump in (Trump.TURN_UP, Trump.PROPOSED)

    @property
    def shows_stock(self) -> bool:
        """Whether everybody sees each card that is taken from it."""
        return self.stock is Stock.SHOWN or self.does(Effect.SHOWS_STOCK)

    @property
    def most_asides(self) -> int:
        """The most melds, swaps and closings in one deal."""
        smallest_last = sorted(self.melds, key=lambda meld: -meld._size)
        families = [(cast(NamedCards, meld.cards), meld._size) for meld in smallest_last]
        may_change_hands = self.swaps and any(meld.on != "first trick" for meld in self.melds)
        holders = {
            frozenset(cards): self.players
            if may_change_hands or ALL_TRUMPS in tuple(cards)
            else len(cards) // size
            for cards, size in families
        }
        melds = sum(min(count, self.players) for count in holders.values())
        return melds + most_swaps(self.swaps) + self.has_closing

    @property
    def has_closing(self) -> bool:
        return self.may_close is not False

    @property
    def may_leave_a_seat_no_move(self) -> bool:
        ends_at_a_meld = self.melds and self.ends_when is not None
        all_speak = any(stage._settings().rungs and stage.when is None for stage in self.stages)
        return bool(ends_at_a_meld or (self.dummy and not all_speak)) or any(
            word.is_alone or word.throws_in for word in self.words
        )

    @property
    def most_moves(self) -> int:
        in_stages = sum(stage._most_moves(self.setting) for stage in self.stages)
        return in_stages + self.players * self.setting.tricks + self.most_asides

    @property
    def trump_may_vary(self) -> bool:
        return isinstance(self.trump, Trump) or self.does(_SETS_TRUMP)

    @property
    def most_trumps(self) -> int:
        """In one deal."""
        has_trump_suit = self.trump is not None or self.trump_may_vary
        return max(
            max(map(len, trick.trump_orders or trick.orders)) * has_trump_suit + len(trick.trumps)
            for trick in [each._definition for each in self.trick_rules]
        )

    @property
    def point_tables(self) -> list[tuple[int, ...]]:
        """Each way in which the cards may count, by card id."""
        return [table for trick in self.trick_rules for table in trick._definition.point_tables]

    @property
    def pips(self) -> CardSet:
        """What Fool.PIP may be paid for with. Fool.FRENCH pays the points of one."""
        return CardSet(card for card in self.trick.deck if card.suit is not Suit.TRUMPS and card.rank <= 10)

    @property
    def lasting_sides(self) -> tuple[int, ...]:
        """Each seat's side from deal to deal. Where an auction decides them, each seat stands for itself."""
        if self.does(Effect.MAKES_SIDES):
            return tuple(range(self.players))
        return self.seating or tuple(seat % self.sides for seat in range(self.players))

    @functools.cached_property
    def compared(self) -> dict[str, object]:
        """What equality goes by. A formula's program stands in for it, since its == makes another formula."""
        values = {name: getattr(self, name) for name in field_types(Arguments)} | {"seating": self.seating}
        return {name: program_of(v) if isinstance(v, Formula) else v for name, v in values.items()}

    def __eq__(self, other: object) -> bool:
        return self.compared == other.compared if isinstance(other, Definition) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.compared.values()))

    def arguments(self) -> dict[str, Any]:
        """The keywords that make these rules again, less the optional ones that have their default."""
        return self._given() | ({"sides": self.seating} if self.seating else {})
