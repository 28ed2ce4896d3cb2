"""The methods of `trickcore engine`. Their arguments are JSON from outside, which the library checks."""

import inspect
import itertools
from collections.abc import Callable, Sequence
from typing import Any

from trickcore import ai
from trickcore._messages import Message
from trickcore._plumbing.arguments import flag, one_of, whole
from trickcore.cli._rpc import NO_SUCH_TABLE, TOO_MANY_TABLES, Refusal, refusal_of, whole_where_possible
from trickcore.drawing import svg
from trickcore.errors import InvalidRecord, InvalidRules, TrickcoreError, checked_language, shown, wrong_type
from trickcore.game import Game
from trickcore.games._options import options_of
from trickcore.games._preset import PRESETS, preset_named
from trickcore.match import Match, MatchView
from trickcore.records import from_dict, glossary, loads, to_dict
from trickcore.rules import Rules
from trickcore.view import View
from trickcore.view._seat_names import SeatNames

MAX_TABLES = 10_000

Json = dict[str, Any]
Names = list[str | None] | None
# As in Game.play. It cannot be None, which is a spectator.
_NOT_GIVEN: Any = ...


def _rules(game: object, options: object) -> Rules:
    if isinstance(game, dict):
        if options:
            raise InvalidRules("options go with a game's name, not with a record of rules")
        return from_dict(game, Rules)
    if not isinstance(game, str) or not (name := preset_named(game[:100])):
        raise InvalidRules(f"game must be {', '.join(PRESETS)} or a record of rules, not {shown(game)}")
    if not isinstance(options := options or {}, dict):
        raise wrong_type("options", "an object", options)
    for option in options.keys() - options_of(PRESETS[name]).keys():
        raise InvalidRules(f"{name} has no option {shown(option)}")
    return PRESETS[name](**whole_where_possible(options))


def _seed(seed: Any) -> Any:
    """It may come as a string, since JavaScript would round a 64-bit number."""
    is_digits = isinstance(seed, str) and len(seed) <= 40 and seed.isascii() and seed.isdigit()
    return int(seed) if is_digits else seed


def _word_of(move: object) -> str:
    """A bid of 3 may come as a number."""
    if type(move) is not int:
        raise wrong_type("move", "the name of a card or a word", move)
    return str(move)


class Tables:
    """Each table is a Game or a Match, under a number that is never used again."""

    def __init__(self, models: Sequence[ai.Model] = ()) -> None:
        self._models = models
        self._open: dict[int, Game | Match] = {}
        self._numbers = itertools.count(1)

    def methods(self) -> dict[str, Callable[..., object]]:
        names = (name for name in vars(Tables) if not name.startswith("_") and name != "methods")
        return {name: getattr(self, name) for name in names}

    def _held(self, table: int) -> Game | Match:
        if type(table) is not int or table not in self._open:
            raise Refusal(NO_SUCH_TABLE, f"there is no table {shown(table)}")
        return self._open[table]

    def _game(self, table: int) -> Game:
        held = self._held(table)
        return held.game if isinstance(held, Match) else held

    def _game_to_change(self, table: int) -> Game:
        if isinstance(held := self._held(table), Match) and held.resigned is not None:
            raise TrickcoreError(Message("refusal.match_over"))
        return self._game(table)

    def _match(self, table: int) -> Match:
        if not isinstance(held := self._held(table), Match):
            raise TrickcoreError(f"table {table} is a single deal, not a match")
        return held

    def _to_move(self, table: int) -> View | MatchView:
        return self._held(table).view(self._game_to_change(table).turn)

    def _model(self, table: int) -> ai.Model | None:
        return next((model for model in self._models if model.plays(self._game(table).rules)), None)

    def _check_room(self) -> None:
        if len(self._open) >= MAX_TABLES:
            raise Refusal(TOO_MANY_TABLES, f"the engine holds at most {MAX_TABLES:,} tables: close one")

    def _add(self, held: Game | Match) -> Json:
        self._open[table := next(self._numbers)] = held
        return self._status(table)

    def _status(self, table: int, seat: int | None = _NOT_GIVEN) -> Json:
        """The legal moves give a hand away, so a seat gets only its own."""
        held, game = self._open[table], self._game(table)
        is_over = held.is_over
        turn = None if is_over else game.turn
        moves = list(map(str, game.legal_moves())) if not is_over and seat in (_NOT_GIVEN, turn) else []
        return {
            "table": table,
            "turn": turn,
            "phase": game.phase.value,
            "is_over": is_over,
            "legal_moves": moves,
        }

    def games(self) -> list[Json]:
        return [
            {
                "name": name,
                "description": " ".join((inspect.getdoc(kind) or "").partition("\n\n")[0].split()),
                "options": {
                    key: {"default": option.default, "choices": option.choices or None, "help": option.help}
                    for key, option in options_of(kind).items()
                    if option.kind  # which JSON can hold
                },
            }
            for name, kind in PRESETS.items()
        ]

    def start(
        self,
        game: str | Json,
        options: Json | None = None,
        seed: int | str | None = None,
        dealer: int | None = None,
        wins: int | None = None,
        deals: int | None = None,
        target: int | None = None,
    ) -> Json:
        self._check_room()
        rules = _rules(game, options)
        if (wins, deals, target) == (None, None, None):
            return self._add(Game(rules, _seed(seed), dealer=dealer))
        return self._add(Match(rules, wins=wins, deals=deals, target=target, seed=_seed(seed), dealer=dealer))

    def load(self, record: Json | str) -> Json:
        self._check_room()
        held = loads(record) if isinstance(record, str) else from_dict(record)
        if not isinstance(held, (Game, Match)):
            raise InvalidRecord(f"kind: the record holds a {type(held).__name__}, not a Game or a Match")
        return self._add(held)

    def play(self, table: int, move: str | int, seat: int | None = _NOT_GIVEN, language: str = "en") -> Json:
        checked_language(language)
        try:
            self._game_to_change(table).play(move if isinstance(move, str) else _word_of(move), seat)
        except TrickcoreError as error:
            raise refusal_of(error, language) from None
        return self._status(table, seat)

    def undo(self, table: int) -> Json:
        move = self._game_to_change(table).undo()
        return {"move": str(move), **self._status(table)}

    def status(self, table: int) -> Json:
        self._held(table)
        return self._status(table)

    def view(
        self, table: int, seat: int | None, language: str = "en", names: Names = None, brief: bool = True
    ) -> Json:
        held, view = self._held(table), self._game(table).view(seat)
        answer = {"view": to_dict(view, brief=brief), "prompt": view.prompt(language, names), "match": None}
        if isinstance(held, Match):
            sheet = held.view(seat)
            answer["match"] = {**to_dict(sheet, brief=True), "message": sheet.message(names, language)}
        return answer

    def events(
        self, table: int, seat: int | None, since: int = 0, language: str = "en", names: Names = None
    ) -> list[Json]:
        view = self._game(table).view(seat)
        # Only the seat's own null is "you". Another seat's just has no name.
        given = SeatNames(names, language, view.rules.players).given or [None] * view.rules.players
        shown_as = [name if other == seat else name or "" for other, name in enumerate(given)]
        return [
            {**to_dict(event), "message": event.message(shown_as, language)}
            for event in view.events[whole(since, "since", 0, 2**31 - 1) :]
        ]

    def glossary(self, table: int, language: str = "en", this_deal: bool = False) -> Json:
        game = self._game(table)
        return glossary(game.view(None) if flag(this_deal, "this_deal") else game.rules, language)

    def svg(self, table: int, seat: int | None, language: str = "en", names: Names = None) -> str:
        return svg(self._game(table).view(seat), names=names, language=language)

    def choose(self, table: int, player: str = "expert", seed: int | str = 0, effort: float = 1.0) -> str:
        view, kind = (
            self._to_move(table),
            one_of(player, "player", ("random", "quick", "heuristic", "expert")),
        )
        if kind == "expert":
            return str(ai.Expert(_seed(seed), effort, self._model(table))(view))
        if kind == "heuristic":
            return str(ai.Heuristic()(view))
        return str((ai.Random if kind == "random" else ai.Quick)(_seed(seed))(view))

    def advise(self, table: int, seed: int | str = 0, effort: float = 1.0) -> list[Json]:
        return list(map(to_dict, ai.advise(self._to_move(table), _seed(seed), effort, self._model(table))))

    def review(self, table: int, seat: int, seed: int | str = 0, effort: float = 1.0) -> list[Json]:
        return list(map(to_dict, ai.review(self._game(table), seat, _seed(seed), effort, self._model(table))))

    def next_deal(self, table: int) -> Json:
        self._match(table).next_game()
        return self._status(table)

    def resign(self, table: int, seat: int) -> Json:
        self._match(table).resign(seat)
        return self._status(table)

    def save(self, table: int) -> Json:
        return to_dict(self._held(table))

    def close(self, table: int) -> None:
        self._held(table)
        del self._open[table]
