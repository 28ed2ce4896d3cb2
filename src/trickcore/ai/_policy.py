"""A player that works on arrays, such as a network."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, final

from trickcore._plumbing.array_arguments import integers
from trickcore._plumbing.optional import require_numpy
from trickcore.ai._built_in import move_numbered, view_to_move
from trickcore.errors import wrong_type
from trickcore.match import MatchView
from trickcore.rules import Move
from trickcore.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@final
@dataclass(frozen=True, repr=False)
class Policy:
    """A player made from ``function(observations, masks) -> actions``. It needs NumPy.

    Called with a view, it is an ordinary player. :func:`~trickcore.arena`, :func:`~trickcore.league`,
    :class:`~trickcore.Batch` and the vector environments call the function once for many games.
    If it raises there, they call it again on fewer and fewer of the rows, to name the one at fault.
    """

    function: Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
    """It gets some rows like those of :attr:`Batch.observations <trickcore.Batch.observations>` and
    :attr:`~trickcore.Batch.masks`, and returns an integer action for each. Their number varies from call to
    call, and the function may keep or change the arrays."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise wrong_type("function", "a callable from observations and masks to actions", self.function)

    def __call__(self, view: View | MatchView) -> Move:
        view = view_to_move(view)
        actions = self.function(view.observation()[None], view.mask()[None])
        return move_numbered(view, int(integers(require_numpy("Policy"), actions, "actions", 1)[0]))

    def __reduce__(self) -> tuple[object, ...]:
        return Policy, (self.function,)

    def __repr__(self) -> str:
        return f"Policy({getattr(self.function, '__name__', type(self.function).__name__)})"


Policy.__module__ = "trickcore.ai"
