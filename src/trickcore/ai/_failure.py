"""Says which player failed, and where."""

from trickcore.errors import PlayerFailed
from trickcore.game import Game
from trickcore.records import dumps
from trickcore.view import View

# A player that calls sys.exit() has failed too, and must not end the program in silence.
FAILURES = (Exception, SystemExit)


def name_of(player: object) -> str:
    return getattr(player, "__name__", None) or repr(player)


def failure(
    title: str, player: object, position: Game | View, cause: BaseException, rows: str = ""
) -> PlayerFailed:
    """`title` is such as "the first player", and `rows` such as "in row 7, "."""
    place = f"{rows}in seat {position.turn} after {len(position.history)} moves"
    message = f"{title}, {name_of(player)}, failed {place}: {type(cause).__name__}: {cause}"
    return PlayerFailed(message, name_of(player), dumps(position))
