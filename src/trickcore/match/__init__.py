"""A series of deals."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from trickcore._messages import Message
from trickcore._plumbing.arguments import seed_key, whole
from trickcore._plumbing.attributes import default_state, set_state
from trickcore._plumbing.pydantic_hooks import RecordField
from trickcore.errors import InvalidRecord, TrickcoreError, wrong_type
from trickcore.game import Game
from trickcore.match._view import MatchView
from trickcore.rules import Result, Rules

__all__ = ["Match", "MatchView"]

MAX_LENGTH = 1000
MAX_TARGET = 10**9
_PARTS = 840  # of a payoff, since a stake or a mean score is shared among at most eight seats
_FIELDS = ("_sheet", "_wins", "_deals", "_seed", "_total_to_reach", "_rules_by_deal", "_conceded_by")


class Match(RecordField):
    """Deals in a row, with the deal and any carry passing on each time. A thrown-in deal does not count.

    :param rules: the game to play; or a list of rules for the same seats, to play one deal of each. With
        ``wins`` or a ``target``, the last of the list goes on until the match is decided.
    :param wins: the match ends when a seat has won this many deals; those with the most wins win it.
    :param deals: or it ends after this many deals; those with the highest sum of payoffs win it.
    :param seed: fixes every deal. Without one, each comes from the operating system's randomness.
    :param dealer: of the first deal.
    :param target: or it ends with the deal in which one of the :attr:`scores` gets to this, unless opponents
        tie for the best. That is the highest total, or the lowest where a low score is good.

    Unless there is a list, give one of ``wins``, ``deals`` and ``target``. A list, ``wins`` and ``deals`` may
    go up to 1,000. The totals include :attr:`game` once it is over. In :class:`Bridge`, unless there is a
    list of several rules, the vulnerability changes with each deal as it does on the boards.
    """

    def __init__(
        self,
        rules: Rules | Iterable[Rules],
        *,
        wins: int | None = None,
        deals: int | None = None,
        seed: int | None = None,
        dealer: int | None = None,
        target: int | None = None,
    ) -> None:
        if "_sheet" in vars(self):
            raise TypeError("this Match is already set up; make a new one")
        listed: tuple[Rules, ...] = ()
        if isinstance(rules, Iterable) and not isinstance(rules, (Rules, str, bytes)):
            rules, *_ = listed = _read_list(rules)
            if wins is None and target is None and deals is None:
                deals = len(listed)
            elif deals is not None and whole(deals, "deals", 1, MAX_LENGTH) != len(listed):
                raise TrickcoreError(
                    "a list of rules is one deal of each, so it takes no other number of deals"
                )
            if target is not None:
                _check_same_goal(listed)
        if sum(length is not None for length in (wins, deals, target)) != 1:
            raise TrickcoreError("a Match needs exactly one of wins and deals, or else a target")
        # One entry for each deal is kept unless a match would come to the same without it.
        is_needed = listed[1:] and any(other != listed[0]._after_deal(0) for other in listed)
        self._rules_by_deal = listed if is_needed else ()
        self._total_to_reach = None if target is None else whole(target, "target", 1, MAX_TARGET)
        self._wins = None if wins is None else whole(wins, "wins", 1, MAX_LENGTH)
        self._deals = None if deals is None else whole(deals, "deals", 1, MAX_LENGTH)
        self._seed = None if seed is None else seed_key(seed)
        self._conceded_by: int | None = None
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
        """The rules of the current deal."""
        return self._game.rules

    @property
    def game(self) -> Game:
        """The current deal: make its moves on this object. Once a seat has resigned, it is only a copy."""
        return self._game if self._conceded_by is None else self._game.copy()

    @property
    def games(self) -> tuple[Game, ...]:
        """Copies of the earlier deals, then :attr:`game` itself."""
        return (*(entry.game.copy() for entry in self._sheet[:-1]), self.game)

    @property
    def wins(self) -> tuple[int, ...]:
        """By seat, the deals won."""
        return self._so_far().wins or (0,) * self.rules.players

    @property
    def payoffs(self) -> tuple[float, ...]:
        """By seat, the sum of the payoffs."""
        return tuple(parts / _PARTS for parts in self._so_far().parts) or (0.0,) * self.rules.players

    @property
    def scores(self) -> tuple[float, ...]:
        """By seat, the sum of the deals' ``scores``."""
        totals = self._so_far().scores or (0,) * self.rules.players
        return tuple(parts / _PARTS if parts % _PARTS else parts // _PARTS for parts in totals)

    def _standing_by_seat(self) -> tuple[float, ...]:
        """By seat, what decides the match. Higher is better."""
        if not self._total_to_reach:
            return self.wins if self._wins else self.payoffs
        return tuple(-total for total in self.scores) if _is_low_score_good(self.rules) else self.scores

    def _best_sides(self, without: int | None = None) -> set[int]:
        standings = zip(self.rules._definition.lasting_sides, self._standing_by_seat(), strict=True)
        others = [(side, standing) for side, standing in standings if side != without]
        best = max(standing for _, standing in others)
        return {side for side, standing in others if standing == best}

    @property
    def is_over(self) -> bool:
        """Whether the match has been decided, or a seat has resigned."""
        if self._conceded_by is not None:
            return True
        if self._total_to_reach:
            return max(self.scores) >= self._total_to_reach and len(self._best_sides()) == 1
        return self._so_far().deals == self._deals or self._wins in self.wins

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending; none until the match is over, or if every seat ties."""
        if not self.is_over:
            return ()
        if self._total_to_reach or self._conceded_by is not None:
            sides = self.rules._definition.lasting_sides
            best_sides = self._best_sides(None if self._conceded_by is None else sides[self._conceded_by])
            return tuple(seat for seat, side in enumerate(sides) if side in best_sides)
        standings = self._standing_by_seat()
        best = tuple(seat for seat, standing in enumerate(standings) if standing == max(standings))
        return best if len(best) < len(standings) else ()

    @property
    def resigned(self) -> int | None:
        """The seat that resigned, or ``None``."""
        return self._conceded_by

    def resign(self, seat: int) -> None:
        """Ends the match, which that seat and any lasting partners lose. The best placed of the other sides
        win it, and an unfinished deal does not count."""
        seat = whole(seat, "seat", 0, self.rules.players - 1)
        if self.is_over:
            raise TrickcoreError(Message("refusal.match_over"))
        self._conceded_by = seat
        # A copy, so that a move through an old reference cannot change the result.
        self._sheet[-1] = self._sheet[-1]._replace(game=self._game.copy())

    def view(self, seat: int | None) -> MatchView:
        """What the seat knows: the score sheet, and its view of the deal. ``None`` is a spectator."""
        return MatchView(
            view=self._game.view(seat),
            sheet=tuple(entry.game.scores or () for entry in self._sheet if _counts(entry.game)),
            scores=self.scores,
            wins=self.wins,
            wins_needed=self._wins,
            deals=self._deals,
            target=self._total_to_reach,
            is_over=self.is_over,
            winners=self.winners,
            resigned=self._conceded_by,
        )

    def next_game(self, rules: Rules | None = None, dealer: int | None = None) -> Game:
        """Starts the next deal, once the current one is over, and returns it. The carry passes on.

        :param rules: for this deal, in place of the next of a list. They stay on once there is no next.
        :param dealer: by default, the seat after the last dealer.
        """
        self._check_deal_is_over()
        rules = self._next_rules() if rules is None else _checked_like(self.rules, rules, "rules")
        dealer = self._next_dealer() if dealer is None else dealer
        self._move_on(
            Game(rules, self._seed_of(len(self._sheet)), dealer=dealer, carry=self._carry_into(rules))
        )
        return self._game

    def _rules_after(self, entry: _Entry) -> Rules:
        """After a deal that was thrown in, those of a list are the same again."""
        listed, done = self._rules_by_deal, entry.before.deals + 1
        if not listed:
            return entry.game.rules._after_deal(entry.game.dealer)
        return listed[done] if done < len(listed) and _counts(entry.game) else entry.game.rules

    def _next_rules(self) -> Rules:
        return self._rules_after(self._sheet[-1])

    def _rules_chosen(self) -> list[Rules | None]:
        """By deal, its rules if they are not those that were due."""
        pairs = itertools.pairwise(self._sheet)
        return [None, *(None if (rules := b.game.rules) == self._rules_after(a) else rules for a, b in pairs)]

    def _next_dealer(self) -> int:
        return (self._game.dealer + 1) % self.rules.players

    def _carry_into(self, rules: Rules) -> tuple[int, ...] | None:
        """Rules that have no carry drop it."""
        return self._game.next_carry if rules._definition.carry else None

    def _check_deal_is_over(self) -> None:
        if not self._game.is_over and self._conceded_by is None:
            raise TrickcoreError(Message("refusal.deal_not_over"))
        if self.is_over:
            raise TrickcoreError(Message("refusal.match_over"))

    def _move_on(self, game: Game) -> None:
        self._check_deal_is_over()
        _checked_like(self.rules, game.rules, "rules")
        if self._total_to_reach:
            _check_same_goal([self.rules, game.rules])
        if game.carry != (self._carry_into(game.rules) or (0,) * game.rules.players):
            raise TrickcoreError("the next deal must have the carry that the last one left")
        # A copy, so that an undo through an old reference cannot rewrite the score; and one assignment, so
        # that Ctrl-C cannot split it.
        self._sheet[-1:] = self._sheet[-1]._replace(game=self._game.copy()), _Entry(self._so_far(), game)

    def _so_far(self) -> _Tally:
        before, game = self._sheet[-1]
        return before.plus(game) if _counts(game) else before

    def _settings(self) -> dict[str, Any]:
        """What a record or a pickle keeps beside the deals."""
        added = {"target": self._total_to_reach, "rules": self._rules_by_deal}
        settings: dict[str, Any] = {"wins": self._wins, "deals": self._deals, "seed": self._seed}
        resigned = {} if self._conceded_by is None else {"resigned": self._conceded_by}
        return settings | {name: value for name, value in added.items() if value} | resigned

    def _resume(self, settings: dict[str, Any], games: Iterable[Game]) -> None:
        if not (copies := list(map(Game.copy, games))):
            raise InvalidRecord("a match must hold at least one deal")
        first, *later = copies
        arguments = {"rules": first.rules, **settings}
        resigned = arguments.pop("resigned", None)
        Match.__init__(self, **arguments)
        if first.rules != self.rules:
            raise InvalidRecord("a match's first deal must have the first rules of its list")
        self._sheet = [_Entry(_Tally(), first)]
        for game in later:
            self._move_on(game)
        if resigned is not None:
            self.resign(resigned)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return (self._settings(), self._sheet) == (other._settings(), other._sheet)

    def __repr__(self) -> str:
        note = "" if self._conceded_by is None else f", seat {self._conceded_by} resigned"
        if self._total_to_reach:
            return f"<Match: {self.rules.name}, to {self._total_to_reach}, scores {self.scores}{note}>"
        length = f"first to {self._wins} wins" if self._wins else f"{self._deals} deals"
        return f"<Match: {self.rules.name}, {length}, wins {self.wins}{note}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_match, (type(self), self._settings(), self.games), self.__getstate__()

    def __getstate__(self) -> Any:
        return default_state(self, without=_FIELDS)

    def __setstate__(self, state: Any) -> None:
        if type(state) is tuple and len(state) == 3:  # releases 1.0 and 1.1 pickled the deals here
            settings, games, state = state
            self._resume(settings, games)
        set_state(self, state)


def _restore_match(kind: type[Match], settings: dict[str, Any], games: Iterable[Game]) -> Match:
    match = Match.__new__(kind)
    Match._resume(match, settings, games)
    return match


def _counts(game: Game) -> bool:
    return game.is_over and not game._is_thrown_in


def _read_list(rules: Iterable[Rules]) -> tuple[Rules, ...]:
    if isinstance(rules, (Set, Mapping)):
        raise wrong_type("rules", "a Rules value, or a list of them in order", rules)
    listed = tuple(itertools.islice(rules, MAX_LENGTH + 1))
    if not 1 <= len(listed) <= MAX_LENGTH:
        raise TrickcoreError(f"a list of rules must have from 1 to {MAX_LENGTH} entries")
    for index, each in enumerate(listed):
        _checked_like(listed[0], each, f"rules[{index}]")
    return listed


def _checked_like(first: Rules, rules: Rules, name: str) -> Rules:
    if not isinstance(rules, Rules):
        raise wrong_type(name, "a Rules value, such as Briscola()", rules)
    if rules.players != first.players:
        raise TrickcoreError(f"{name} has {rules.players} players, but the match has {first.players}")
    return rules


def _is_low_score_good(rules: Rules) -> bool:
    """Without a formula the scores are payoffs, of which more is always better."""
    return rules._definition.lowest_wins and rules._definition.score is not None


def _check_same_goal(listed: Iterable[Rules]) -> None:
    if len(set(map(_is_low_score_good, listed))) > 1:
        raise TrickcoreError("a match to a target cannot mix rules with and without lowest_wins")


class _Tally(NamedTuple):
    """The score of some finished deals. Payoffs are summed as whole parts, so that ties are exact."""

    deals: int = 0
    wins: tuple[int, ...] = ()
    parts: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()  # in parts too

    def plus(self, game: Game) -> _Tally:
        result, nothing = cast(Result, game.result), (0,) * game.rules.players

        def added(totals: tuple[int, ...], more: Iterable[float]) -> tuple[int, ...]:
            return tuple(old + round(new * _PARTS) for old, new in zip(totals or nothing, more, strict=True))

        wins = tuple(count + (seat in result.winners) for seat, count in enumerate(self.wins or nothing))
        return _Tally(
            self.deals + 1, wins, added(self.parts, result.payoffs), added(self.scores, game.scores or ())
        )


class _Entry(NamedTuple):
    before: _Tally
    game: Game
