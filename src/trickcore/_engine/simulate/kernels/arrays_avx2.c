/* Observations and network layers on AVX2. The plain versions in dispatch.c give the same results. */
#include "kernels.h"

#if TC_X86
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi2,popcnt")))

/* One half of a word that fills every lane of `bits`. */
static inline TARGET void spread_32(__m256i bits, int half, uint8_t *out) {
    const __m256i source = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    __m256i bytes = _mm256_shuffle_epi8(bits, _mm256_add_epi8(source, _mm256_set1_epi8((char)(4 * half))));
    bytes = _mm256_and_si256(bytes, _mm256_set1_epi64x((long long)0x8040201008040201u));
    _mm256_storeu_si256((__m256i *)out, _mm256_min_epu8(bytes, _mm256_set1_epi8(1)));
}

static inline TARGET void spread_sets(const uint64_t *sets, int count, uint64_t low, uint64_t high, int in_low,
                                      int size, uint8_t *out) {
    for (const uint64_t *end = sets + 2 * count; sets < end; sets += 2, out += size) {
        __m256i packed = _mm256_set1_epi64x((long long)_pext_u64(sets[0], low));
        spread_32(packed, 0, out);
        spread_32(packed, 1, out + 32);
        if (high) spread_32(_mm256_set1_epi64x((long long)_pext_u64(sets[1], high)), 0, out + in_low);
    }
}

TARGET void tc_spread_avx2(const uint64_t *sets, int count, const uint64_t *members, uint8_t *out) {
    uint64_t low = members[0], high = members[1];
    int in_low = __builtin_popcountll(low), size = in_low + __builtin_popcountll(high);
    if (high) spread_sets(sets, count, low, high, in_low, size, out);
    else spread_sets(sets, count, low, 0, in_low, size, out);
}

static inline TARGET __m256i load(const void *from) { return _mm256_loadu_si256((const __m256i *)from); }

TARGET void tc_add_rows_avx2(const int16_t *rows, int width, const uint16_t *chosen, int count, int16_t *sums) {
    for (int first = 0; first < width; first += 64) {
        __m256i part[4];
        for (int j = 0; j < 4; j++) part[j] = load(sums + first + 16 * j);
        for (int i = 0; i < count; i++) {
            const int16_t *row = rows + chosen[i] * width + first;
            for (int j = 0; j < 4; j++) part[j] = _mm256_add_epi16(part[j], load(row + 16 * j));
        }
        for (int j = 0; j < 4; j++) _mm256_storeu_si256((__m256i *)(sums + first + 16 * j), part[j]);
    }
}

TARGET void tc_multiply_avx2(const int16_t *weights, const int16_t *in, int inputs, int outputs, int32_t *sums) {
    for (int first = 0; first < outputs; first += 64) {
        __m256i part[8];
        for (int j = 0; j < 8; j++) part[j] = load(sums + first + 8 * j);
        for (int start = 0; start < inputs; start += 64) {
            uint32_t zero_pairs = 0; /* most are, after a rectifier */
            for (int j = 0; j < 4; j++) {
                __m256i is_zero = _mm256_cmpeq_epi32(load(in + start + 16 * j), _mm256_setzero_si256());
                zero_pairs |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) << (8 * j);
            }
            for (uint32_t left = ~zero_pairs; left; left &= left - 1) {
                int i = start + 2 * __builtin_ctz(left);
                int32_t both;
                __builtin_memcpy(&both, in + i, sizeof both);
                const int16_t *row = weights + i * outputs + 2 * first;
                for (int j = 0; j < 8; j++)
                    part[j] =
                        _mm256_add_epi32(part[j], _mm256_madd_epi16(_mm256_set1_epi32(both), load(row + 16 * j)));
            }
        }
        for (int j = 0; j < 8; j++) _mm256_storeu_si256((__m256i *)(sums + first + 8 * j), part[j]);
    }
}
#endif
