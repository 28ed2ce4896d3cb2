from typing import Any

from trickcore.game import Game
from trickcore.rules import Move

def solve_one(game: Game, is_for_payoff: bool, is_for_each_move: bool, limit: int) -> Any: ...
def solve_all(
    games: list[Game], is_for_payoff: bool, limit: int, threads: int
) -> list[tuple[float, Move]]: ...
