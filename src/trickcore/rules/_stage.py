"""What the rest of the package asks of a stage. The stages themselves are in trickcore/stages."""

import enum
import functools
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

from trickcore._messages import Message
from trickcore._plumbing.json_schema import ref
from trickcore.cards import Card, CardSet, Deck, Suit
from trickcore.declaring._cards import NO_CARDS, Cards
from trickcore.declaring._declared import checked_part, part_of, record_type, resolved_part
from trickcore.declaring._field_types import FieldType, Setting
from trickcore.declaring._reading import Field
from trickcore.declaring._roles import Role, Seat
from trickcore.errors import IllegalMove, InvalidRules, Reason
from trickcore.rules._condition import Conditional
from trickcore.rules._move_names import move_name
from trickcore.rules._values import Bid, Move, Phase
from trickcore.scoring._formula import Formula
from trickcore.tricks import TrickRules
from trickcore.tricks._refusals import refusal

# These are built on the rules, so they cannot be named here. Each stage's own file has the real types.
Definition: TypeAlias = Any
View: TypeAlias = Any
Game: TypeAlias = Any
Event: TypeAlias = Any
Motive: TypeAlias = Any
SeatNames: TypeAlias = Any

# By the type that a record gives it, each built-in stage. Defining one lists it.
STAGES: dict[str, "type[Stage]"] = {}


class Effect(enum.Flag):
    """What a stage may do to a deal. Other parts go by these, and never by a stage's class."""

    NOTHING = 0
    CHOOSES_SOLOIST = enum.auto()
    MAKES_SIDES = enum.auto()  # the soloist's, and the rest
    BIDS_TRICKS = enum.auto()
    CHOOSES_TRUMP = enum.auto()
    OFFERS_PLAY = enum.auto()  # some of its offers name the trump or the rules of a trick
    CHOOSES_LEADER = enum.auto()
    SITS_OUT = enum.auto()  # some of its offers leave a seat out of card play
    CALLS_PARTNER = enum.auto()
    LAYS_CARDS = enum.auto()  # its moves are cards that leave the hand face down
    EXCHANGES = enum.auto()  # one seat takes cards from the stock, and discards
    TAKES_STOCK = enum.auto()  # all of it
    TAKES_TURN_UP = enum.auto()
    COUNTS_DISCARDS = enum.auto()
    DEALS_MORE = enum.auto()
    SHOWS_STOCK = enum.auto()


class Word(NamedTuple):
    """A word that a stage offers, other than the pass."""

    text: str
    value: int = 0
    aliases: Sequence[str] = ()
    is_bid: bool = False
    needs: str | None = None  # a word that must have been said first
    calls: Cards | None = None  # the cards that it lets the soloist call
    stock_side: int | None = None  # that it gives the stock to
    when: Formula | int | None = None
    trump: Suit | None = None  # that it names
    trick: TrickRules | None = None  # that it selects
    is_alone: bool = False
    offer: object = None  # if several stages may share the word, what must be equal in each
    is_in_formulas: bool = True  # whether said() may name it
    holds: bool = False  # it keeps the standing bid, in a duel
    doubles: bool = False  # the standing bid, or a double of it
    throws_in: tuple[Cards, Cards] | None = None  # if so, what a hand must hold and must lack to say it


class Settings(NamedTuple):
    """For the engine's struct Stage, in _engine/rules/spec.pxd, which says what each is to each stage."""

    cards: Cards | None = NO_CARDS  # None is the whole deck
    last_resort: Cards = NO_CARDS
    tiers: Sequence[Cards] = ()
    size: int = 0
    steps: Sequence[int] = ()
    phase: Phase | None = None  # if it is not that of every stage of its kind
    may_pass: bool = False
    once: bool = False
    rounds: int = 0
    first_bid_wins: bool = False
    rungs: int = 0  # where a pass is not final: see _engine/rules/ladder.pxd
    first_of_strain: bool = False
    last_is_stuck: bool = False
    dealer_must_play: bool = False
    dealer_may_not_even: bool = False
    caps_side: bool = False
    bans_called_suit: bool = False


class Attempt(NamedTuple):
    """A move that the engine has refused."""

    move: Move | None  # None if it is no move of these rules
    legal: tuple[Move, ...]
    deck: Deck
    hand: CardSet
    turn_up: Card | None
    standing: Move | None  # the highest bid of an auction
    doubles: int  # of that bid
    side_bid: int  # the values of the bids that the seat's side has made
    tricks: int  # in the deal

    def refused(self, reason: Reason, key: str | None = None, **values: Any) -> IllegalMove:
        """Its words may name only the move, and what everybody has heard."""
        card = self.move if isinstance(self.move, Card) else None
        word = move_name(self.move, self.deck) if self.move and not card else None
        return refusal(reason, self.legal, self.deck, card, key=key, bid=word, word=word, **values)

    def word_expected(self) -> IllegalMove:
        if self.legal == (Bid.PLAY, Bid.PASS):
            return self.refused(Reason.BID_EXPECTED)
        return self.refused(Reason.BID_EXPECTED, "word_expected", words=self._listed)

    def _listed(self, language: str) -> str:
        """The legal words, without the middle of a long list."""
        words = [move_name(move, self.deck).text(language) for move in self.legal]
        return ", ".join(words if len(words) <= 12 else [*words[:9], "...", *words[-2:]])


@dataclass(frozen=True, repr=False)
class Stage(Conditional):
    """The base class of the stages. Only its built-in subclasses can be used.

    :param when: every stage takes this :ref:`condition <conditions>`, by keyword. The stage is skipped unless
        it holds for some seat.
    """

    __module__ = "trickcore.stages"
    _type: ClassVar[str]
    _may_repeat: ClassVar[bool] = False
    _activity: ClassVar[str | None] = None  # what the catalogues call it, if not by its phase
    _face_down_refusal: ClassVar[str | None] = None  # for a view that is told another seat's hidden card

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("trickcore.stages."):
            cls.__module__, cls._type = "trickcore.stages", record_type(cls)
            STAGES[cls._type] = cls

    # What it is. These are asked of a stage that has been resolved, but _effects() of any.

    def _effects(self) -> Effect:
        return Effect.NOTHING

    def _first_seat(self) -> Role:
        return Seat.AFTER_DEALER

    def _words(self, setting: Setting) -> Sequence[Word]:
        return ()

    def _cards_dealt(self) -> int:
        """How many it adds to every hand. This is asked of any stage."""
        return 0

    def _has_pass(self) -> bool:
        """Whether the pass is among its moves."""
        return self._settings().may_pass

    def _most_moves(self, setting: Setting) -> int:
        return 1

    def _most_places(self, setting: Setting) -> int:
        """That the engine needs to keep those moves."""
        return self._most_moves(setting)

    def _settings(self) -> Settings:
        return Settings()

    def _check(self, rules: Definition, earlier: Sequence["Stage"]) -> None:
        """Raises InvalidRules for any other part that it cannot work with."""

    # What it says. A view here is of a deal in this stage.

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        return attempt.word_expected()

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        """What the seat to move must do, and why."""
        raise NotImplementedError

    def _event(self, seat: int, move: Any, dealer: int) -> Event:
        """The move is None where the viewer did not see it."""
        raise NotImplementedError

    def _arrival(self, seat: int, cards: CardSet, dealer: int) -> Event:
        """For a stage that brings cards from another hand."""
        raise NotImplementedError

    def _reason(self, view: View, move: Any, sample: Game) -> tuple[Motive, Message]:
        """What a legal move does, for advice. The sample is any deal that fits the view."""
        raise NotImplementedError

    def _trade_offs(self, view: View, move: Any, sample: Game) -> Iterable[Message]:
        """What tells that move from the others."""
        return ()

    def _cards_to_lay(self, view: View) -> int:
        """How many moves the seat has still to make in this turn."""
        return 1

    def _picture_notes(self, view: View, names: SeatNames) -> Iterable[Message]:
        return ()


def effects_of(stages: Iterable[Stage]) -> Effect:
    return functools.reduce(operator.or_, [stage._effects() for stage in stages], Effect.NOTHING)


def refuse_if(is_wrong: object, message: str) -> None:
    if is_wrong:
        raise InvalidRules(message)


@functools.cache
def stage_types() -> dict[str, FieldType]:
    return {name: part_of(kind) for name, kind in sorted(STAGES.items())}


def _read(field: Field, deck: Deck) -> Any:
    return field["type"].one_of(stage_types()).read(field.without("type"), deck)


STAGE = FieldType(
    lambda value, name: checked_part(value, name, STAGES.values(), "a stage from trickcore.stages"),
    _read,
    ref("stage"),
    lambda stage, deck: {"type": stage._type, **stage_types()[stage._type].write(stage, deck)},
    resolved_part,
)
