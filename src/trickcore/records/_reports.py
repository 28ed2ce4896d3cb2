"""Records of what is told about a game: advice, a review's choices, and a match's score sheet."""

import dataclasses
from collections.abc import Callable
from typing import Any, get_args

from trickcore._engine.rules.limits import MAX_MOVES
from trickcore._messages import ENGLISH, languages
from trickcore.advice._values import Advice, Choice, Figure, Motive
from trickcore.declaring._reading import Field
from trickcore.match import MAX_LENGTH, MAX_TARGET, MatchView
from trickcore.records._versions import MAX_DEALS
from trickcore.records._writing import plain
from trickcore.rules._values import move_written_as
from trickcore.view import View

_LARGEST = 2**31
_MOST_LANGUAGES = 100


def _fields_of(value: Any, *left_out: str) -> dict[str, Any]:
    names = (field.name for field in dataclasses.fields(value))
    return {name: plain(getattr(value, name)) for name in names if name not in left_out}


def write_advice(advice: Advice) -> dict[str, Any]:
    translations = {language: advice.message(language) for language in languages() if language != ENGLISH}
    return _fields_of(advice, "_translations") | {"translations": translations}


def write_choice(choice: Choice) -> dict[str, Any]:
    return _fields_of(choice, "advice") | {"advice": list(map(write_advice, choice.advice))}


def write_score_sheet(match: MatchView) -> dict[str, Any]:
    return _fields_of(match, "view")


def _move(field: Field) -> Any:
    with field.blamed():
        return move_written_as(field.text())


def _chance(field: Field) -> float:
    if (chance := field.number(1)) < 0:
        field.refuse("must be a number from 0 to 1")
    return chance


def read_advice(field: Field) -> Advice:
    translations, figures = field["translations"], {figure: figure for figure in get_args(Figure)}
    ranked_by: Figure = field["ranked_by"].one_of(figures) if "ranked_by" in field else "win_chance"
    has_match = ranked_by == "match_chance"
    return Advice(
        _move(field["move"]),
        _chance(field["win_chance"]),
        field["points"].number(_LARGEST),
        field["motive"].one_of({motive.value: motive for motive in Motive}),
        field["reason"].text(),
        field["payoff"].number(_LARGEST),
        field["error"].number(_LARGEST),
        match_chance=_chance(field["match_chance"]) if has_match else None,
        ranked_by=ranked_by,
        _translations={code: translations[code].text() for code in translations.names(_MOST_LANGUAGES)},
    )


def read_choice(field: Field) -> Choice:
    return Choice(
        field["index"].integer(0, MAX_MOVES),
        _move(field["played"]),
        _move(field["best"]),
        field["loss"].number(_LARGEST),
        field["error"].number(_LARGEST),
        field["is_mistake"].of_type(bool),
        tuple(map(read_advice, field["advice"].items(MAX_MOVES))),
    )


def read_score_sheet(field: Field, view: View) -> MatchView:
    players = view.rules.players

    def by_seat(row: Field, read: Callable[[Field], Any]) -> tuple[Any, ...]:
        if len(items := row.items(players)) != players:
            row.refuse(f"must have an entry for each of the {players} seats")
        return tuple(map(read, items))

    def score(item: Field) -> float:
        number = item.number(2**53)
        return int(number) if type(item.value) is int else number

    def optional(name: str, low: int, high: int) -> int | None:
        return field[name].integer(low, high) if field[name] else None

    return MatchView(
        view=view,
        sheet=tuple(by_seat(row, score) for row in field["sheet"].items(MAX_DEALS)),
        scores=by_seat(field["scores"], score),
        wins=by_seat(field["wins"], lambda item: item.integer(0, MAX_DEALS)),
        wins_needed=optional("wins_needed", 1, MAX_LENGTH),
        deals=optional("deals", 1, MAX_LENGTH),
        target=optional("target", 1, MAX_TARGET),
        is_over=field["is_over"].of_type(bool),
        winners=tuple(seat.integer(0, players - 1) for seat in field["winners"].items(players)),
        resigned=optional("resigned", 0, players - 1),
    )
