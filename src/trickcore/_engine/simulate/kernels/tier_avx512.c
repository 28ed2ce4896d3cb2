/* The kernels on AVX-512: 64 games at once. */
#include "kernels.h"

#if TC_X86
#ifdef TRICKCORE_EMULATE_AVX512
/* For `make test-avx512`, which checks this file on a machine that lacks the instructions. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
/* Debian 12's SIMDe declares this alias with the arguments of the masked form. */
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#define TARGET
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512f,avx512bw")))
#endif

#define LANES 64
#define LOWER(a, b) _mm512_min_epu8((__m512i)(a), (__m512i)(b))
#define HIGHER(a, b) _mm512_max_epu8((__m512i)(a), (__m512i)(b))
/* A compiler can turn this into a masked move. */
#define BLEND(mask, yes, no) (((yes) & (mask)) | ((no) & ~(mask)))
#define SHUFFLE(row, index) \
    _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)(row))), (__m512i)(index))
#define OR_ZERO(index) _mm512_adds_epu8((__m512i)(index), _mm512_set1_epi8(0x70))
#define WORD_BITS(mask) _mm512_test_epi32_mask((__m512i)(mask), (__m512i)(mask))
#define MULTIPLY_PAIRS(a, b) _mm512_madd_epi16((__m512i)(a), (__m512i)(b))

#include "any_game.h"
#include "arrays.h"
#include "free_play.h"

const tc_tier tc_avx512 = {"avx512", LANES, free_play, any_game, spread, ask, forwards, backwards};
#endif
