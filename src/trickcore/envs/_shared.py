"""What the environments have in common: their settings, a chosen game, and the reward for tricks."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from trickcore._plumbing.arguments import one_of, whole
from trickcore.errors import TrickcoreError, shown, wrong_type
from trickcore.game import Game
from trickcore.rules import Move, Rules

# Far more than a deal has, so that only a learner that keeps making illegal moves meets it.
MOST_STEPS = 1000


def move_of(rules: Rules, action: Any) -> Move:
    return rules.moves[whole(action, "action", 0, len(rules.moves) - 1)]


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def new_game(rules: Rules, generator: np.random.Generator, earlier: Game | None) -> Game:
    """The carry passes on from an earlier game, as in a Batch."""
    carry = None if earlier is None else earlier.next_carry or earlier.carry
    return Game(rules, draw_seed(generator), dealer=int(generator.integers(rules.players)), carry=carry)


def read_amount(value: float, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type(name, "a number", value)
    if not 0 <= value <= 1e30:
        raise TrickcoreError(f"{name} must be an amount of 0 or more, not {shown(value)}")
    return float(value)


def read_penalty(illegal: str, penalty: float) -> float | None:
    """What an illegal action costs, or None if it raises."""
    one_of(illegal, "illegal", ("penalty", "raise"))
    amount = read_amount(penalty, "penalty")
    return amount if illegal == "penalty" else None


def reward_of(before: Game, after: Game, seat: int, trick_reward: float) -> float:
    """The lead is read from the seat's views, so that a reward never gives a secret partner away."""
    payoff = result.payoffs[seat] if (result := after.result) else 0.0
    if not trick_reward:
        return payoff
    return payoff + trick_reward * (after.view(seat)._lead - before.view(seat)._lead)


def option(options: Mapping[str, Any] | None, name: str) -> Any:
    """Others are ignored, since wrappers and the libraries' own tests pass theirs down."""
    if options is not None and not isinstance(options, Mapping):
        raise wrong_type("options", "a dict", options)
    return (options or {}).get(name)


def read_game(rules: Rules, game: object, name: str = "the game") -> Game:
    """A copy of a game that an episode is to start from."""
    if not isinstance(game, Game):
        raise wrong_type(name, "a Game", game)
    if game.rules != rules:
        raise TrickcoreError(f"{name} has other rules than the environment: {shown(game.rules)}")
    if game.is_over:
        raise TrickcoreError(f"{name} is over, so no episode can start from it")
    return Game.copy(game)


def ends_too_soon(seat: int, name: str = "the game") -> TrickcoreError:
    return TrickcoreError(f"{name} ends before seat {seat} has a turn, so no episode can start from it")
