# The generator behind seeded deals and samples: xoshiro256**, with unbiased ranges.
# The deal of Game(rules, seed=n) is promised for every release, so this arithmetic must never change.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from trickcore._engine.base.bits cimport CARD_COUNT, Bits, count, list_in_order


cdef struct Rng:
    uint64_t word[4]


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    """One step of SplitMix64: a bijection that spreads every bit."""
    x += 0x9E3779B97F4A7C15ULL
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline uint64_t substream(uint64_t key, uint64_t number) noexcept nogil:
    """The key of one of many independent streams under a key."""
    return scramble(scramble(key) + number)


cdef inline void seed_rng(Rng* rng, uint64_t key) noexcept nogil:
    cdef int i
    for i in range(4):
        key = scramble(key)
        rng.word[i] = key


cdef inline uint64_t rotate(uint64_t x, int by) noexcept nogil:
    return (x << by) | (x >> (64 - by))


cdef inline uint64_t next_word(Rng* rng) noexcept nogil:
    cdef uint64_t result = rotate(rng.word[1] * 5, 7) * 9
    cdef uint64_t shifted = rng.word[1] << 17
    rng.word[2] ^= rng.word[0]
    rng.word[3] ^= rng.word[1]
    rng.word[1] ^= rng.word[2]
    rng.word[0] ^= rng.word[3]
    rng.word[2] ^= shifted
    rng.word[3] = rotate(rng.word[3], 45)
    return result


cdef inline double as_fraction(uint64_t word) noexcept nogil:
    """From 0 up to, but not including, 1."""
    return <double>(word >> 11) / (1ULL << 53)


cdef inline int fit_below(uint32_t random, uint32_t bound) noexcept nogil:
    """Lemire's map of 32 random bits onto range(bound), or -1 for the few values that would bias it."""
    cdef uint64_t product = <uint64_t>random * bound
    if <uint32_t>product < bound and <uint32_t>product < (<uint32_t>0 - bound) % bound:
        return -1
    return product >> 32


cdef inline int below(Rng* rng, int bound) noexcept nogil:
    cdef int choice = -1
    while choice < 0:
        choice = fit_below(next_word(rng) >> 32, bound)
    return choice


cdef inline void swap(uint8_t* items, int i, int j) noexcept nogil:
    items[i], items[j] = items[j], items[i]


cdef inline void shuffle(Rng* rng, uint8_t* items, int size) noexcept nogil:
    # A local copy stays in registers: a store to a byte might otherwise change the generator.
    cdef Rng local = rng[0]
    cdef int i
    for i in range(size - 1, 0, -1):
        swap(items, i, below(&local, i + 1))
    rng[0] = local


cdef inline void choose_in_order(Rng* rng, Bits cards, uint8_t* chosen, int size) noexcept nogil:
    cdef uint8_t listed[CARD_COUNT]
    cdef int choices = count(cards)
    cdef int i
    list_in_order(cards, listed)
    for i in range(size):
        swap(listed, i, i + below(rng, choices - i))
        chosen[i] = listed[i]
