# Cards that a seat shows in order to say a word. It shows the first that it has, in the holding's order. So
# with the order 2, 3, 4, 5, a seat that shows the 2 and the 4 lacks the 3, and may have the 5.
# Its *spares* are cards that count although they have left the hand. They make up what the hand is short of.

from trickcore._engine.base.bits cimport Bits, add, both, count, either, has, minus, nothing, overlap
from trickcore._engine.rules.spec cimport Holding


cdef inline bint satisfies(const Holding* holding, Bits hand, Bits spares) noexcept nogil:
    cdef bint has_enough = count(both(either(hand, spares), holding.cards)) >= holding.size
    return has_enough and not overlap(hand, holding.without)


cdef inline Bits looked_through(const Holding* holding, Bits hand) noexcept nogil:
    """The holding's cards, up to the last that is shown. Any part of a hand that has those gives the same."""
    cdef Bits cards = nothing()
    cdef int missing = holding.size
    cdef int i
    for i in range(count(holding.cards)):
        if missing:
            add(&cards, holding.order[i])
            missing -= has(hand, holding.order[i])
    return cards


cdef inline Bits shown_for(const Holding* holding, Bits hand, Bits spares) noexcept nogil:
    cdef Bits shown = both(looked_through(holding, hand), hand)
    cdef int i
    for i in range(count(holding.cards)):
        if has(spares, holding.order[i]) and count(shown) < holding.size:
            add(&shown, holding.order[i])
    return shown


cdef inline Bits ruled_out_for(const Holding* holding, Bits hand) noexcept nogil:
    return either(minus(looked_through(holding, hand), hand), holding.without)
