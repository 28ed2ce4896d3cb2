from libc.stdint cimport int16_t

from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.tally cimport Tally


cdef enum:
    CARRY_STEPS = 12
    CARRY_DEALS = 12  # how far ahead a carry is followed


cdef enum Length:
    # What ends a match.
    TO_A_SCORE
    TO_SOME_WINS
    FOR_SOME_DEALS


cdef struct Walk:
    # In a deal, by Heuristic's play: how far a total moves on average, and its deviation from that; and the
    # deviation of its lead over an opponent's.
    double drift
    double spread
    double spread_of_lead
    double carry_worth[CARRY_DEALS + 1][CARRY_STEPS + 1]  # to a seat's total, by the deals that are left


cdef struct Standing:
    # A match, before the deal that is being played.
    Length length
    int goal  # the score or the wins; or the deals that are left, with this one
    double totals[MAX_PLAYERS]  # by seat: its score, its wins or its payoffs
    int sides[MAX_PLAYERS]  # that last the match
    Walk walk


# It reads only the length and the sides.
cdef Walk survey_walk(const RuleSpec* spec, const Standing* standing) noexcept nogil
# The viewer's chance of winning the match, once the deal has ended so.
cdef double match_chance(
    const RuleSpec* spec, const Standing* standing, int viewer, const Tally* tally, const int16_t* carry
) noexcept nogil
