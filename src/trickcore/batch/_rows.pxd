cimport cython

from trickcore._plumbing.array_pool cimport ArrayPool
from trickcore.batch._frame cimport Frame
from trickcore.batch._stepping cimport Seating
from trickcore.rules._rule_set cimport RuleSet


cdef enum:
    MAX_ROWS = 1 << 22


@cython.final
cdef class Rows:
    cdef RuleSet rules
    cdef object numpy
    cdef Py_ssize_t size
    cdef int threads
    cdef dict opponents  # by seat
    cdef list built_in  # what the seating borrows
    cdef list policies  # each Policy among them, with an array that flags its seats
    cdef Seating seating
    cdef ArrayPool storage_pool, observation_pool, mask_pool, turn_pool
    cdef ArrayPool reward_pool, done_pool, ending_pool  # made at the first step
    cdef Frame frame
    cdef bint has_quick_steps
    cdef bint is_busy
    cdef bint is_half_stepped

    # To set them up, fill the rows of the first frame, and pass it to start().
    cdef Frame first_frame(self)
    cdef Rows start(self, Frame frame)

    cdef Frame current(self)
    # Returns the new frame, and which rows were skipped. With `skips_illegal` an illegal action leaves its
    # row as it is. `abandon` flags rows to be dealt again after the move, if that does not end their games.
    cdef tuple step(self, object actions, object where, bint skips_illegal=*, object abandon=*)

    cdef int seat_opponents(self, dict opponents) except -1
    cdef Frame new_frame(self)
    cdef int add_storage(self, Frame frame) except -1
    cdef Frame next_frame(self)
    cdef int answer_policies(self, Frame frame) except -1
    cdef int make_moves(self, Frame frame, object actions, object abandon) except -1


cdef dict read_opponents(RuleSet rules, object opponents)
