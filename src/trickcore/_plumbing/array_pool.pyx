"""NumPy arrays of one shape, made on memory that is used again once nothing refers to it.

The C library gives large blocks back to the system as soon as they are freed, and the page faults of the next
one then cost more than filling it. A search drops a Batch as soon as it has made the next, so a pool that
ends leaves its blocks to later pools.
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
    # Of those that ended pools leave, in all. The C library keeps small ones by itself.
    MOST_LEFT_BLOCKS = 64
    MOST_LEFT_BYTES = 1 << 26
    SMALLEST_LEFT_BLOCK = 1 << 12

cdef list left_blocks = []  # the newest last


cdef void* data_of(object array, int flags) except NULL:
    """The array's memory, which the caller keeps alive."""
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, flags)
    cdef void* data = buffer.buf
    PyBuffer_Release(&buffer)
    return data


@cython.final
@cython.no_gc
cdef class _Block:
    pass


cdef inline bint is_idle(_Block block) noexcept:
    return _Py_REFCNT(<PyObject*>block.memory) == block.idle_count


cdef _Block take_left_block(Py_ssize_t byte_count):
    """None unless one is idle, and large enough without much waste."""
    cdef _Block block
    cdef Py_ssize_t i
    for i in range(len(left_blocks) - 1, -1, -1):
        block = left_blocks[i]
        if byte_count <= block.byte_count <= 2 * byte_count and is_idle(block):
            del left_blocks[i]
            return block
    return None


cdef void leave_blocks(list blocks) noexcept:
    cdef Py_ssize_t byte_count = 0
    cdef Py_ssize_t i
    left_blocks.extend(blocks)
    for i in range(len(left_blocks) - 1, -1, -1):
        byte_count += (<_Block>left_blocks[i]).byte_count
        if byte_count > MOST_LEFT_BYTES or len(left_blocks) - i > MOST_LEFT_BLOCKS:
            del left_blocks[:i + 1]
            return


@cython.final
@cython.no_gc
cdef class ArrayPool:
    def __cinit__(self, numpy, tuple shape, dtype, Py_ssize_t slack=0):
        """`slack` is how many bytes past an array's end may be written."""
        self.numpy, self.shape, self.dtype, self.blocks = numpy, shape, numpy.dtype(dtype), []
        self.byte_count = prod(shape) * self.dtype.itemsize + slack + CACHE_LINE
        self.most_blocks = min(max(SPARE_BYTES // self.byte_count, <int>FEWEST_BLOCKS), <int>MOST_BLOCKS)

    def __dealloc__(self):
        if SMALLEST_LEFT_BLOCK <= self.byte_count <= MOST_LEFT_BYTES:
            leave_blocks(self.blocks)

    cdef _Block new_block(self):
        cdef _Block block = take_left_block(self.byte_count)
        if block is None:
            block = _Block()
            block.memory = self.numpy.empty(self.byte_count, self.numpy.uint8)
            block.byte_count = self.byte_count
        cdef size_t start = <size_t>data_of(block.memory, PyBUF_CONTIG)
        block.data = <uint8_t*>start + -start % CACHE_LINE
        block.array = self.numpy.ndarray(self.shape, self.dtype, block.memory, -start % CACHE_LINE)
        # Only once: in a free-threaded build, an old array that another thread made is not freed at once.
        block.idle_count = block.idle_count or _Py_REFCNT(<PyObject*>block.memory)
        return block

    cdef object new_array(self):
        """Its contents are left over. NumPy makes every view of it refer to the block's memory."""
        cdef _Block block
        cdef Py_ssize_t i
        for i in range(len(self.blocks)):
            block = self.blocks[i]
            if is_idle(block):
                del self.blocks[i]
                break
        else:
            block = self.new_block()
        array = block.array.view()
        self.blocks.insert(0, block)
        del self.blocks[self.most_blocks:]
        self.latest = block.data
        return array
