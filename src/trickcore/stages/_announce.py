"""The soloist's announcement."""

from __future__ import annotations

from typing import final

from trickcore._declaring import flag
from trickcore.stages._stage import Role, Seat, Setting, Stage, checked_word


@final
class Announce(Stage):
    """The soloist says a word, or passes. A score formula reads it with ``soloist.said(word)``.

    :param word: what it may say.
    :param leads: whether saying it gives the soloist the first lead.
    """

    __slots__ = ("leads", "word")
    __module__ = "trickcore.stages"
    _fields = ("word", "leads")
    word: str
    leads: bool

    def __init__(self, word: str, leads: bool = False) -> None:
        self._set(checked_word(word, "word"), flag(leads, "leads"))

    def _first_seat(self) -> Role:
        return Seat.SOLOIST

    def _words(self, setting: Setting) -> tuple[tuple[str, int], ...]:
        return ((self.word, 0),)
