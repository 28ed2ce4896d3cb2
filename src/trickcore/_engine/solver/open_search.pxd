from trickcore._engine.rules.state cimport State
from trickcore._engine.solver.position cimport Solver


# As bound_total(), for a position that fits_open_deal().
cdef int search_open_deal(Solver* solver, const State* state, int target) noexcept nogil
