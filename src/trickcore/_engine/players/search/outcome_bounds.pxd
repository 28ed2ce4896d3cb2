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


cdef struct Prospects:
    # The least and the most, of each part of an outcome, among the real endings found for a move. Then
    # widen_prospects() makes the chance take in every result that has not been proved impossible.
    Outcome least
    Outcome most
    Hope hope
    bint ends_deal


cdef inline Prospects no_prospects() noexcept nogil:
    return Prospects(Outcome(2, 1e9, 1e9), Outcome(-1, -1e9, -1e9), ALIVE, False)


cdef inline void allow_chance(Prospects* prospects, double chance) noexcept nogil:
    prospects.least.chance = min(prospects.least.chance, chance)
    prospects.most.chance = max(prospects.most.chance, chance)


cdef inline void note_ending(Prospects* prospects, Outcome ending) noexcept nogil:
    allow_chance(prospects, ending.chance)
    prospects.least.points = min(prospects.least.points, ending.points)
    prospects.least.payoff = min(prospects.least.payoff, ending.payoff)
    prospects.most.points = max(prospects.most.points, ending.points)
    prospects.most.payoff = max(prospects.most.payoff, ending.payoff)


# The worst result that the score allows, and the best. It takes a deal, or the seat's own view.
cdef void result_limits(const RuleSpec* spec, const State* state, int seat, double* limits) noexcept nogil
# Takes the view of the seat to move, with its assumptions or NULL, and returns the work done. The move must
# have had one ending noted.
cdef int widen_prospects(
    const RuleSpec* spec, const State* view, const Assumptions* assumed, int move, Prospects* prospects
) noexcept nogil
