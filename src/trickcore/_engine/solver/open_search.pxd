from trickcore._engine.rules.state cimport State
from trickcore._engine.solver.position cimport Solver


# As bound_total(), for a position that fits_open_deal().
cdef int search_open_deal(Solver* solver, const State* state, int target) noexcept nogil
# Side 0's total if every seat plays its likeliest card, in such a position with no card to draw.
cdef int estimate_open_deal(Solver* solver, const State* state) noexcept nogil
