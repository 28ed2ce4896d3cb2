# Sets of up to 128 things, which are usually the 78 cards by id.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "base/platform.h" nogil:
    enum:
        CACHE_LINE "TC_CACHE_LINE"

    ctypedef void flattened "TC_FLATTEN void"
    ctypedef void out_of_line "TC_NO_INLINE void"
    int popcount "tc_popcount"(uint64_t word)
    int lowest_bit "tc_lowest"(uint64_t word)
    int highest_bit "tc_highest"(uint64_t word)
    void store_bytes "tc_store_bytes"(void* address, uint64_t word)
    void prefetch "tc_prefetch"(const void* address)

    ctypedef struct Wide "tc_wide":
        pass

    Wide wide "tc_load_wide"(const void* set)
    Wide widen "tc_widen"(uint64_t low, uint64_t high)
    Wide wide_either "tc_wide_either"(Wide a, Wide b)
    Wide wide_minus "tc_wide_minus"(Wide a, Wide b)


cdef extern from "base/deck_places.h" nogil:
    ctypedef struct DeckPlaces "tc_deck_places":
        pass

    void place_card "tc_place_card"(DeckPlaces* deck, int card)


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


cdef inline int bytes_up_to(uint64_t sums, uint64_t limit) noexcept nogil:
    """How many of a word's bytes, which never fall from the lowest on, are at most the limit. One is not."""
    cdef uint64_t tops = 0x8080808080808080ULL
    return lowest_bit(~((limit * 0x0101010101010101ULL | tops) - sums) & tops) >> 3


cdef inline int nth(Bits a, int index) noexcept nogil:
    """The member with index smaller ones; index is less than the count. A random index would make any branch
    a coin toss, so this finds the byte and then the bit from running counts, eight to a word."""
    cdef uint64_t ones = 0x0101010101010101ULL
    cdef int in_low = popcount(a.low)
    cdef uint64_t is_high = -<uint64_t>(index >= in_low)
    cdef uint64_t word = a.low ^ ((a.low ^ a.high) & is_high)
    cdef uint64_t sums = word - ((word >> 1) & 0x55 * ones)
    index -= in_low & is_high
    sums = (sums & 0x33 * ones) + ((sums >> 2) & 0x33 * ones)
    sums = ((sums + (sums >> 4)) & 0x0F * ones) * ones
    cdef int start = 8 * bytes_up_to(sums, index)
    index -= ((sums << 8) >> start) & 255
    sums = (((((word >> start) & 255) * ones & 0x8040201008040201ULL) + 0x7F * ones) >> 7 & ones) * ones
    return (64 & is_high) + start + bytes_up_to(sums, index)


cdef inline Bits suit_cards(int suit) noexcept nogil:
    """The cards printed with a suit; the fifth is the tarot's trumps, with the Fool."""
    if suit == 4:
        return bits(<uint64_t>0xFF << FOOL, 0x3FFF)
    return bits(<uint64_t>0x3FFF << (SUIT_SIZE * suit), 0)


cdef inline int suit_of(int card) noexcept nogil:
    return 4 if card >= FOOL else card // SUIT_SIZE


cdef inline void list_in_order(Bits cards, uint8_t* listed) noexcept nogil:
    while not is_empty(cards):
        listed[0] = pop_first(&cards)
        listed += 1
