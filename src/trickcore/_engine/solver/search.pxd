from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.solver.position cimport Solver


cdef Solver* new_solver(const RuleSpec* spec, int size_bits) noexcept nogil
cdef void free_solver(Solver* solver) noexcept nogil
# Side 0's final total: at least the answer if that reaches the target, and otherwise at most the answer.
cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil
cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil
# The legal moves, less any melds that can change neither the play nor the points.
cdef Moves moves_to_search(const RuleSpec* spec, const State* state) noexcept nogil
