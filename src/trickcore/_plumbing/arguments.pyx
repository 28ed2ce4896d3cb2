"""Checks on the plain arguments that the public classes share."""

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stdint cimport uint64_t

from trickcore._engine.base.rng cimport scramble

from itertools import islice
from os import urandom

from trickcore.errors import InvalidRecord, TrickcoreError, shown, wrong_type


cdef object as_int(object value, str name):
    if type(value) is int:
        return value
    if isinstance(value, bool) or not PyIndex_Check(value):
        raise wrong_type(name, "an int", value)
    return PyNumber_Index(value)


cpdef long long whole(
    object value, str name, long long low, long long high, object error=None
) except? -1:
    """An integer from low to high, inclusive."""
    cdef int overflow = 0
    value = as_int(value, name)
    cdef long long number = PyLong_AsLongLongAndOverflow(value, &overflow)
    if overflow or number < low or number > high:
        raise (error or TrickcoreError)(f"{name} must be from {low} to {high}, not {shown(value)}")
    return number


cpdef uint64_t seed_key(object seed) except? 0:
    """Any int folded into 64 bits, or the system's randomness for None. Seeded deals depend on it."""
    cdef int overflow = 0
    cdef uint64_t key = 0
    cdef unsigned char byte
    if seed is None:
        return int.from_bytes(urandom(8), "little")
    seed = as_int(seed, "seed")
    cdef long long small = PyLong_AsLongLongAndOverflow(seed, &overflow)
    if not overflow and small >= 0:
        return small
    if seed > 0 and seed.bit_length() == 64:
        return seed
    for byte in <bytes>seed.to_bytes(seed.bit_length() // 8 + 1, "little", signed=True):
        key = scramble(key + byte + 1)
    return key


cpdef int refuse_blank(object instance) except -1:
    raise TypeError(f"this {type(instance).__name__} was made without its constructor")


cpdef int refuse_second_init(object instance) except -1:
    raise TypeError(f"this {type(instance).__name__} is already set up; make a new one")


cpdef tuple pickled_parts(object state, Py_ssize_t size):
    if type(state) is not tuple or len(state) != size:
        raise InvalidRecord(f"this pickle is damaged: {size} parts were expected, not {shown(state)}")
    return state


cpdef dict pickled_dict(object part):
    if not isinstance(part, dict):
        raise InvalidRecord(f"this pickle is damaged: a dict was expected, not {shown(part)}")
    return dict(part)


def one_of(value, str name, tuple choices, error=TrickcoreError):
    wanted = " or ".join(map(repr, choices))
    if not isinstance(value, str):
        raise wrong_type(name, wanted, value)
    if value not in choices:
        raise error(f"{name} must be {wanted}, not {shown(value)}")
    return choices[choices.index(value)]


def flag(value, str name):
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def listed_up_to(items, Py_ssize_t most, str name not None, str kind not None):
    """With one more, if there are too many."""
    if isinstance(items, str) or not hasattr(items, "__iter__"):
        raise wrong_type(name, f"an iterable of {kind}", items)
    return list(islice(items, most + 1))
