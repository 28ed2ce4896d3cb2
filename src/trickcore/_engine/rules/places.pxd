# What a seat knows, in one form: for each hidden place its size, the cards known to be in it, and the cards
# ruled out of it. Stages and card play add to that, and the sampler reads nothing else.

from trickcore._engine.base.bits cimport Bits, either
from trickcore._engine.rules.limits cimport MAX_PLAYERS


cdef enum:
    # Places are numbered by seat, and then these.
    THE_STOCK = MAX_PLAYERS
    THE_DISCARDS
    MAX_PLACES


cdef struct Place:
    int size
    Bits known
    Bits lacking


cdef struct Knowledge:
    Bits pool  # the cards whose place the viewer does not know
    Place places[MAX_PLACES]


cdef inline void rule_out(Place* place, Bits cards) noexcept nogil:
    place.lacking = either(place.lacking, cards)


cdef inline int next_filling(int* filled, const int* room) noexcept nogil:
    """Steps like an odometer through the ways to put cards in places of the sizes in `room`, and returns the
    change in their total. With room for (2, 2), the filling after (2, 0) is (0, 1), which has one less."""
    cdef int change = 1
    cdef int i = 0
    while filled[i] == room[i]:
        change -= filled[i]
        filled[i] = 0
        i += 1
    filled[i] += 1
    return change
