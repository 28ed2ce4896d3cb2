cimport cython

from trickcore.batch._rows cimport Rows


@cython.final
cdef class Batch:
    cdef Rows rows  # None until the batch is set up


cdef Rows rows_of(Batch batch)
cdef Batch batch_of(Rows rows)
