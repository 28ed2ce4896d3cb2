# Tuples of the members of a bitset. A loop over a game asks for one at every move and drops it at the next,
# so one that nobody holds any more is filled again, as zip() does with its own.

from cpython.ref cimport PyObject, Py_INCREF, Py_XDECREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport Bits, count, lowest_bit


cdef extern from *:
    """
    /* Python 3.14 keeps a tuple's hash in it. A later one may keep more, so there none is filled again. */
    #if defined(Py_GIL_DISABLED) || PY_VERSION_HEX >= 0x030F0000
    #define is_dropped(spare) 0
    #else
    #define is_dropped(spare) (Py_REFCNT(spare) == 1)
    #endif
    #if PY_VERSION_HEX >= 0x030E0000
    #define forget_hash(spare) (((PyTupleObject*)(spare))->ob_hash = -1)
    #else
    #define forget_hash(spare)
    #endif
    """
    bint is_dropped(PyObject* spare)
    void forget_hash(PyObject* spare)


cdef inline PyObject** fill_slots(PyObject** slot, PyObject** known, uint64_t word) noexcept:
    while word:
        Py_XDECREF(slot[0])
        slot[0] = known[lowest_bit(word)]
        Py_INCREF(<object>slot[0])
        slot += 1
        word &= word - 1
    return slot


cdef inline tuple filled(tuple made, tuple known, Bits chosen):
    cdef PyObject** slot = fill_slots(PySequence_Fast_ITEMS(made), PySequence_Fast_ITEMS(known), chosen.low)
    if chosen.high:
        fill_slots(slot, PySequence_Fast_ITEMS(known) + 64, chosen.high)
    return made


cdef inline tuple members_of(tuple known, Bits chosen):
    return filled(PyTuple_New(count(chosen)), known, chosen)


cdef inline tuple spares_for(tuple known):
    """Two of each size, since a loop still holds its last tuple while it asks for the next."""
    return tuple([tuple(list(known[:place // 2])) for place in range(2 * len(known) + 2)])


cdef inline tuple members_in_spare(tuple known, tuple spares, Bits chosen):
    """Like members_of(). `known` keeps the members alive, so that dropping one runs no code."""
    cdef PyObject** spare = PySequence_Fast_ITEMS(spares) + 2 * count(chosen)
    spare += not is_dropped(spare[0])
    if not is_dropped(spare[0]):
        return members_of(known, chosen)
    forget_hash(spare[0])
    return filled(<tuple>spare[0], known, chosen)
