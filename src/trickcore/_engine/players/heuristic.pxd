from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


# It reads only what the seat to move can see, whether it is given a deal or its view.
cdef int heuristic_move(const RuleSpec* spec, const State* state) noexcept nogil
