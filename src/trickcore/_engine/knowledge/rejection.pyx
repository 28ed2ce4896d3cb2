"""Samples a view that has too many unlike hands for its deals to be counted in a table.

Give each bin a weight, and let each card pick one of the bins that may take it, in proportion to their
weights. Keep the try only if every bin gets just as many cards as it has room for. All such tries are
equally likely, since each uses every weight the same number of times.

The weights are scaled until each bin expects to be just filled, as in Sinkhorn's method. So however tightly
the voids bind, a try is about as likely to fit as if there were none: a bin that has few cards to choose
from pulls hard at those. To make a fit likelier still, the bins are joined into as many groups as a table
can count. Each group then always gets the right number, and only its split is left to luck.
"""

from libc.math cimport fabs
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport calloc
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport CARD_COUNT
from trickcore._engine.base.rng cimport Rng, as_fraction, next_word
from trickcore._engine.rules.places cimport MAX_PLACES, next_filling

cdef enum:
    MOST_SCALINGS = 1000

cdef double CLOSE_ENOUGH = 0.02  # in cards. Rough weights would cost tries, but bias nothing.


cdef int smallest_group(const Groups* groups, int other_than) noexcept nogil:
    cdef int smallest = 1 if other_than == 0 else 0
    cdef int i
    for i in range(groups.count):
        if i != other_than and groups.room[i] < groups.room[smallest]:
            smallest = i
    return smallest


cdef int form_groups(const int* room, int bin_count, Groups* groups) noexcept nogil:
    """Joins the two smallest until the table fits, and returns its size."""
    cdef long long size
    cdef int i, kept, joined
    groups.count = bin_count
    for i in range(bin_count):
        groups.of_bin[i], groups.room[i] = i, room[i]
    while True:
        size = 1
        for i in range(groups.count):
            groups.stride[i] = <int>size
            size = min(size * (groups.room[i] + 1), <long long>MAX_TABLE + 1)
        if size <= MAX_TABLE:
            return <int>size
        joined = smallest_group(groups, -1)
        kept = smallest_group(groups, joined)
        groups.room[kept] += groups.room[joined]
        groups.count -= 1
        groups.room[joined] = groups.room[groups.count]  # the last one moves into the empty place
        for i in range(bin_count):
            groups.of_bin[i] = kept if groups.of_bin[i] == joined else groups.of_bin[i]
            groups.of_bin[i] = joined if groups.of_bin[i] == groups.count else groups.of_bin[i]


cdef void scale_weights(Rejection* rejection, const uint16_t* bins_for) noexcept nogil:
    cdef double weight[MAX_PLACES]
    cdef double expected[MAX_PLACES]
    cdef double total, worst
    cdef int card, bin
    for bin in range(rejection.bin_count):
        weight[bin] = rejection.room[bin]
    for _ in range(MOST_SCALINGS):
        for bin in range(rejection.bin_count):
            expected[bin] = 0
        for card in range(rejection.card_count):
            total = 0
            for bin in range(rejection.bin_count):
                total += weight[bin] * ((bins_for[card] >> bin) & 1)
            for bin in range(rejection.bin_count):
                rejection.chance[card][bin] = weight[bin] * ((bins_for[card] >> bin) & 1) / total
                expected[bin] += rejection.chance[card][bin]
        worst = 0
        for bin in range(rejection.bin_count):
            worst = max(worst, fabs(expected[bin] - rejection.room[bin]))
            weight[bin] *= rejection.room[bin] / expected[bin]
        if worst < CLOSE_ENOUGH:
            return


cdef void fill_table(Rejection* rejection) noexcept nogil:
    cdef const Groups* groups = &rejection.groups
    cdef int filled[MAX_PLACES]
    cdef double* table = rejection.table
    cdef int cards = 0
    cdef int index, group, bin
    for group in range(groups.count):
        filled[group] = 0
    table[0] = 1
    for index in range(1, rejection.table_size):
        cards += next_filling(filled, groups.room)
        for bin in range(rejection.bin_count):
            group = groups.of_bin[bin]
            if filled[group]:
                table[index] += rejection.chance[cards - 1][bin] * table[index - groups.stride[group]]


cdef Rejection* new_rejection(
    const uint16_t* bins_for, int card_count, const int* room, int bin_count
) noexcept nogil:
    cdef Groups groups
    cdef int table_size = form_groups(room, bin_count, &groups)
    cdef Rejection* rejection = <Rejection*>calloc(1, sizeof(Rejection) + table_size * sizeof(double))
    if rejection == NULL:
        return NULL
    rejection.card_count, rejection.bin_count = card_count, bin_count
    rejection.table_size, rejection.table = table_size, <double*>(rejection + 1)
    rejection.groups = groups
    memcpy(rejection.room, room, bin_count * sizeof(int))
    scale_weights(rejection, bins_for)
    fill_table(rejection)
    return rejection


cdef bint try_to_fill(
    const Rejection* rejection, const uint8_t* cards, Rng* rng, uint8_t[MAX_PLACES][CARD_COUNT] bins
) noexcept nogil:
    cdef Groups groups = rejection.groups
    cdef int room[MAX_PLACES]
    cdef int index = rejection.table_size - 1
    cdef double left
    cdef int card, bin, group
    memcpy(room, rejection.room, sizeof(room))
    for card in range(rejection.card_count - 1, -1, -1):
        left, bin = rejection.table[index] * as_fraction(next_word(rng)), -1
        while left >= 0:
            bin += 1
            if bin == rejection.bin_count:  # only by rounding
                return False
            group = groups.of_bin[bin]
            if groups.room[group]:
                left -= rejection.chance[card][bin] * rejection.table[index - groups.stride[group]]
        if not room[bin]:
            return False
        room[bin] -= 1
        groups.room[groups.of_bin[bin]] -= 1
        index -= groups.stride[groups.of_bin[bin]]
        bins[bin][room[bin]] = cards[card]
    return True
