from libc.stdint cimport uint8_t, uint16_t

from trickcore._engine.base.bits cimport CARD_COUNT
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.rules.places cimport MAX_PLACES


cdef enum:
    MAX_TABLE = 1 << 18  # entries in a sampler's table


cdef struct Groups:
    # Bins that the table counts together.
    int count
    int of_bin[MAX_PLACES]
    int room[MAX_PLACES]
    int stride[MAX_PLACES]


cdef struct Rejection:
    # Read-only once it is made.
    int card_count
    int bin_count
    int room[MAX_PLACES]
    double chance[CARD_COUNT][MAX_PLACES]  # that a card picks a bin
    Groups groups
    int table_size
    double* table  # by how many cards each group has, the chance that the first cards pick just so


# `bins_for` has, for each card, a mask of the bins that may take it, and some deal must fit. The result is
# NULL if memory ran out, and otherwise the caller frees it.
cdef Rejection* new_rejection(
    const uint16_t* bins_for, int card_count, const int* room, int bin_count
) noexcept nogil
# One try. If it returns True, it has written the cards of each bin.
cdef bint try_to_fill(
    const Rejection* rejection, const uint8_t* cards, Rng* rng, uint8_t[MAX_PLACES][CARD_COUNT] bins
) noexcept nogil
