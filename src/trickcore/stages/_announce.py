"""The soloist's announcement."""

from __future__ import annotations

from typing import final

from trickcore.declaring._declared import flag
from trickcore.rules._stage import Aliases, Role, Seat, Setting, Stage, checked_aliases, checked_word


@final
class Announce(Stage):
    """The soloist says a word, or passes. A score formula reads it with ``soloist.said(word)``.

    :param word: what it may say.
    :param leads: whether saying it gives the soloist the first lead.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    __slots__ = ("aliases", "leads", "word")
    __module__ = "trickcore.stages"
    _fields = ("word", "leads", "aliases")
    word: str
    leads: bool
    aliases: tuple[str, ...]

    def __init__(self, word: str, leads: bool = False, aliases: Aliases = ()) -> None:
        self._set(checked_word(word, "word"), flag(leads, "leads"), checked_aliases(aliases))

    def _first_seat(self) -> Role:
        return Seat.SOLOIST

    def _words(self, setting: Setting) -> tuple[tuple[str, int], ...]:
        return ((self.word, 0),)

    def _aliases(self) -> dict[str, tuple[str, ...]]:
        return {self.word: self.aliases}
