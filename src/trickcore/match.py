"""A series of deals."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from trickcore._arguments import pickled_parts, seed_key, whole
from trickcore._attributes import attributes_of, set_attributes
from trickcore._messages import Message
from trickcore.errors import InvalidRecord, TrickcoreError
from trickcore.game import Game
from trickcore.rules import Result, Rules

MAX_LENGTH = 1000
_PARTS = 840  # of a payoff, since a stake or a mean score is shared among at most eight seats
_FIELDS = ("_sheet", "_wins", "_deals", "_seed")


class Match:
    """Deals in a row, with the deal passing on each time. A thrown-in deal does not count.

    :param wins: the match ends when a seat has won this many deals; those with the most wins win it.
    :param deals: or it ends after this many deals; those with the highest sum of payoffs win it.
    :param seed: fixes every deal. Without one, each comes from the operating system's randomness.
    :param dealer: of the first deal.

    Give one of ``wins`` and ``deals``, from 1 to 1,000. The totals include :attr:`game` once it is over.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        wins: int | None = None,
        deals: int | None = None,
        seed: int | None = None,
        dealer: int | None = None,
    ) -> None:
        if "_sheet" in vars(self):
            raise TypeError("this Match is already set up; make a new one")
        if (wins is None) == (deals is None):
            raise TrickcoreError("a Match needs exactly one of wins and deals")
        self._wins = None if wins is None else whole(wins, "wins", 1, MAX_LENGTH)
        self._deals = None if deals is None else whole(deals, "deals", 1, MAX_LENGTH)
        self._seed = None if seed is None else seed_key(seed)
        self._sheet = [_Entry(_Tally(), Game(rules, self._seed_of(0), dealer=dealer))]

    if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

        def __getattr__(self, name):
            if name in _FIELDS:
                raise TypeError("this Match was made without its constructor")
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    @property
    def _game(self) -> Game:
        return self._sheet[-1].game

    def _seed_of(self, number: int) -> int | None:
        if self._seed is None:
            return None
        return int.from_bytes(hashlib.sha256(f"{self._seed} {number}".encode()).digest()[:8], "little")

    @property
    def rules(self) -> Rules:
        """The rules of every deal."""
        return self._game.rules

    @property
    def game(self) -> Game:
        """The current deal: make its moves on this object."""
        return self._game

    @property
    def games(self) -> tuple[Game, ...]:
        """Copies of the earlier deals, then :attr:`game` itself."""
        return (*(entry.game.copy() for entry in self._sheet[:-1]), self._game)

    @property
    def wins(self) -> tuple[int, ...]:
        """By seat, the deals won."""
        return self._so_far().wins or (0,) * self.rules.players

    @property
    def payoffs(self) -> tuple[float, ...]:
        """By seat, the sum of the payoffs."""
        return tuple(parts / _PARTS for parts in self._so_far().parts) or (0.0,) * self.rules.players

    @property
    def is_over(self) -> bool:
        """Whether the match has been decided."""
        return self._so_far().deals == self._deals or self._wins in self.wins

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending; none until the match is over, or if every seat ties."""
        scores = self.wins if self._wins else self.payoffs
        best = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return best if self.is_over and len(best) < len(scores) else ()

    def next_game(self) -> Game:
        """Starts the next deal, once the current one is over, and returns it."""
        self._move_on(Game(self.rules, self._seed_of(len(self._sheet)), dealer=self._next_dealer()))
        return self._game

    def _next_dealer(self) -> int:
        return (self._game.dealer + 1) % self.rules.players

    def _move_on(self, game: Game) -> None:
        if not self._game.is_over:
            raise TrickcoreError(Message("refusal.deal_not_over"))
        if self.is_over:
            raise TrickcoreError(Message("refusal.match_over"))
        if game.rules != self.rules or game.dealer != self._next_dealer():
            raise TrickcoreError(f"the next deal must have the same rules, and dealer {self._next_dealer()}")
        # A copy, so that an undo through an old reference cannot rewrite the score; and one assignment, so
        # that Ctrl-C cannot split it.
        self._sheet[-1:] = self._sheet[-1]._replace(game=self._game.copy()), _Entry(self._so_far(), game)

    def _so_far(self) -> _Tally:
        before, game = self._sheet[-1]
        result = game.result
        return (
            before.plus(result) if result and any(map(game.captured, range(self.rules.players))) else before
        )

    def _settings(self) -> dict[str, int | None]:
        return {"wins": self._wins, "deals": self._deals, "seed": self._seed}

    def _resume(self, settings: dict[str, Any], games: Iterable[Game]) -> None:
        if not (copies := list(map(Game.copy, games))):
            raise InvalidRecord("a match must hold at least one deal")
        first, *later = copies
        Match.__init__(self, first.rules, **settings)
        self._sheet = [_Entry(_Tally(), first)]
        for game in later:
            self._move_on(game)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return (self._settings(), self._sheet) == (other._settings(), other._sheet)

    def __repr__(self) -> str:
        length = f"first to {self._wins} wins" if self._wins else f"{self._deals} deals"
        return f"<Match: {self.rules.name}, {length}, wins {self.wins}>"

    def __getstate__(self) -> tuple[Any, ...]:
        public = {name: value for name, value in attributes_of(self).items() if name not in _FIELDS}
        return self._settings(), self.games, public

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        settings, games, attributes = pickled_parts(state, 3)
        self._resume(settings, games)
        set_attributes(self, attributes)


class _Tally(NamedTuple):
    """The score of some finished deals. Payoffs are summed as whole parts, so that ties are exact."""

    deals: int = 0
    wins: tuple[int, ...] = ()
    parts: tuple[int, ...] = ()

    def plus(self, result: Result) -> _Tally:
        nothing = (0,) * len(result.payoffs)
        wins = (count + (seat in result.winners) for seat, count in enumerate(self.wins or nothing))
        parts = zip(self.parts or nothing, result.payoffs, strict=True)
        return _Tally(self.deals + 1, tuple(wins), tuple(old + round(new * _PARTS) for old, new in parts))


class _Entry(NamedTuple):
    before: _Tally
    game: Game
