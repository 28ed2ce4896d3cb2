/* The kernels on AVX2: 32 games at once. */
#include "kernels.h"

#if TC_X86
#include <immintrin.h>

#define LANES 32
#define TARGET __attribute__((target("avx2")))
#define LOWER(a, b) _mm256_min_epu8((__m256i)(a), (__m256i)(b))
#define HIGHER(a, b) _mm256_max_epu8((__m256i)(a), (__m256i)(b))
#define BLEND(mask, yes, no) _mm256_blendv_epi8((__m256i)(no), (__m256i)(yes), (__m256i)(mask))
#define SHUFFLE(row, index) \
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(row))), \
                        (__m256i)(index))
#define OR_ZERO(index) _mm256_adds_epu8((__m256i)(index), _mm256_set1_epi8(0x70))
#define WORD_BITS(mask) _mm256_movemask_ps((__m256)(mask))
#define MULTIPLY_PAIRS(a, b) _mm256_madd_epi16((__m256i)(a), (__m256i)(b))

#include "any_game.h"
#include "arrays.h"
#include "free_play.h"

const tc_tier tc_avx2 = {"avx2", LANES, free_play, any_game, spread, ask, forwards, backwards};
#endif
