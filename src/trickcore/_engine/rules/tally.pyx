"""How a deal ended: the points, the scores, who won, and what that pays."""

from libc.string cimport memset

from trickcore._engine.rules.formula cimport run_formula
from trickcore._engine.rules.score cimport best_seats, share_of_stake, side_totals, winners_on_points
from trickcore._engine.rules.spec cimport FORMULA, MAX_PLAYERS, RuleSpec, uses
from trickcore._engine.rules.state cimport State, is_thrown_in, play_of


cdef void tally_deal(const RuleSpec* spec, const State* state, Tally* tally) noexcept nogil:
    cdef int sign = -1 if play_of(spec, state).lowest_wins else 1
    cdef int whole = 0
    cdef int seat
    if is_thrown_in(state):
        memset(tally, 0, sizeof(Tally))
        return
    side_totals(spec, state, tally.totals)
    if not uses(spec, FORMULA):
        tally.winners = winners_on_points(spec, state, tally.totals)
        for seat in range(spec.players):
            tally.payoffs[seat] = share_of_stake(spec, tally.winners, seat)
        return
    run_formula(spec, state, spec.tables.node_count - 1, tally.scores)
    tally.winners = best_seats(spec, state, tally.scores)
    for seat in range(spec.players):
        whole += tally.scores[seat]
    for seat in range(spec.players):
        tally.payoffs[seat] = <double>(sign * (spec.players * tally.scores[seat] - whole)) / spec.players


cdef int value_of_node(const RuleSpec* spec, const State* state, int node, int seat) noexcept nogil:
    cdef int values[MAX_PLAYERS]
    run_formula(spec, state, node, values)
    return values[seat]
