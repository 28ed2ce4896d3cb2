# Sets of up to 128 things, which are usually the 78 cards by id.

from libc.stdint cimport uint64_t


cdef extern from "base/platform.h" nogil:
    ctypedef void flattened "TC_FLATTEN void"
    ctypedef void out_of_line "TC_NO_INLINE void"
    int popcount "tc_popcount"(uint64_t word)
    int lowest_bit "tc_lowest"(uint64_t word)
    int highest_bit "tc_highest"(uint64_t word)
    void store_bytes "tc_store_bytes"(void* address, uint64_t word)
    void prefetch "tc_prefetch"(const void* address)


cdef enum:
    CARD_COUNT = 78
    SUIT_SIZE = 14
    FOOL = 56
    # No card, or one that the viewer has not seen. It has a bit, so that the rules need no branch for it.
    UNKNOWN = 127


cdef struct Bits:
    uint64_t low
    uint64_t high


cdef inline Bits bits(uint64_t low, uint64_t high) noexcept nogil:
    cdef Bits made
    made.low = low
    made.high = high
    return made


cdef inline Bits nothing() noexcept nogil:
    return bits(0, 0)


cdef inline Bits only(int member) noexcept nogil:
    cdef uint64_t in_high = member >> 6
    return bits((in_high ^ 1) << (member & 63), in_high << (member & 63))


cdef inline Bits both(Bits a, Bits b) noexcept nogil:
    return bits(a.low & b.low, a.high & b.high)


cdef inline Bits either(Bits a, Bits b) noexcept nogil:
    return bits(a.low | b.low, a.high | b.high)


cdef inline Bits minus(Bits a, Bits b) noexcept nogil:
    return bits(a.low & ~b.low, a.high & ~b.high)


cdef inline bint is_empty(Bits a) noexcept nogil:
    return (a.low | a.high) == 0


cdef inline bint overlap(Bits a, Bits b) noexcept nogil:
    return not is_empty(both(a, b))


cdef inline bint same(Bits a, Bits b) noexcept nogil:
    return a.low == b.low and a.high == b.high


cdef inline bint has(Bits a, int member) noexcept nogil:
    return ((a.high if member >> 6 else a.low) >> (member & 63)) & 1


cdef inline void add(Bits* a, int member) noexcept nogil:
    a[0] = either(a[0], only(member))


cdef inline void remove(Bits* a, int member) noexcept nogil:
    a[0] = minus(a[0], only(member))


cdef inline uint64_t* word_of(Bits* a, int member) noexcept nogil:
    """For a set that is in memory anyway, changing one word is quicker than add() or remove()."""
    return <uint64_t*>a + (member >> 6)


cdef inline uint64_t bit_of(int member) noexcept nogil:
    return <uint64_t>1 << (member & 63)


cdef inline int count(Bits a) noexcept nogil:
    return popcount(a.low) + popcount(a.high)


cdef inline int first(Bits a) noexcept nogil:
    """The lowest member of a set that is not empty."""
    return lowest_bit(a.low) if a.low else 64 + lowest_bit(a.high)


cdef inline int pop_first(Bits* a) noexcept nogil:
    cdef int member = first(a[0])
    if a.low:
        a.low &= a.low - 1
    else:
        a.high &= a.high - 1
    return member


cdef inline int nth(Bits a, int index) noexcept nogil:
    """The member with index smaller ones; index is less than the count."""
    cdef int in_low = popcount(a.low)
    cdef int base = 64 if index >= in_low else 0
    cdef uint64_t word = a.high if base else a.low
    for _ in range(index - in_low if base else index):
        word &= word - 1
    return base + lowest_bit(word)


cdef inline Bits suit_cards(int suit) noexcept nogil:
    """The cards printed with a suit; the fifth is the tarot's trumps, with the Fool."""
    if suit == 4:
        return bits(<uint64_t>0xFF << FOOL, 0x3FFF)
    return bits(<uint64_t>0x3FFF << (SUIT_SIZE * suit), 0)


cdef inline int suit_of(int card) noexcept nogil:
    return 4 if card >= FOOL else card // SUIT_SIZE
