"""A board of a PBN file, and the error for a bad one."""

from dataclasses import dataclass, field
from typing import Any

from trickcore.errors import InvalidRecord
from trickcore.game import Game


@dataclass
class Board:
    """A game with what a PBN file says about it. A move is known by its index in ``game.history``."""

    __module__ = "trickcore.pbn"

    game: Game
    """As far as the record goes, so it is unfinished after a claim."""
    tags: dict[str, str] = field(default_factory=dict)
    """By name, with the values that ``#`` and ``##`` stand for."""
    notes: dict[int, str] = field(default_factory=dict)
    """By move, the text of its ``Note``, after any alert or mark such as ``"!"`` or ``"$2"``."""
    tables: dict[str, list[list[str]]] = field(default_factory=dict)
    """By a tag such as ``ScoreTable``, which names the columns, the rows under it."""
    comments: list[str] = field(default_factory=list)
    """In the order of the file."""
    has_auction: bool = True
    """If not, no whole auction came with the contract. The game then has the shortest that reaches it, and
    :func:`dumps` leaves that out."""


class InvalidBoard(InvalidRecord):
    """A board that cannot be read. The message has the line and the cause."""

    __module__ = "trickcore.pbn"

    line: int
    """Counted from 1."""
    cause: str
    """The message without the line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.line, self.cause), self.__dict__
