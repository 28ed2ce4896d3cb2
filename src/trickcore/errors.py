"""The errors that a wrong value raises. A wrong type raises :class:`TypeError`."""

import enum
from collections.abc import Collection
from typing import Any

from trickcore._messages import ENGLISH, Message, Translations, languages, translated, with_translations


def shown(value: object) -> str:
    """A repr that is short enough for a message, whatever was passed."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge integer"
    try:
        text = repr(value[:61] if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # it holds a huge integer, or is nested too deeply
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for an argument that is not the kind of thing asked for."""
    return TypeError(f"{name} must be {wanted}, not {'None' if value is None else type(value).__name__}")


def checked_language(language: str) -> str:
    """The code of a language that has a catalogue."""
    if isinstance(language, str) and (language == ENGLISH or language in languages()):
        return language
    wanted = " or ".join(map(repr, languages()))
    if not isinstance(language, str):
        raise wrong_type("language", wanted, language)
    raise TrickcoreError(f"language must be {wanted}, not {shown(language)}")


class TrickcoreError(ValueError):
    """A value that trickcore cannot accept. The refused call has changed nothing."""

    def __init__(self, message: str | Message) -> None:
        super().__init__(message.text() if isinstance(message, Message) else message)
        self._translations: Translations = message if isinstance(message, Message) else None

    def message(self, language: str = "en") -> str:
        """The message in a language such as ``"it"``. What only a programmer can cause is in English."""
        return translated(str(self), self._translations, checked_language(language))

    def __setstate__(self, state: dict[str, Any] | None, /) -> None:
        super().__setstate__(with_translations(state or {}))


class Reason(enum.Enum):
    """Why a move is illegal. Later releases may add members."""

    GAME_OVER = "game_over"
    OUT_OF_TURN = "out_of_turn"
    BID_EXPECTED = "bid_expected"
    CARD_EXPECTED = "card_expected"
    NOT_IN_HAND = "not_in_hand"
    MUST_FOLLOW_SUIT = "must_follow_suit"
    MUST_TRUMP = "must_trump"
    MUST_OVERTRUMP = "must_overtrump"
    CANNOT_DISCARD = "cannot_discard"
    ALREADY_SEEN = "already_seen"
    REVOKE = "revoke"
    NO_SUCH_DEAL = "no_such_deal"
    FACE_DOWN = "face_down"
    WRONG_DRAW = "wrong_draw"
    NO_SUCH_ACTION = "no_such_action"
    BID_TOO_LOW = "bid_too_low"
    BID_NOT_OPEN = "bid_not_open"
    BIDS_WOULD_BE_EVEN = "bids_would_be_even"
    CANNOT_CALL = "cannot_call"
    MUST_OPEN = "must_open"
    BANNED = "banned"
    WRONG_TURN = "wrong_turn"
    CANNOT_THROW_IN = "cannot_throw_in"
    CANNOT_MELD = "cannot_meld"
    CANNOT_SWAP = "cannot_swap"
    BID_TOO_HIGH = "bid_too_high"
    CONDITION_NOT_MET = "condition_not_met"
    MUST_BID = "must_bid"
    BOUND_BY_MELD = "bound_by_meld"
    MUST_WIN = "must_win"
    CANNOT_CLOSE = "cannot_close"
    CANNOT_DOUBLE = "cannot_double"


class IllegalMove(TrickcoreError):
    """A move that the rules forbid. Its :meth:`~TrickcoreError.message` is fit to show the player."""

    reason: Reason
    """Why the move was refused."""
    legal: Collection[Any]
    """The moves that the caller could have made; empty when it is not the caller's turn."""

    def __init__(self, message: str | Message, reason: Reason, legal: Collection[Any], *rest: Any) -> None:
        super().__init__(message)
        # The pickles of releases 1.0 and 1.1 pass one more argument, before the reason.
        details: tuple[Any, ...] = (reason, legal, *rest)
        self.reason, self.legal = details[-2:]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason, self.legal), self.__dict__


class InvalidCard(TrickcoreError):
    """A name that means no card or more than one, or a card that is not in the deck."""


class InvalidRules(TrickcoreError):
    """A definition or an option that cannot work. The message names the field."""


class InvalidDeal(TrickcoreError):
    """Hands, a stock or drawn cards that do not fit the rules."""


class InvalidRecord(TrickcoreError):
    """Saved data that cannot be loaded. The message names the field or the move."""


class InvalidModel(TrickcoreError):
    """A model or a checkpoint that is damaged, or was made for other rules."""


class SearchLimit(TrickcoreError):
    """The solver used up its ``max_nodes`` before it had the answer."""


class PlayerFailed(TrickcoreError):
    """A player in an arena, a league or a :class:`Batch` raised an error or moved illegally."""

    player: str
    """The player's name."""
    record: str
    """The game just before the failed move, for :func:`~trickcore.loads`. From a batch or a vector
    environment, it is only the view that the player had."""
    row: int | None = None
    """The game's row, if the player was asked about a batch."""

    def __init__(self, message: str, player: str, record: str) -> None:
        super().__init__(message)
        self.player = player
        self.record = record

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.player, self.record), self.__dict__
