from trickcore._engine.base.interruption cimport Watch


# One part of some work. `worker` is below the number of threads, and no two parts with the same one overlap.
ctypedef int (*Work)(void* context, Py_ssize_t part, int worker, Watch* watch) except -1 nogil


cpdef int read_threads(object threads) except -1
# Does every part, with the GIL released, on up to that many threads. If one raises an error, the rest are
# called off, and it is raised once they have stopped. Work that may not be interrupted gets a watch of NULL.
cdef int share_out(Work work, void* context, Py_ssize_t parts, int threads, bint may_interrupt) except -1
