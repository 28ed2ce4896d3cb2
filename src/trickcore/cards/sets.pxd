cimport cython

from trickcore._engine.base.bits cimport Bits


cdef class _Card:
    cdef readonly int id


@cython.final
cdef class CardSet:
    cdef Bits cards


cdef CardSet card_set(Bits cards)
cdef object card_or_none(int card)
