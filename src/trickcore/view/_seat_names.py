"""What a text calls the seats: the caller's names for them, and "you" for the reader."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence, Set

from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore._messages import Message, capitalised, in_series
from trickcore.errors import TrickcoreError, checked_language, wrong_type

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # unprintable, but part of emoji and of Persian


def plain_text(text: str) -> str:
    """On one line, and without the control characters that a terminal would obey and XML cannot hold."""
    return "".join(c for c in " ".join(str.split(text)) if c.isprintable() or c in _JOINERS)


class SeatNames:
    """A name is only ever text. The reader is given apart from the names, and None is nobody."""

    def __init__(
        self,
        names: Iterable[str | None] | None,
        language: str,
        players: int | None = None,
        reader: int | None = None,
    ) -> None:
        self.language = checked_language(language)
        self.you = Message("seat.you").text(self.language)
        self.given = None if names is None else _read(names, players)
        self.reader = reader

    @classmethod
    def marking_reader(cls, names: Iterable[str | None] | None, language: str) -> SeatNames:
        """Where no view says who reads, it is the one seat whose name is None. Several are just unnamed."""
        seats = cls(names, language)
        if seats.given and seats.given.count(None) == 1:
            seats.reader = seats.given.index(None)
        return seats

    def __getitem__(self, seat: int) -> str:
        if seat == self.reader:
            return self.you
        if self.given is not None and not 0 <= seat < len(self.given):
            raise TrickcoreError(f"names has no entry for seat {seat}")
        return (self.given and self.given[seat]) or self.say("seat.number", seat=seat)

    def label(self, seat: int) -> str:
        """The name as it stands alone, or at the start of a sentence."""
        return capitalised(self.you) if seat == self.reader else self[seat]

    def say(self, key: str, /, **values: object) -> str:
        return Message(key, **values).text(self.language)

    def tell(self, key: str, seat: int, to: int | None = None, /, **values: object) -> str:
        """What one seat does, perhaps to another, in the person that suits the reader."""
        person = ".you" if seat == self.reader else ".to_you" if to is not None and to == self.reader else ""
        return self.say(key + person, name=self[seat], to=None if to is None else self[to], **values)

    def series(self, seats: Iterable[int]) -> str:
        """As in "you, Ann and Bob"."""
        listed = in_series([self[seat] for seat in sorted(seats, key=lambda seat: seat != self.reader)])
        return listed if isinstance(listed, str) else listed.text(self.language)

    def with_values(self, values: Iterable[object]) -> str:
        """As in "3 (you), 5 (Ann)"."""
        return ", ".join(f"{value} ({self[seat]})" for seat, value in enumerate(values))

    def winning(self, key: str, winners: Sequence[int]) -> str:
        """The catalogues have a text under that key for each kind of list of winners."""
        others = [seat for seat in winners if seat != self.reader]
        if self.reader in winners:
            kind = "you_with" if others else "you"
        else:
            kind = ("draw", "one", "several")[min(len(others), 2)]
        return self.say(f"{key}.{kind}", names=self.series(others) if others else "")


def _read(names: Iterable[str | None], players: int | None) -> list[str | None]:
    if isinstance(names, (str, bytes, Mapping, Set)) or not isinstance(names, Iterable):
        raise wrong_type("names", "a string for each seat", names)
    listed = list(itertools.islice(names, MAX_PLAYERS + 1))
    for name in listed:
        if name is not None and not isinstance(name, str):
            raise wrong_type("names", "a string for each seat", name)
    if players not in (None, len(listed)):
        raise TrickcoreError(f"names must have one entry for each of the {players} seats")
    return [None if name is None else plain_text(name) for name in listed]
