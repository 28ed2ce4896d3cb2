from libc.stdint cimport int64_t

from trickcore.batch._stepping cimport Step


# Does something for the rows from step.first to step.end. The argument is whatever in_parts() was given.
ctypedef int (*RowWork)(Step* step, const void* argument) except -1 nogil


cdef Py_ssize_t rows_in_a_part(Py_ssize_t rows, int threads, bint searches) noexcept
# Does it for all the rows, on the step's threads. The step is then as if one thread had done it.
cdef int in_parts(Step* step, RowWork work, const void* argument) except -1
# Likewise for show_rows().
cdef int show_in_parts(Step* step, const int64_t* actions) except -1
