cimport cython


@cython.final
cdef class ArrayPool:
    cdef object numpy, shape, dtype
    cdef Py_ssize_t byte_count, most_blocks
    cdef list blocks  # the one that was lent last comes first

    cdef object new_array(self)


cdef void* data_of(object array, int flags) except NULL
