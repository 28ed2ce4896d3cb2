from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.solver.position cimport Solver


# A solver with no limit, or NULL if memory runs out. A table that cannot grow has 2**size_bits entries.
cdef Solver* new_solver(const RuleSpec* spec, int size_bits) noexcept nogil
# Makes a blank or a used solver as good as new, but keeps its largest block of memory. False if that runs
# out. Transpositions need Solver.whole, and must be forgotten before another deal.
cdef bint reset_solver(
    Solver* solver, const RuleSpec* spec, int size_bits, bint has_transpositions
) noexcept nogil
cdef void free_solver(Solver* solver) noexcept nogil
# Side 0's final total, times Solver.sign: at least the answer if that reaches the target, and otherwise at
# most the answer.
cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil
cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil
# A guess for exact_total(), whose first passes are wasted on a far one.
cdef int likely_total(Solver* solver, const State* state) noexcept nogil
