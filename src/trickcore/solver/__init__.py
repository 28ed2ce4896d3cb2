"""Best play with every card open."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from trickcore._plumbing.arguments import listed_up_to, one_of, whole
from trickcore.errors import TrickcoreError
from trickcore.game import Game
from trickcore.rules import Move
from trickcore.solver._driver import solve_all, solve_one

__all__ = ["Solution", "solve", "solve_many", "solve_moves"]

_Goal: TypeAlias = Literal["points", "payoff"]

_DEFAULT_NODES = 30_000_000
_MAX_GAMES = 2**20


class Solution(NamedTuple):
    """What :func:`solve` found."""

    points: Any
    """The final total of the side to move, as an ``int``. With ``goal="payoff"`` it is the payoff of the
    seat to move, as a ``float``."""
    move: Move
    """A move that reaches it."""


def solve(game: Game, max_nodes: int | None = None, *, goal: _Goal = "points") -> Solution:
    """Solves a deal of two sides exactly, with all cards open.

    It uses at most 64 MiB, releases the GIL, and stops on Ctrl-C. It refuses three or more sides, and a stage
    other than a last exchange.

    :param max_nodes: how many positions it may search. ``None`` means 30 million, which is several seconds.
    :param goal: with ``"points"``, each side plays for the most of ``result.points``, whatever the score
        makes of them; rules with ``lowest_wins`` are refused. With ``"payoff"``, the side to move plays for
        its mover's ``result.payoffs``, and the other side against that.
    :raises SearchLimit: if the nodes are not enough, as for a whole Tarocchi deal.
    """
    return Solution(*solve_one(game, _is_for_payoff(goal), False, _node_limit(max_nodes)))


def solve_moves(game: Game, max_nodes: int | None = None, *, goal: _Goal = "points") -> dict[Move, Any]:
    """For every legal move, what :func:`solve` would promise the side to move if it had to make that move.

    The moves come in the order of ``game.legal_moves()``.

    :param max_nodes: how many positions it may search for all the moves together, as in :func:`solve`.
    :param goal: as in :func:`solve`.
    :raises SearchLimit: if the nodes are not enough.
    """
    values: dict[Move, Any] = solve_one(game, _is_for_payoff(goal), True, _node_limit(max_nodes))
    return values


def solve_many(
    games: Iterable[Game], max_nodes: int | None = None, *, goal: _Goal = "points", threads: int = 1
) -> list[Solution]:
    """Solves each game as :func:`solve` does, in memory that it uses again and again.

    Games with the same hands and trumps, such as one deal with each leader, also share what is learnt. Their
    moves may then be other best moves than :func:`solve` finds.

    :param games: up to 1,048,576, of any rules.
    :param max_nodes: how many positions it may search for each game.
    :param goal: as in :func:`solve`.
    :param threads: from 1 to 256, each with up to 64 MiB. No result depends on them.
    :raises SearchLimit: naming the first game for which the nodes are not enough.
    """
    is_for_payoff, limit = _is_for_payoff(goal), _node_limit(max_nodes)
    listed = listed_up_to(games, _MAX_GAMES, "games", "Games")
    if len(listed) > _MAX_GAMES:
        raise TrickcoreError(f"solve_many takes at most {_MAX_GAMES:,} games")
    return [Solution(*found) for found in solve_all(listed, is_for_payoff, limit, threads)]


def _is_for_payoff(goal: str) -> bool:
    return one_of(goal, "goal", ("points", "payoff")) == "payoff"


def _node_limit(max_nodes: int | None) -> int:
    return _DEFAULT_NODES if max_nodes is None else whole(max_nodes, "max_nodes", 1, 2**62)
