# A user's network, as the search calls it: with many positions at once.

from trickcore._engine.rules.state cimport State


# Writes a row of answers for each position. The view is the one being searched, for an error to name.
ctypedef int (*Ask)(
    void* owner, const State* view, State** positions, int count, float* answers
) except -1 nogil


cdef struct Advisor:
    void* owner
    Ask policy  # a chance for each action
    Ask value  # a payoff for each seat
