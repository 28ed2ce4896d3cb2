# The outcome of a sampled deal, once it can be solved.

from trickcore._engine.players.prospects cimport Outcome
from trickcore._engine.rules.score cimport chance_for, side_totals, whole_total
from trickcore._engine.rules.state cimport MAX_PLAYERS, RuleSpec, State, side_of
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport exact_total


cdef inline Outcome solved_outcome(Solver* solver, const State* state, int seat) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    cdef int totals[MAX_PLAYERS]
    cdef int other
    side_totals(spec, state, totals)
    cdef int first_side = state.soloist if spec.bidding else 0
    cdef int second_side = first_side == 0
    cdef int guess = (whole_total(spec) + totals[first_side] - totals[second_side]) // 2
    cdef int total = exact_total(solver, state, guess)
    for other in range(spec.players):
        totals[other] = whole_total(spec) - total if side_of(spec, state, other) else total
    return Outcome(chance_for(spec, state, totals, seat), totals[seat])
