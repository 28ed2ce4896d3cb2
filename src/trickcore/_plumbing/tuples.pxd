# Tuples of the members of a bitset. A loop over a game asks for one at every move and drops it at the next,
# so one that nobody holds any more is filled again, as zip() does with its own.

from cpython.ref cimport PyObject, Py_INCREF
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport (
    Bits, bit_of, count, highest_bit, is_empty, lowest_bit, pop_first, popcount
)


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
    #define items_of(tuple) (&PyTuple_GET_ITEM(tuple, 0))
    """
    void Py_SET_SIZE(object tuple, Py_ssize_t size)
    PyObject** items_of(PyObject* tuple)
    bint is_dropped(PyObject* spare)
    void forget_hash(PyObject* spare)


cdef enum:
    AT_ONCE = 4


cdef inline tuple members_of(tuple known, Bits chosen):
    cdef tuple made = PyTuple_New(count(chosen))
    cdef PyObject** slot = items_of(<PyObject*>made)
    while not is_empty(chosen):
        slot[0] = items_of(<PyObject*>known)[pop_first(&chosen)]
        Py_INCREF(<object>slot[0])
        slot += 1
    return made


cdef inline tuple new_spare(tuple known, int size):
    """It has room for AT_ONCE more, which fill_slots() may write over."""
    cdef tuple spare = PyTuple_New(size + AT_ONCE)
    memcpy(items_of(<PyObject*>spare), items_of(<PyObject*>known), size * sizeof(PyObject*))
    Py_SET_SIZE(spare, size)
    return spare


cdef inline void fill_slots(PyObject** slot, PyObject** known, uint64_t word) noexcept:
    """How many there are is a coin toss, so this writes whole groups, padded with the last member."""
    cdef uint64_t last = bit_of(highest_bit(word | 1))
    cdef int i
    while word:
        for i in range(AT_ONCE):
            slot[i] = known[lowest_bit(word | last)]
            word &= word - 1
        slot += AT_ONCE


cdef inline tuple spares_for(tuple known):
    """Two of each size, since a loop still holds its last tuple while it asks for the next.

    Each member is given, for good, a reference for every spare that it could be in. So it outlives them all,
    and to fill one again need not count references, which would take as long as the rest."""
    cdef int spare_count = 2 * len(known) + 2
    for member in known:
        for _ in range(spare_count):
            Py_INCREF(member)
    return ((), ()) + tuple([new_spare(known, place // 2) for place in range(2, spare_count)])


cdef inline tuple members_in_spare(tuple known, tuple spares, Bits chosen, bint second_first):
    """Like members_of(), with the spares_for() those that are known. A caller that tries each of the two
    first by turns nearly always finds it free."""
    cdef PyObject** pair = items_of(<PyObject*>spares) + 2 * count(chosen)
    cdef PyObject* spare = pair[second_first]
    if not is_dropped(spare):
        spare = pair[not second_first]
        if not is_dropped(spare):
            return members_of(known, chosen)
    forget_hash(spare)
    fill_slots(items_of(spare), items_of(<PyObject*>known), chosen.low)
    if chosen.high:
        fill_slots(items_of(spare) + popcount(chosen.low), items_of(<PyObject*>known) + 64, chosen.high)
    return <tuple>spare
