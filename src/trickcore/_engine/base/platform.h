/* Everything that differs between compilers. TRICKCORE_PLAIN_C selects standard C, as MSVC gets it. */
#ifndef TRICKCORE_PLATFORM_H
#define TRICKCORE_PLATFORM_H

#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(TRICKCORE_PLAIN_C)
#define TC_GNU 1
#else
#define TC_GNU 0
#endif

#if TC_GNU && defined(__x86_64__)
#define TC_X86 1
#else
#define TC_X86 0
#endif

enum { TC_CACHE_LINE = 64 };

/* Inlines every call in a function, so that its constants reach the functions that it calls. */
#if TC_GNU
#define TC_FLATTEN __attribute__((flatten))
#define TC_NO_INLINE __attribute__((noinline))
#define TC_ALIGNED __attribute__((aligned(64)))
#else
#define TC_FLATTEN
#define TC_NO_INLINE
#define TC_ALIGNED
#endif

static inline int tc_popcount(uint64_t x) {
#if TC_X86 && !defined(__POPCNT__)
    /* A portable build turns the builtin into a library call; this branch always goes the same way. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
        __asm__ volatile("popcntq %0, %0" : "+r"(x) : : "cc");
        return (int)x;
    }
#elif TC_GNU
    return __builtin_popcountll(x);
#endif
    x -= (x >> 1) & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + ((x >> 2) & 0x3333333333333333u);
    return (int)((((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}

/* The index of the lowest set bit. x is not zero. */
static inline int tc_lowest(uint64_t x) {
#if TC_GNU
    return __builtin_ctzll(x);
#else
    return tc_popcount(~x & (x - 1));
#endif
}

/* The index of the highest set bit. x is not zero. */
static inline int tc_highest(uint64_t x) {
#if TC_X86 && !defined(__LZCNT__)
    /* AMD's processors are slow at bsr. With a prefix it is lzcnt, which gives 63 less the index, or still
     * bsr where there is no lzcnt. What it makes of a 1, which is 63 or 0, undoes the difference. */
    uint64_t one = 1;
    __asm__("rep bsrq %0, %0" : "+r"(x) : : "cc");
    __asm__("rep bsrq %0, %0" : "+r"(one) : : "cc");
    return (int)(x ^ one);
#elif TC_GNU
    return 63 - __builtin_clzll(x);
#else
    for (int shift = 1; shift < 64; shift *= 2) x |= x >> shift;
    return tc_popcount(x) - 1;
#endif
}

/* Writes a word's eight bytes, lowest first, at any alignment. */
static inline void tc_store_bytes(void *address, uint64_t word) {
#if TC_X86
    __builtin_memcpy(address, &word, 8);
#else
    for (int i = 0; i < 8; i++) ((uint8_t *)address)[i] = (uint8_t)(word >> (8 * i));
#endif
}

/* A two-word set in one register, for code that only combines sets and stores them. */
#if TC_GNU
typedef uint64_t tc_wide __attribute__((vector_size(16), aligned(8)));
static inline tc_wide tc_wide_either(tc_wide a, tc_wide b) { return a | b; }
static inline tc_wide tc_wide_minus(tc_wide a, tc_wide b) { return a & ~b; }
#else
typedef struct { uint64_t low, high; } tc_wide;
static inline tc_wide tc_wide_either(tc_wide a, tc_wide b) {
    return (tc_wide){a.low | b.low, a.high | b.high};
}
static inline tc_wide tc_wide_minus(tc_wide a, tc_wide b) {
    return (tc_wide){a.low & ~b.low, a.high & ~b.high};
}
#endif

static inline tc_wide tc_widen(uint64_t low, uint64_t high) { return (tc_wide){low, high}; }

static inline tc_wide tc_load_wide(const void *set) {
    tc_wide wide;
    memcpy(&wide, set, sizeof wide);
    return wide;
}

static inline void tc_prefetch(const void *address) {
#if TC_GNU
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

#endif
