# Cards and words as the kernels number them: see kernels/tables.h.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport UNKNOWN, Bits, both, is_empty, pop_first
from trickcore._engine.rules.moves cimport FIRST_CALL, NO_SUCH_CALL
from trickcore._engine.rules.spec cimport RuleSpec


cdef inline void write_set(const RuleSpec* spec, Bits cards, uint8_t* bytes) noexcept nogil:
    """Adds to a set that is blank."""
    cdef int action
    cards = both(cards, spec.deck)
    while not is_empty(cards):
        action = spec.action_of[pop_first(&cards)]
        bytes[action >> 3] |= 1 << (action & 7)


cdef inline int word_number(int move) noexcept nogil:
    return UNKNOWN if move == NO_SUCH_CALL or move == UNKNOWN else move - FIRST_CALL


cdef inline void raise_in_nibbles(uint8_t (*table)[2][16], int action, int number) noexcept nogil:
    """For a table of the highest number among each half byte's cards."""
    cdef uint8_t* row = table[action >> 3][(action >> 2) & 1]
    cdef int cards
    for cards in range(16):
        row[cards] = max(<int>row[cards], number * ((cards >> (action & 3)) & 1))


cdef inline void add_in_nibbles(uint8_t (*table)[2][16], int action, int number) noexcept nogil:
    """For a table of their sum."""
    cdef uint8_t* row = table[action >> 3][(action >> 2) & 1]
    cdef int cards
    for cards in range(16):
        row[cards] += number * ((cards >> (action & 3)) & 1)
