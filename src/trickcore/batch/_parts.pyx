"""Splits a step's rows into parts, for threads to work on side by side."""

from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memmove

from trickcore._engine.base.interruption cimport Watch
from trickcore._plumbing.threads cimport share_out
from trickcore.batch._stepping cimport Ending, Step, show_rows, show_seam

cdef enum:
    PARTS_A_THREAD = 16  # so that one which starts late, or has slow rows, takes fewer
    FEWEST_QUICK_ROWS = 512  # in a part: fewer take less time than a thread does to start


cdef struct Sharing:
    Step* parts
    RowWork work
    const void* argument


cdef Py_ssize_t rows_in_a_part(Py_ssize_t rows, int threads, bint searches) noexcept:
    cdef Py_ssize_t even_share = (rows - 1) // (threads * PARTS_A_THREAD) + 1
    if threads == 1:
        return rows
    return even_share if searches else max(even_share, <Py_ssize_t>FEWEST_QUICK_ROWS)


cdef int do_part(void* context, Py_ssize_t number, int worker, Watch* watch) except -1 nogil:
    cdef const Sharing* sharing = <Sharing*>context
    cdef Step part = sharing.parts[number]  # a copy, so that threads share no line of the cache
    part.watch = watch
    sharing.work(&part, sharing.argument)
    sharing.parts[number] = part
    return 0


cdef Step part_of(const Step* step, Py_ssize_t first, Py_ssize_t rows) noexcept:
    """A row ends a game, or waits, at most once in a pass. So a part lists those from its own first row
    on."""
    cdef Step part = step[0]
    part.first, part.end = first, min(first + rows, step.size)
    part.ending_count = part.waiting_count = first
    return part


cdef void gather(Step* step, const Step* part) noexcept:
    cdef Py_ssize_t endings = part.ending_count - part.first
    cdef Py_ssize_t waiting = part.waiting_count - part.first
    if endings:
        memmove(step.endings + step.ending_count, step.endings + part.first, endings * sizeof(Ending))
    if waiting:
        memmove(step.waiting + step.waiting_count, step.waiting + part.first, waiting * sizeof(int64_t))
    step.ending_count, step.waiting_count = step.ending_count + endings, step.waiting_count + waiting


cdef int in_parts(Step* step, RowWork work, const void* argument) except -1:
    cdef Py_ssize_t rows = rows_in_a_part(step.size, step.threads, step.seating.searches)
    cdef Py_ssize_t count = (step.size - 1) // rows + 1
    cdef Py_ssize_t i
    if count == 1:
        with nogil:
            work(step, argument)
        step.uncopied = NULL
        return 0
    cdef Sharing sharing = Sharing(<Step*>malloc(count * sizeof(Step)), work, argument)
    if sharing.parts == NULL:
        raise MemoryError
    try:
        for i in range(count):
            sharing.parts[i] = part_of(step, i * rows, rows)
        share_out(do_part, &sharing, count, step.threads, step.watch != NULL)
        for i in range(count):
            gather(step, &sharing.parts[i])
    finally:
        free(sharing.parts)
    step.uncopied = NULL
    return 0


cdef int show_in_parts(Step* step, const int64_t* actions) except -1:
    cdef Py_ssize_t rows = rows_in_a_part(step.size, step.threads, step.seating.searches)
    cdef Py_ssize_t end = rows
    in_parts(step, show_rows, actions)
    while end < step.size:
        show_seam(step, end - rows, end)
        end += rows
    return 0
