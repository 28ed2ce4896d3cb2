# The outcome of a sampled deal, once it can be solved.

from trickcore._engine.base.bits cimport lowest_bit
from trickcore._engine.rules.outcome cimport Outcome
from trickcore._engine.rules.score cimport (
    chance_from, seats_on_side, share_of_stake, side_totals, total_at_stake, winners_on_points
)
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.state cimport State, side_of
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport exact_total


cdef inline Outcome solved_outcome(Solver* solver, const State* state, int seat) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    cdef int totals[MAX_PLAYERS]
    cdef int other
    side_totals(spec, state, totals)
    cdef int first_side = lowest_bit(seats_on_side(spec, state.contract.sides, 0))
    cdef int second_side = lowest_bit(seats_on_side(spec, state.contract.sides, 1))
    cdef int whole = total_at_stake(spec, state)
    cdef int guess = (whole + totals[first_side] - totals[second_side]) // 2
    cdef int total = exact_total(solver, state, guess)
    for other in range(spec.players):
        totals[other] = whole - total if side_of(state, other) else total
    cdef int winners = winners_on_points(spec, state, totals)
    return Outcome(chance_from(winners, seat), totals[seat], share_of_stake(spec, winners, seat))
