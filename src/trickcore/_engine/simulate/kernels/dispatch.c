/* Which tiers this machine can run. */
#include <stddef.h>

#include "kernels.h"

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
