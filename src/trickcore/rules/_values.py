"""The enums and records that games and views hand out."""

import enum
import functools
from typing import Any, NamedTuple, TypeAlias, final

from trickcore._messages import Message
from trickcore._plumbing.pydantic_hooks import core_schema
from trickcore.cards import TAROT_DECK, Card
from trickcore.cards._parsing import may_name_a_card
from trickcore.declaring._declared import Declared, declared
from trickcore.declaring._field_types import MAX_WORD_LENGTH, Text
from trickcore.errors import TrickcoreError


class Bid(enum.Enum):
    """A move of the bidding. Later releases may add members."""

    __module__ = "trickcore"

    PLAY = "play"
    PASS = "pass"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Bid.{self.name}"


@final
@declared
class Call(Declared):
    """A move that is a word of the game's own, such as a bid. Frozen, and equal by value."""

    __module__ = "trickcore"

    word: Text
    """What is said, which is also the call's ``str()``."""

    def __str__(self) -> str:
        return self.word

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object, /) -> Any:
        return core_schema(Call, _other_word, str)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object, /) -> Any:
        return {"type": "string", "minLength": 1, "maxLength": MAX_WORD_LENGTH}


def _other_word(word: str) -> Call:
    """In a field that is a Move, "pass" must be left for Bid to read. And "2C" is no word, but a card that
    only a deck can read."""
    if (call := Call(word)).word in [bid.value for bid in Bid]:
        raise TrickcoreError(f"{call.word!r} is a Bid, not a Call")
    if may_name_a_card(call.word):
        raise TrickcoreError(f"{call.word!r} is the name of a card, not a Call")
    return call


class Phase(enum.Enum):
    """What kind of move a deal is waiting for."""

    __module__ = "trickcore"

    BIDDING = "bidding"
    DISCARDING = "discarding"
    PLAYING = "playing"
    OVER = "over"
    PASSING = "passing"
    CALLING = "calling"
    """The soloist names its partner's card."""
    NAMING_TRUMP = "naming_trump"
    ANNOUNCING = "announcing"

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


class Trump(enum.Enum):
    """A way for the deal to choose the trump suit."""

    __module__ = "trickcore"

    TURN_UP = "turn_up"
    """The last card of the stock lies face up."""
    DEALERS_LAST = "dealers_last"
    """The dealer's last card is shown to all."""
    PROPOSED = "proposed"
    """The last card of the stock lies face up, but there is no trump suit until a stage names one."""

    def __repr__(self) -> str:
        return f"Trump.{self.name}"


class Stock(enum.Enum):
    """What becomes of the cards that are not dealt."""

    __module__ = "trickcore"

    DRAWN = "drawn"
    """After each trick its winner draws a card, unseen by the others, and then they do in order."""
    SHOWN = "shown"
    """They are drawn in the same way, and each is shown to all. There may then be a duty to follow."""
    LEFT_OUT = "left_out"
    """They stay face down. They count for nobody, unless an ``Exchange`` or a ``stock_side`` says so."""

    def __repr__(self) -> str:
        return f"Stock.{self.name}"


class Fool(enum.Enum):
    """What becomes of a Fool that is played as an excuse."""

    __module__ = "trickcore"

    TAKEN = "taken"
    """It goes with the trick, like any card."""
    PIP = "pip"
    """Its owner keeps it, and that side gives the trick's winner a suit card from 1 to 10, as in Tarocchi."""
    KEPT = "kept"
    """Its owner keeps it, and pays nothing."""
    FRENCH = "french"
    """As in French Tarot: its owner keeps it, and the points of such a card move across in the final count.
    In the last trick it is lost, unless its side takes every trick; led by such a side, it wins that one."""

    def __repr__(self) -> str:
        return f"Fool.{self.name}"


class Trick(NamedTuple):
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """In the order played. A seat that sits out has none."""
    winner: int
    """The seat that took it."""


class Result(NamedTuple):
    """How a deal ended."""

    points: tuple[int, ...]
    """By seat, the total of that seat's side."""
    payoffs: tuple[float, ...]
    """By seat; they sum to zero."""
    winners: tuple[int, ...]
    """Seats, ascending; none in a draw or a thrown-in deal."""


# Pickles name a class by its module, and the package's own name is the one that will not move.
Trick.__module__ = Result.__module__ = "trickcore"

Move: TypeAlias = Card | Bid | Call
CLOSE_WORD = "close"


@functools.cache
def bid_words() -> dict[str, Bid]:
    """By the word in any language, folded to lower case."""
    return {word.casefold(): bid for bid in Bid for word in Message(f"bid.{bid.value}").texts().values()}


def word_move(word: str) -> Bid | Call:
    return next((bid for bid in Bid if bid.value == word), None) or Call(word)


def move_written_as(text: str) -> Move:
    """The move whose str() this is, where there are no rules to read it by."""
    return next((move for move in (*Bid, *TAROT_DECK) if str(move) == text), None) or Call(text)
