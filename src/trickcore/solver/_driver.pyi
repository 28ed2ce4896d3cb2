from trickcore.game import Game
from trickcore.rules import Move

def best_play(game: Game, limit: int) -> tuple[int, Move]: ...
