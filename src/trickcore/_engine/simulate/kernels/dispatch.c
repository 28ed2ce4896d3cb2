/* The plain tier, and the test of which others this machine can run. */
#include <stddef.h>
#include <string.h>

#include "kernels.h"

static void spread(const uint64_t *sets, int count, const uint64_t *members, uint8_t *out) {
    int in_low = tc_popcount(members[0]), size = in_low + tc_popcount(members[1]);
    memset(out, 0, (size_t)count * size);
    for (int set = 0; set < count; set++, out += size)
        for (int word = 0; word < 2; word++)
            for (uint64_t left = sets[2 * set + word] & members[word]; left; left &= left - 1)
                out[word * in_low + tc_popcount(members[word] & ~left & (left - 1))] = 1;
}

static void add_rows(const int16_t *rows, int width, const uint16_t *chosen, int count, int16_t *sums) {
    for (int i = 0; i < count; i++)
        for (int j = 0; j < width; j++) sums[j] = (int16_t)(sums[j] + rows[chosen[i] * width + j]);
}

static void multiply(const int16_t *weights, const int16_t *in, int inputs, int outputs, int32_t *sums) {
    for (int i = 0; i < inputs; i += 2, weights += 2 * outputs) {
        int16_t even = in[i], odd = in[i + 1];
        if (!(even | odd)) continue;
        for (int j = 0; j < outputs; j++) sums[j] += even * weights[2 * j] + odd * weights[2 * j + 1];
    }
}

static const tc_tier TIERS[] = {
    {"plain", 0, NULL, NULL, spread, add_rows, multiply},
#if TC_X86
    {"avx2", 32, tc_free_play_avx2, tc_following_avx2, tc_spread_avx2, tc_add_rows_avx2, tc_multiply_avx2},
    {"avx512", 64, tc_free_play_avx512, tc_following_avx512, tc_spread_avx2, tc_add_rows_avx2,
     tc_multiply_avx2},
#endif
};

const tc_tier *tc_tier_at(int level) {
    int highest = 0;
#if TC_X86
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
        highest = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") ? 2 : 1;
#ifdef TRICKCORE_EMULATE_AVX512
    if (highest) highest = 2;
#endif
#endif
    return level >= 0 && level <= highest ? &TIERS[level] : NULL;
}
