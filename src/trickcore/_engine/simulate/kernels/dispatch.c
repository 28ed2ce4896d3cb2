/* Which tiers this machine can run. */
#include <stddef.h>

#include "kernels.h"

#define REPEAT_4(n) (n) * 0x01010101u, (n + 1) * 0x01010101u, (n + 2) * 0x01010101u, (n + 3) * 0x01010101u
#define REPEAT_16(n) REPEAT_4(n), REPEAT_4(n + 4), REPEAT_4(n + 8), REPEAT_4(n + 12)
#define REPEAT_64(n) REPEAT_16(n), REPEAT_16(n + 16), REPEAT_16(n + 32), REPEAT_16(n + 48)

const uint32_t tc_repeated_bytes[256] = {REPEAT_64(0), REPEAT_64(64), REPEAT_64(128), REPEAT_64(192)};

static const tc_tier *const TIERS[] = {
    &tc_plain,
#if TC_HAS_SIMD128
    &tc_simd128,
#endif
#if TC_X86
    &tc_avx2,
    &tc_avx512,
#endif
};

static int highest_level(void) {
#if TC_X86
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("sse4.1")) return 0;
    if (!__builtin_cpu_supports("avx2")) return 1;
#ifndef TRICKCORE_EMULATE_AVX512
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw")) return 2;
#endif
#endif
    return (int)(sizeof TIERS / sizeof *TIERS) - 1;
}

const tc_tier *tc_tier_at(int level) { return level >= 0 && level <= highest_level() ? TIERS[level] : NULL; }
