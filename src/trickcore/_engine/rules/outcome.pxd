# How a deal ends for one seat, or is expected to.

from trickcore._engine.rules.score cimport chance_from, seats_on_side, share_of_stake
from trickcore._engine.rules.spec cimport FORMULA, RuleSpec, uses
from trickcore._engine.rules.state cimport State, side_of
from trickcore._engine.rules.tally cimport Tally, tally_deal


cdef struct Outcome:
    double chance  # of winning, with a draw as a half
    double points
    double payoff


cdef inline Outcome outcome_in(const Tally* tally, int seat) noexcept nogil:
    return Outcome(chance_from(tally.winners, seat), tally.totals[seat], tally.payoffs[seat])


cdef inline Outcome outcome_of(const RuleSpec* spec, const State* ending, int seat) noexcept nogil:
    cdef Tally tally
    tally_deal(spec, ending, &tally)
    return outcome_in(&tally, seat)


cdef inline void accumulate(Outcome* sums, Outcome outcome, double weight) noexcept nogil:
    sums.chance += weight * outcome.chance
    sums.points += weight * outcome.points
    sums.payoff += weight * outcome.payoff


cdef inline bint chance_sets_payoff(const RuleSpec* spec) noexcept nogil:
    return spec.sides == 2 and not uses(spec, FORMULA)


cdef inline double payoff_from(
    const RuleSpec* spec, const State* state, int seat, double chance
) noexcept nogil:
    """For such rules, once the sides are settled."""
    cdef int allies = seats_on_side(spec, state.contract.sides, side_of(state, seat))
    cdef int opponents = ((1 << spec.players) - 1) ^ allies
    return chance * share_of_stake(spec, allies, seat) + (1 - chance) * share_of_stake(spec, opponents, seat)
