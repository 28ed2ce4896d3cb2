from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.prospects cimport Prospects


# The whole_payoff() of the prospects' seat, if its side plays for that and the other against it: at least the
# answer if that reaches the target, and otherwise at most the answer.
cdef int bound_payoff(Solver* solver, Prospects* prospects, const State* state, int target) noexcept nogil
cdef int exact_payoff(Solver* solver, Prospects* prospects, const State* state, int guess) noexcept nogil
# The real payoff that an answer of those stands for.
cdef double payoff_of_answer(const RuleSpec* spec, const State* state, int seat, int answer) noexcept nogil
