from libc.stdint cimport int16_t

from trickcore._engine.rules.spec cimport MAX_PLAYERS, Program, RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct Tally:
    int winners  # a mask of seats: none in a draw or a thrown-in deal
    int totals[MAX_PLAYERS]  # by seat, its side's points
    int scores[MAX_PLAYERS]  # only with a formula
    double payoffs[MAX_PLAYERS]


# Takes a finished deal, or a view of one.
cdef void tally_deal(const RuleSpec* spec, const State* state, Tally* tally) noexcept nogil
# From a tally's winners, or its scores.
cdef void find_payoffs(const RuleSpec* spec, Tally* tally) noexcept nogil
# One part of the score's formula, for a deal that was not thrown in.
cdef void values_of_node(const RuleSpec* spec, const State* state, int node, int* by_seat) noexcept nogil
# A mask of the seats for which a condition is not 0. It takes a deal or a view, at any point.
cdef int seats_meeting(const RuleSpec* spec, const State* state, Program condition) noexcept nogil
# Likewise, of those for which it could be in the rest of card play. It may have too many.
cdef int seats_that_may_meet(const RuleSpec* spec, const State* state, Program condition) noexcept nogil
# A deal that is unfinished, or was thrown in, leaves the carry as it was.
cdef void find_next_carry(const RuleSpec* spec, const State* state, int16_t* carry) noexcept nogil
