# Lets Ctrl-C into work that runs without the GIL. Long loops report their work to a Watch, which now and
# then runs Python's signal handlers. What one raises comes back as -1, and unwinds the whole call.

from libc.stdint cimport int64_t


cdef enum:
    # A unit is about 100 ns. Checking more often would mean waiting for the GIL more often.
    WORK_BETWEEN_CHECKS = 1 << 18


cdef struct Watch:
    int64_t work
    const bint* is_called_off  # or NULL. Only the main thread gets signals, so it sets this for its helpers.


cdef int check_for_interruption(const Watch* watch) except -1 nogil


cdef inline int report_work(Watch* watch, int64_t work) except -1 nogil:
    """A watch of NULL is for work that may not be interrupted."""
    if watch == NULL:
        return 0
    watch.work += work
    if watch.work >= WORK_BETWEEN_CHECKS:
        watch.work = 0
        check_for_interruption(watch)
    return 0
