cimport cython

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.rules.trick cimport ROWS_PER_TRICK, Play, Trick


@cython.final
cdef class TrickRules:
    cdef Play plays[ROWS_PER_TRICK]
    cdef Bits cards
    cdef readonly object deck
    cdef object definition

    cdef int read_card(self, object card) except -1
    cdef Bits read_cards(self, object cards) except *
    cdef list read_dealt(self, object cards, str name)
    cdef int read_trump(self, object trump) except -1
    cdef int read_table(self, object table, int trump, Trick* trick) except -1
    cdef object trump_suit(self, int trump)
    cdef object refuse_card(self, int card, Bits hand, const Trick* trick, int trump, object legal)
