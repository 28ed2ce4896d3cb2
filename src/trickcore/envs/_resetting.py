"""Reads what a vector environment's reset is given: which rows, their seeds, and games to start from."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickcore._plumbing.arguments import seed_key
from trickcore._plumbing.array_arguments import flags
from trickcore.batch import Batch
from trickcore.envs import _shared
from trickcore.errors import TrickcoreError, wrong_type
from trickcore.game import Game
from trickcore.rules import Rules
from trickcore.tournament import Player


def read_mask(mask: object, size: int) -> NDArray[np.bool_]:
    chosen: NDArray[np.bool_] = (
        np.ones(size, np.bool_) if mask is None else flags(np, mask, "reset_mask", size)
    )
    return chosen


def read_seeds(seeds: Any, size: int) -> list[int | None]:
    if len(seeds) != size:
        raise TrickcoreError(f"a list of seeds must have one for each of the {size} rows, not {len(seeds)}")
    for row, seed in enumerate(seeds):
        if seed is not None and (isinstance(seed, bool) or not isinstance(seed, (int, np.integer))):
            raise wrong_type(f"the seed for row {row}", "an int or None", seed)
    return [None if seed is None else seed_key(seed) for seed in seeds]


def read_games(rules: Rules, given: object, rows: list[int], size: int) -> dict[int, Game]:
    """By row. One game serves every row, and None in a list stands for a new deal."""
    games = given if isinstance(given, (list, tuple)) else [given] * size
    if len(games) != size:
        raise TrickcoreError(f"a list of games must have one for each of the {size} rows, not {len(games)}")
    return {
        row: _shared.read_game(rules, games[row], f"the game for row {row}")
        for row in rows
        if games[row] is not None
    }


def played_to_turn(games: dict[int, Game], seat: int, opponent: Player) -> dict[int, Game]:
    """The games once the opponent has made the moves that come before the seat's."""
    if not games:
        return games
    # Every row gets a game, so that an error names the environment's own row.
    stand_in = next(iter(games.values()))
    batch = Batch.from_games(games.get(row, stand_in) for row in range(max(games) + 1))
    is_chosen = np.isin(np.arange(len(batch)), list(games))
    while (waiting := is_chosen & (batch.turns != seat)).any():
        batch.step(batch._actions_of(opponent, waiting, "an opponent"), waiting)
        for row in batch.finished:
            raise _shared.ends_too_soon(seat, f"the game for row {row}")
    return {row: batch.game(row) for row in games}
