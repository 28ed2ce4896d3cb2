"""Says which player failed, and where."""

from collections.abc import Callable
from typing import Any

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


def failure_in_rows(
    title: str, player: object, view: View, cause: BaseException, rows: Any, purpose: str = ""
) -> PlayerFailed:
    """For a function that gets an array of rows. `purpose` is such as "for Expert "."""
    others = f" or one of the {len(rows) - 1} rows that it got with it" if len(rows) > 1 else ""
    failed = failure(title, player, view, cause, f"in row {rows[0]}{others}, {purpose}")
    failed.row = int(rows[0])
    return failed


def fewest_failing_rows(rows: Any, ask: Callable[[Any], object], error: BaseException) -> Any:
    """Halves an array of rows for as long as one half gives the same error."""

    def fails_alike(some: Any) -> bool:
        try:
            ask(some)
        except FAILURES as again:
            return type(again) is type(error) and str(again) == str(error)
        return False

    while len(rows) > 1:
        middle = (len(rows) + 1) // 2
        if (half := next(filter(fails_alike, (rows[:middle], rows[middle:])), None)) is None:
            break
        rows = half
    return rows
