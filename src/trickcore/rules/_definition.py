"""A rule set in the one form that equal rules share, and what follows from it."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeVar

from trickcore.cards import Card, CardSet, Deck, Suit
from trickcore.rules._ban import Ban
from trickcore.rules._meld import Meld
from trickcore.rules._stage import Seat, Setting
from trickcore.rules._swap import Swap, most_swaps
from trickcore.rules._values import Fool, Stock, Trump
from trickcore.scoring._nodes import Program
from trickcore.scoring._program import formula_of
from trickcore.stages import Auction, Exchange, Stage
from trickcore.tricks import TrickRules

MAX_NAME_LENGTH = 100
MAX_SWAPS = 4
MAX_UNIT = 100

Kind = TypeVar("Kind", bound=Stage)


def setting_of(deck: Deck, players: int, hand_size: int, stock: Stock) -> Setting:
    stock_size = len(deck.cards) - players * hand_size
    draws_each = 0 if stock is Stock.LEFT_OUT else stock_size // players
    return Setting(deck, players, hand_size, stock_size, hand_size + draws_each)


class Definition(NamedTuple):
    name: str
    players: int
    sides: int
    hand_size: int
    trump: Suit | Trump | None
    trick: TrickRules
    points_per_trick: int
    last_trick: int
    stages: tuple[Stage, ...] = ()
    stock: Stock = Stock.DRAWN
    leader: Seat | int | Card = Seat.AFTER_DEALER
    opening_card: Card | None = None
    bans: tuple[Ban, ...] = ()
    fool: Fool = Fool.TAKEN
    counting: Literal["cards", "threes"] = "cards"
    partners_look: bool = False
    score: Program | None = None
    lowest_wins: bool = False
    unit: int = 1
    stock_side: int | None = None
    melds: tuple[Meld, ...] = ()
    swaps: tuple[Swap, ...] = ()
    seating: tuple[int, ...] = ()  # each seat's side, unless they simply alternate

    @property
    def stock_size(self) -> int:
        return len(self.trick.deck.cards) - self.players * self.hand_size

    @property
    def draws(self) -> bool:
        return self.stock is not Stock.LEFT_OUT and self.stock_size > 0

    @property
    def has_other_moves(self) -> bool:
        """Whether a deal may have any move but a card played to a trick."""
        return bool(self.stages or self.melds or self.swaps)

    @property
    def shows_stock(self) -> bool:
        """Whether everybody sees each card that is taken from it."""
        exchange = self.stage(Exchange)
        return exchange.shown if exchange else self.stock is Stock.SHOWN

    @property
    def setting(self) -> Setting:
        return setting_of(self.trick.deck, self.players, self.hand_size, self.stock)

    @property
    def most_plain_moves(self) -> int:
        """In one deal, without melds and swaps."""
        setting = self.setting
        return self.players * setting.tricks + sum(stage._most_moves(setting) for stage in self.stages)

    @property
    def most_asides(self) -> int:
        """The most melds and swaps in one deal."""
        smallest_last = sorted(self.melds, key=lambda meld: -meld._size)
        holders = {frozenset(meld.cards): len(meld.cards) // meld._size for meld in smallest_last}
        return sum(min(count, self.players) for count in holders.values()) + most_swaps(self.swaps)

    @property
    def most_moves(self) -> int:
        return self.most_plain_moves + self.most_asides

    @property
    def pips(self) -> CardSet:
        """What Fool.PIP may be paid for with. Fool.FRENCH pays the points of one."""
        return CardSet(card for card in self.trick.deck if card.suit is not Suit.TRUMPS and card.rank <= 10)

    @property
    def lasting_sides(self) -> tuple[int, ...]:
        """Each seat's side from deal to deal. Where an auction decides them, each seat stands for itself."""
        if self.stage(Auction):
            return tuple(range(self.players))
        return self.seating or tuple(seat % self.sides for seat in range(self.players))

    def stage(self, kind: type[Kind]) -> Kind | None:
        for stage in self.stages:
            if isinstance(stage, kind):
                return stage
        return None

    def arguments(self) -> dict[str, Any]:
        """The keywords that make these rules again, less the optional ones that have their default."""
        usual = self._field_defaults
        given = {
            name: value for name, value in self._asdict().items() if name not in usual or value != usual[name]
        }
        if self.seating:
            given["sides"] = given.pop("seating")
        return given | ({"score": formula_of(self.score)} if self.score else {})


VERSION_1_FIELDS = Definition._fields[:8]
