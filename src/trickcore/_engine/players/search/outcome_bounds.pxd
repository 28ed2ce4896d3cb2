from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.rules.outcome cimport Outcome
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum Hope:
    # It orders moves that are rated alike, from the surest loss to the surest win.
    LOST_ON_THE_SCORE
    LOST_IN_EVERY_LINE
    ALIVE
    WON_ON_THE_SCORE


cdef struct OutcomeBounds:
    # The least and the most, of each part of an outcome, among the real endings found for a move. Then
    # widen_bounds() makes the chance take in every result that has not been proved impossible.
    Outcome least
    Outcome most
    Hope hope
    bint ends_deal


cdef inline OutcomeBounds no_bounds() noexcept nogil:
    return OutcomeBounds(Outcome(2, 1e9, 1e9), Outcome(-1, -1e9, -1e9), ALIVE, False)


cdef inline void allow_chance(OutcomeBounds* bounds, double chance) noexcept nogil:
    bounds.least.chance = min(bounds.least.chance, chance)
    bounds.most.chance = max(bounds.most.chance, chance)


cdef inline void allow_payoff(OutcomeBounds* bounds, double payoff) noexcept nogil:
    bounds.least.payoff = min(bounds.least.payoff, payoff)
    bounds.most.payoff = max(bounds.most.payoff, payoff)


cdef inline void note_ending(OutcomeBounds* bounds, Outcome ending) noexcept nogil:
    allow_chance(bounds, ending.chance)
    allow_payoff(bounds, ending.payoff)
    bounds.least.points = min(bounds.least.points, ending.points)
    bounds.most.points = max(bounds.most.points, ending.points)


# The worst result that the score allows, and the best. It takes a deal, or the seat's own view.
cdef void result_limits(const RuleSpec* spec, const State* state, int seat, double* limits) noexcept nogil
# Takes the view of the seat to move, with its assumptions or NULL, and returns the work done. The move must
# have had one ending noted.
cdef int widen_bounds(
    const RuleSpec* spec, const State* view, const Assumptions* assumed, int move, OutcomeBounds* bounds
) noexcept nogil
