"""What the formulas and the count come to: conditions, points, scores, who won, and what that pays."""

from libc.stdint cimport INT32_MAX, INT32_MIN, int16_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport lowest_bit
from trickcore._engine.rules.formula cimport common_value, run_formula, seats_in_group
from trickcore._engine.rules.formula_limits cimport formula_limits
from trickcore._engine.rules.score cimport best_seats, share_of_stake, side_totals, winners_on_points
from trickcore._engine.rules.spec cimport (
    CARRY, FORMULA, LOWEST_WINS, MAX_PLAYERS, OVER, Program, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, is_thrown_in


cdef void tally_deal(const RuleSpec* spec, const State* state, Tally* tally) noexcept nogil:
    if is_thrown_in(spec, state):
        memset(tally, 0, sizeof(Tally))
        return
    side_totals(spec, state, tally.totals)
    if uses(spec, FORMULA):
        run_formula(spec, state, spec.tables.score, tally.scores)
        tally.winners = best_seats(spec, state, tally.scores)
    else:
        tally.winners = winners_on_points(spec, state, tally.totals)
    find_payoffs(spec, tally)


cdef void find_payoffs(const RuleSpec* spec, Tally* tally) noexcept nogil:
    cdef int sign = -1 if uses(spec, LOWEST_WINS) else 1
    cdef int whole = 0
    cdef int seat
    if not uses(spec, FORMULA):
        for seat in range(spec.players):
            tally.payoffs[seat] = share_of_stake(spec, tally.winners, seat)
        return
    for seat in range(spec.players):
        whole += tally.scores[seat]
    for seat in range(spec.players):
        tally.payoffs[seat] = <double>(sign * (spec.players * tally.scores[seat] - whole)) / spec.players


cdef void values_of_node(const RuleSpec* spec, const State* state, int node, int* by_seat) noexcept nogil:
    run_formula(spec, state, Program(0, node + 1, False), by_seat)


cdef int seats_meeting(const RuleSpec* spec, const State* state, Program condition) noexcept nogil:
    cdef int values[MAX_PLAYERS]
    cdef int seats = 0
    cdef int seat
    if condition.is_common:
        return (1 << spec.players) - 1 if common_value(spec, state, condition) else 0
    run_formula(spec, state, condition, values)
    for seat in range(spec.players):
        seats |= (values[seat] != 0) << seat
    return seats


cdef int seats_that_may_meet(const RuleSpec* spec, const State* state, Program condition) noexcept nogil:
    cdef int[MAX_PLAYERS] fewest, most
    cdef int seats = 0
    cdef int seat
    for seat in range(spec.players):
        fewest[seat], most[seat] = INT32_MIN, INT32_MAX
    formula_limits(spec, state, condition, fewest, most)
    for seat in range(spec.players):
        seats |= (fewest[seat] != 0 or most[seat] != 0) << seat
    return seats


cdef void find_next_carry(const RuleSpec* spec, const State* state, int16_t* carry) noexcept nogil:
    cdef int values[MAX_PLAYERS]
    cdef int seat
    memcpy(carry, state.carry, sizeof(state.carry))
    if not uses(spec, CARRY) or state.phase != OVER or is_thrown_in(spec, state):
        return
    run_formula(spec, state, spec.tables.next_carry, values)
    for seat in range(spec.players):
        carry[seat] = values[lowest_bit(seats_in_group(spec, state, spec.tables.carry_group, seat))]
