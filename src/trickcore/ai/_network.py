"""A user's own networks, for Expert to search with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, final

from trickcore._plumbing.optional import require_numpy
from trickcore.ai._failure import FAILURES, failure_in_rows, fewest_failing_rows, name_of
from trickcore.errors import PlayerFailed, TrickcoreError, wrong_type
from trickcore.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_LARGEST = 1e9


@final
@dataclass(frozen=True, repr=False)
class Network:
    """Two functions of your own, which ``Expert(model=network)`` uses in place of a model's. It needs NumPy.

    Expert calls each with the rows of many sampled deals at once, and never with the real one. The number of
    rows varies, and a function may keep or change the arrays. If it raises, or gives an array of the wrong
    shape or a NaN, Expert raises :class:`~trickcore.PlayerFailed`, which names the row.
    """

    policy: Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
    """It gets rows like those of :attr:`Batch.observations <trickcore.Batch.observations>` and
    :attr:`~trickcore.Batch.masks`. It returns a chance for each action, as ``(rows, len(rules.moves))``.
    Those of illegal actions are ignored, and the others need not add up to 1."""
    value: Callable[[NDArray[np.uint8]], ArrayLike]
    """It gets rows like those of :attr:`Batch.states <trickcore.Batch.states>`, each from before the first
    card of a trick. It returns the payoff that it expects for each seat, as ``(rows, players)``."""

    def __post_init__(self) -> None:
        for name, wanted in (("policy", "observations and masks to chances"), ("value", "states to payoffs")):
            if not callable(getattr(self, name)):
                raise wrong_type(name, f"a callable from {wanted}", getattr(self, name))

    def __reduce__(self) -> tuple[object, ...]:
        return Network, (self.policy, self.value)

    def __repr__(self) -> str:
        return f"Network({name_of(self.policy)}, {name_of(self.value)})"


Network.__module__ = "trickcore.ai"


def answers_of(
    network: Network, name: str, arrays: Sequence[Any], width: int, searched: View
) -> NDArray[np.float32]:
    """What the function of that name gives, once it has been checked. It gets copies of the arrays."""
    numpy, function = require_numpy("Network"), getattr(network, name)
    rows = numpy.arange(len(arrays[0]))

    def ask(some: Any) -> Any:
        return function(*(array[some] for array in arrays))

    def blame(some: Any, error: BaseException) -> PlayerFailed:
        return failure_in_rows(f"the network's {name}", function, searched, error, some, "for Expert ")

    try:
        given = ask(rows)
    except FAILURES as error:
        raise blame(fewest_failing_rows(rows, ask, error), error) from error
    try:
        answers = numpy.asarray(given).astype(numpy.float64, casting="same_kind")
        if answers.shape != (len(rows), width):
            raise TrickcoreError(f"its answer must have the shape {(len(rows), width)}, not {answers.shape}")
    except Exception as error:
        raise blame(rows, error) from error
    least = 0 if name == "policy" else -_LARGEST
    is_sound = (least <= answers) & (answers <= _LARGEST)
    if name == "policy":
        is_sound |= ~arrays[1] & ~numpy.isnan(answers)
    if not is_sound.all():
        row, column = numpy.argwhere(~is_sound)[0]
        what = f"the chance of action {column}" if name == "policy" else f"the payoff of seat {column}"
        number = "NaN" if numpy.isnan(answers[row, column]) else answers[row, column]
        raise blame(
            rows[row : row + 1], TrickcoreError(f"{what} is {number}, not from {least:g} to {_LARGEST:g}")
        )
    sound: NDArray[np.float32] = numpy.ascontiguousarray(answers.clip(least, _LARGEST), numpy.float32)
    return sound
