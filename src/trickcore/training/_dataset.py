"""The choices in some games, as arrays to learn from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from trickcore._plumbing.arguments import flag
from trickcore._plumbing.optional import require_numpy
from trickcore.batch import Batch
from trickcore.errors import TrickcoreError, wrong_type
from trickcore.game import Game
from trickcore.pbn import Board
from trickcore.pbn._names import count_calls
from trickcore.view import observation_layout

if TYPE_CHECKING:
    from numpy.typing import NDArray


def dataset(games: Iterable[Game | Board], *, states: bool = False) -> dict[str, NDArray[Any]]:
    """A row for each move that was a choice, in order. A forced move has none. It needs NumPy.

    - ``observations`` and ``masks`` are what the chooser saw, as in a :class:`Batch`.
    - ``actions`` is what it chose, as ``int64``.
    - ``payoffs`` is what the deal then paid it, as ``float32``. That is NaN in an unfinished game, such as a
      board that ended in a claim.

    :param games: or the boards of :func:`pbn.loads <trickcore.pbn.loads>`. Their rules may differ, if they
        have the same moves and observations. They are left as they are.
    :param states: also gives ``states``, as :attr:`Batch.states` has them, and ``values``, which is every
        seat's payoff. **Those hold the hidden cards,** so they are only for training a critic.
    :raises TrickcoreError: if there are no games, or their rules are too unlike.
    """
    numpy, with_states = require_numpy("dataset"), flag(states, "states")
    pieces = [_arrays_of(numpy, game, first, with_states) for game, first in _checked(games)]
    if not pieces:
        raise TrickcoreError("a dataset needs at least one game")
    return {name: numpy.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def _checked(games: Iterable[Game | Board]) -> Iterator[tuple[Game, int]]:
    """Each game, and the index of its first real move: a board's auction may have been made up."""
    if not isinstance(games, Iterable):
        raise wrong_type("games", "a list of games", games)
    rules = None
    for number, given in enumerate(games):
        game = given.game if isinstance(given, Board) else given
        if not isinstance(game, Game):
            raise wrong_type(f"game {number}", "a Game or a pbn.Board", given)
        rules = rules or game.rules
        if game.rules != rules and any(
            read(game.rules) != read(rules) for read in (observation_layout, lambda each: each.moves)
        ):
            raise TrickcoreError(f"game {number} has other moves or observations than game 0")
        yield game, count_calls(game) if isinstance(given, Board) and not given.has_auction else 0


def _arrays_of(numpy: Any, game: Game, first: int, with_states: bool) -> dict[str, Any]:
    earlier, positions, actions = Game.copy(game), [], []
    payoffs = earlier.result.payoffs if earlier.result else [numpy.nan] * earlier.rules.players
    for _ in earlier.history[first:]:
        move = Game.undo(earlier)
        if len(Game.legal_moves(earlier)) > 1:
            positions.append(Game.copy(earlier))
            actions.append(earlier.rules.action(move))
    batch, size = Batch.from_games(positions[::-1] or [earlier]), len(positions)
    values = numpy.tile(numpy.array(payoffs, numpy.float32), (size, 1))
    arrays = {
        "observations": batch.observations[:size].copy(),
        "masks": batch.masks[:size].copy(),
        "actions": numpy.array(actions[::-1], numpy.int64),
        "payoffs": values[numpy.arange(size), batch.turns[:size]],
    }
    return arrays | {"states": batch.states[:size].copy(), "values": values} if with_states else arrays
