cimport cython
from libc.stdint cimport uint8_t


@cython.final
@cython.no_gc
cdef class _Block:
    cdef object memory
    cdef object array  # never handed out, since a caller could change its shape
    cdef uint8_t* data
    cdef Py_ssize_t byte_count
    cdef Py_ssize_t idle_count  # the references to the memory when no caller has any


@cython.final
@cython.no_gc
cdef class ArrayPool:
    cdef object numpy, shape, dtype
    cdef Py_ssize_t byte_count, most_blocks
    cdef list blocks  # the one that was lent last comes first
    cdef uint8_t* latest  # the memory of the last array made

    cdef _Block new_block(self)
    cdef object new_array(self)


cdef void* data_of(object array, int flags) except NULL
