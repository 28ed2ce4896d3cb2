from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct Outcome:
    double chance  # of winning, with a draw as a half
    double points


cdef enum Hope:
    # It orders moves that are rated alike, from the surest loss to the surest win.
    LOST_ON_THE_SCORE
    LOST_IN_EVERY_LINE
    NO_WAY_FOUND
    ALIVE
    WON_ON_THE_SCORE


cdef struct Prospects:
    # The least and the most, in chance and in points, among the real endings found for a move.
    Outcome least
    Outcome most
    Hope hope


cdef inline Prospects no_prospects() noexcept nogil:
    return Prospects(Outcome(2, 1e9), Outcome(-1, -1e9), NO_WAY_FOUND)


cdef inline void note_ending(Prospects* prospects, Outcome ending) noexcept nogil:
    prospects.least.chance = min(prospects.least.chance, ending.chance)
    prospects.least.points = min(prospects.least.points, ending.points)
    prospects.most.chance = max(prospects.most.chance, ending.chance)
    prospects.most.points = max(prospects.most.points, ending.points)


# Takes the view of the seat to move, and returns the work done.
cdef int widen_prospects(
    const RuleSpec* spec, const State* view, int move, Prospects* prospects
) noexcept nogil
