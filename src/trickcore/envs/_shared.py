"""What the three environments have in common."""

from __future__ import annotations

from numbers import Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from trickcore._arguments import one_of, whole
from trickcore.errors import TrickcoreError, shown, wrong_type
from trickcore.game import Game
from trickcore.rules import Move, Rules
from trickcore.view import View, observation_layout


def observation_box(rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, np.array(observation_layout(rules).highs, np.uint8), dtype=np.uint8)


def mask_of(view: View) -> NDArray[np.int8]:
    mask = np.zeros(len(view.rules.moves), np.int8)
    mask[[view.rules.action(move) for move in view.legal_moves()]] = 1
    return mask


def move_of(rules: Rules, action: Any) -> Move:
    return rules.moves[whole(action, "action", 0, len(rules.moves) - 1)]


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def new_game(rules: Rules, generator: np.random.Generator) -> Game:
    return Game(rules, draw_seed(generator), dealer=int(generator.integers(rules.players)))


def read_penalty(illegal: str, penalty: float) -> float | None:
    """What an illegal action costs, or None if it raises."""
    one_of(illegal, "illegal", ("penalty", "raise"))
    if isinstance(penalty, bool) or not isinstance(penalty, Real):
        raise wrong_type("penalty", "a number", penalty)
    if not 0 <= penalty <= 1e30:
        raise TrickcoreError(f"penalty must be a cost of 0 or more, not {shown(penalty)}")
    return float(penalty) if illegal == "penalty" else None
