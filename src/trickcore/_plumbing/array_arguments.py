"""Checks on arguments that are arrays, or anything that NumPy reads as one."""

from typing import Any

from trickcore.errors import TrickcoreError


def _as_array(numpy: Any, value: object, name: str, size: int | None) -> Any:
    try:
        return numpy.asarray(value)
    except ValueError:
        raise TrickcoreError(f"{name} must have shape ({size or 'n'},), and these are ragged") from None


def _check_shape(array: Any, name: str, size: int | None) -> None:
    if array.ndim != 1 or (size and len(array) != size):
        raise TrickcoreError(f"{name} must have shape ({size or 'n'},), not {array.shape}")


def integers(numpy: Any, value: object, name: str, size: int | None) -> Any:
    """One for each of `size` rows, or any number of them. They keep their dtype, and may not be a copy."""
    array = _as_array(numpy, value, name, size)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be integers of at most 64 bits, not {array.dtype}")
    _check_shape(array, name, size)
    return array


def flags(numpy: Any, value: object, name: str, size: int) -> Any:
    """A copy, with a bool for each row. Integers are refused, since they could be meant as row numbers."""
    array = _as_array(numpy, value, name, size)
    if array.dtype.kind != "b":
        raise TypeError(f"{name} must have a bool for each row, not {array.dtype}")
    _check_shape(array, name, size)
    return array.copy()
