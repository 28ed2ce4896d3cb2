cimport cython
from libc.stdint cimport int16_t

from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.rules.deal cimport Dealing
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet


# A position is too large for Python's quick allocator, and a search makes and drops many.
@cython.freelist(32)
@cython.no_gc
cdef class Position:
    cdef RuleSet rule_set  # None until the position is set up
    cdef State state
    # The rest is here because the free list serves only subclasses of the same size. A Game uses the first,
    # and a View the others.
    cdef Moves offered  # what legal_moves() has given since the last change, so play() need not ask again
    cdef int viewer  # NOBODY for a spectator
    cdef Assumptions* assumed  # or NULL
    cdef Sampler* sampler  # made when first needed


cdef int refuse_blank_position(Position position) except -1


cdef inline const RuleSpec* spec_of(Position position) except NULL:
    if position.rule_set is None:
        refuse_blank_position(position)
    return &position.rule_set.spec


cdef int read_seat(const RuleSpec* spec, object seat, str name) except -1
# The result points into `amounts`, which needs room for every seat.
cdef Dealing read_dealing(RuleSet rules, object dealer, object carry, int16_t* amounts) except *
cdef object result_of(const RuleSpec* spec, const State* state)
cdef tuple scores_of(const RuleSpec* spec, const State* state)
cdef object refuse_move(RuleSet rules, const State* state, int move)
cdef object refuse_action(RuleSet rules, const State* state, object action)
cdef int read_legal_move(RuleSet rules, const State* state, object move) except -1
cdef str describe(Position position)
cdef tuple history_of(RuleSet rules, const State* state)
