"""Best play with every card open."""

from typing import NamedTuple

from trickcore._plumbing.arguments import whole
from trickcore.game import Game
from trickcore.rules import Move
from trickcore.solver._driver import best_play, totals_by_move

__all__ = ["Solution", "solve", "solve_moves"]

_DEFAULT_NODES = 30_000_000


class Solution(NamedTuple):
    """What :func:`solve` found."""

    points: int
    """The final total of the side to move."""
    move: Move
    """A move that reaches it."""


def solve(game: Game, max_nodes: int | None = None) -> Solution:
    """Solves a deal exactly: all cards are open, and each of two sides plays for the most points.

    It uses at most 64 MiB, releases the GIL, and stops on Ctrl-C. It plays for ``result.points``, never for a
    score formula. It refuses a stage other than a last exchange, three or more sides, and ``lowest_wins``.

    :param max_nodes: how many positions it may search. ``None`` means 30 million, which is several seconds.
    :raises SearchLimit: if that is not enough, as for a whole Tarocchi deal.
    """
    return Solution(*best_play(game, _node_limit(max_nodes)))


def solve_moves(game: Game, max_nodes: int | None = None) -> dict[Move, int]:
    """For every legal move, the final total of the side to move if it makes that move and best play follows.

    The moves come in the order of ``game.legal_moves()``. It serves the same positions as :func:`solve`.

    :param max_nodes: how many positions it may search for all the moves together, as in :func:`solve`.
    :raises SearchLimit: if that is not enough.
    """
    return totals_by_move(game, _node_limit(max_nodes))


def _node_limit(max_nodes: int | None) -> int:
    return _DEFAULT_NODES if max_nodes is None else whole(max_nodes, "max_nodes", 1, 2**62)
