"""What every stage answers, and the seats and words that stages take."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore._plumbing.arguments import whole
from trickcore.cards import Card, Deck, _words
from trickcore.declaring._declared import Declared, card_in, frozen_text, listed
from trickcore.errors import InvalidRules, shown, wrong_type

MAX_WORD_LENGTH = 40
MAX_ALIASES = 8


class Seat(enum.Enum):
    """A seat, by its part in the deal."""

    __module__ = "trickcore"

    SOLOIST = "soloist"
    """The winner of the auction."""
    DEALER = "dealer"
    AFTER_DEALER = "after_dealer"
    BEFORE_DEALER = "before_dealer"

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


Role: TypeAlias = Seat | int | Card | str
Aliases: TypeAlias = str | Iterable[str]


class Setting(NamedTuple):
    """What a stage is checked against."""

    deck: Deck
    players: int
    hand_size: int
    stock_size: int
    tricks: int


class Stage(Declared):
    """The base class of the stages. Only its built-in subclasses can be used."""

    __slots__ = ()
    __module__ = "trickcore.stages"

    def _resolved(self, setting: Setting) -> Stage:
        """The stage with its cards read and checked, in the one form that equal rules share."""
        return self

    def _first_seat(self) -> Role:
        return Seat.AFTER_DEALER

    def _words(self, setting: Setting) -> tuple[tuple[str, int], ...]:
        """Each word that has a value, with that value."""
        return ()

    def _all_words(self, setting: Setting) -> list[str]:
        """Each word that may be said, other than the pass."""
        return [word for word, _ in self._words(setting)]

    def _aliases(self) -> dict[str, tuple[str, ...]]:
        """By word, its other names."""
        return {}

    def _most_moves(self, setting: Setting) -> int:
        return 1


def frozen_role(role: Role, name: str) -> Role:
    if isinstance(role, (Seat, Card)):
        return role
    if isinstance(role, str):
        return frozen_text(role, name)
    if not hasattr(role, "__index__"):
        raise wrong_type(name, "a Seat, a seat's number, or a card for its holder", role)
    return whole(role, name, 0, MAX_PLAYERS - 1, InvalidRules)


def role_in(setting: Setting, role: Role, name: str) -> Seat | int | Card:
    if isinstance(role, Seat):
        return role
    if isinstance(role, int):
        return whole(role, name, 0, setting.players - 1, InvalidRules)
    for seat in Seat:
        if role == seat.value:
            raise InvalidRules(f"{name}: text names a card for its holder, so write {seat!r} for that seat")
    card = card_in(setting.deck, role, name)
    if setting.stock_size:
        raise InvalidRules(
            f"{name}: nobody may hold {setting.deck.name(card)}, since the deal leaves a stock"
        )
    return card


def checked_word(word: str, name: str) -> str:
    if not isinstance(word, str):
        raise wrong_type(name, "a str", word)
    word = _words.composed(" ".join(frozen_text(word, name).split()))
    if len(word) > MAX_WORD_LENGTH or not word.isprintable() or not _words.split_words(word):
        raise InvalidRules(f"{name} must be 1 to {MAX_WORD_LENGTH} printable characters, not {shown(word)}")
    return word


def checked_aliases(aliases: Aliases) -> tuple[str, ...]:
    names = listed(
        [aliases] if isinstance(aliases, str) else aliases, "aliases", (str,), "a str", MAX_ALIASES
    )
    return tuple(checked_word(name, "an alias") for name in names)
