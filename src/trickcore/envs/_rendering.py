"""What the environments render."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from trickcore._plumbing.arguments import one_of
from trickcore.envs._picture import as_picture
from trickcore.rules import Move
from trickcore.rules._move_names import move_name
from trickcore.view import View, _facts

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 1}


def read_render_mode(mode: str | None) -> str | None:
    return None if mode is None else one_of(mode, "render_mode", tuple(RENDER_MODES))


def as_text(view: View) -> str:
    rules, seats = view.rules, range(view.rules.players)

    def name(move: Move | None) -> str:
        return "-" if move is None else move_name(move, rules.deck).text()

    def listed(moves: Iterable[Move | None]) -> str:
        return ", ".join(map(name, moves)) or "-"

    def spaced(numbers: Iterable[object]) -> str:
        return " ".join(map(str, numbers))

    trump = rules.deck.name(view.trump) if view.trump else "-"
    lines = [
        f"{rules.name}: {view.phase.value}, seat {view.seat}'s view",
        f"trump: {trump}   stock: {view.stock_size}   points: {spaced(_facts.points_by_seat(view))}",
    ]
    if _facts.has_bid_choice(rules):
        lines.append(f"bids: {listed(map(_facts.last_bids(view).get, seats))}")
    if view.called:
        lines.append(f"soloist: {view.soloist}   called: {name(view.called)}")
    if view.scores and rules._definition.program:
        lines.append(f"scores: {spaced(view.scores)}")
    lines += [f"dummy {seat}: {listed(view.known(seat))}" for seat in view._dummies if seat != view.seat]
    return "\n".join([*lines, f"table: {listed(view.table)}", f"hand: {listed(view.hand)}"]) + "\n"


def render(view: View, mode: str | None) -> Any:
    if mode == "human":
        print(as_text(view))
        return None
    return as_picture(view) if mode == "rgb_array" else as_text(view)
