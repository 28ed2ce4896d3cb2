cimport cython

from trickcore._engine.rules.state cimport RuleSpec, State
from trickcore.rules.core cimport Rules


# Without a vtable or a header for the collector, a Game stays under 512 bytes.
@cython.no_gc
cdef class Position:
    cdef Rules rule_set  # None until the position is set up
    cdef State state


cdef int refuse_blank_position(Position position) except -1


cdef inline const RuleSpec* spec_of(Position position) except NULL:
    if position.rule_set is None:
        refuse_blank_position(position)
    return &position.rule_set.spec


cdef int read_seat(const RuleSpec* spec, object seat, str name) except -1
cdef int read_dealer(const RuleSpec* spec, object dealer) except -1
cdef object result_of(const RuleSpec* spec, const State* state)
cdef object refuse_move(Rules rules, const State* state, int move)
cdef str describe(Position position)
