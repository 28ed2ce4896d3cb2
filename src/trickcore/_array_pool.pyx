"""NumPy arrays of one shape, made on memory that is used again once nothing refers to it.

The C library gives large blocks back to the system as soon as they are freed, and the page faults of the next
one then cost more than filling it.
"""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBuffer_Release, PyObject_GetBuffer
from cpython.ref cimport PyObject, _Py_REFCNT
from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport CACHE_LINE

from math import prod

cdef enum:
    # Blocks that are kept: enough for a caller who holds the last few arrays, if that is little memory.
    FEWEST_BLOCKS = 3
    MOST_BLOCKS = 16
    SPARE_BYTES = 1 << 25


cdef void* data_of(object array, int flags) except NULL:
    """The array's memory, which the caller keeps alive."""
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, flags)
    cdef void* data = buffer.buf
    PyBuffer_Release(&buffer)
    return data


@cython.final
cdef class _Block:
    pass


@cython.final
cdef class ArrayPool:
    def __cinit__(self, numpy, tuple shape, dtype, Py_ssize_t slack=0):
        """`slack` is how many bytes past an array's end may be written."""
        self.numpy, self.shape, self.dtype, self.blocks = numpy, shape, numpy.dtype(dtype), []
        self.byte_count = prod(shape) * self.dtype.itemsize + slack + CACHE_LINE
        self.most_blocks = min(max(SPARE_BYTES // self.byte_count, <int>FEWEST_BLOCKS), <int>MOST_BLOCKS)

    cdef _Block new_block(self):
        cdef _Block block = _Block()
        block.memory = self.numpy.empty(self.byte_count, self.numpy.uint8)
        cdef size_t start = <size_t>data_of(block.memory, PyBUF_CONTIG)
        block.data = <uint8_t*>start + -start % CACHE_LINE
        block.array = self.numpy.ndarray(self.shape, self.dtype, block.memory, -start % CACHE_LINE)
        block.idle_count = _Py_REFCNT(<PyObject*>block.memory)
        return block

    cdef object new_array(self):
        """Its contents are left over. NumPy makes every view of it refer to the block's memory."""
        cdef _Block block
        cdef Py_ssize_t i
        for i in range(len(self.blocks)):
            block = self.blocks[i]
            if _Py_REFCNT(<PyObject*>block.memory) == block.idle_count:
                del self.blocks[i]
                break
        else:
            block = self.new_block()
        array = block.array.view()
        self.blocks.insert(0, block)
        del self.blocks[self.most_blocks:]
        self.latest = block.data
        return array
