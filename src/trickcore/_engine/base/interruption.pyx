"""The one place where the engine takes the GIL."""

from cpython.exc cimport PyErr_CheckSignals


cdef int check_for_interruption(const Watch* watch) except -1 nogil:
    with gil:
        PyErr_CheckSignals()
        if watch.is_called_off != NULL and watch.is_called_off[0]:
            raise InterruptedError
    return 0
