from trickcore._engine.base.bits cimport Bits
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


# These read only what the seat to move can see, whether they are given a deal or its view.
cdef int heuristic_move(const RuleSpec* spec, const State* state) noexcept nogil
cdef float bid_surplus(const RuleSpec* spec, const State* state) noexcept nogil
cdef int best_discard(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil
