/* The kernels on 128 bits, 16 games at once: SSE 4.1, NEON or WebAssembly's SIMD. */
#include "kernels.h"

#if TC_HAS_SIMD128
#define LANES 16

#if TC_X86
#include <immintrin.h>
#define TARGET __attribute__((target("sse4.1")))
#define LOWER(a, b) _mm_min_epu8((__m128i)(a), (__m128i)(b))
#define HIGHER(a, b) _mm_max_epu8((__m128i)(a), (__m128i)(b))
#define BLEND(mask, yes, no) _mm_blendv_epi8((__m128i)(no), (__m128i)(yes), (__m128i)(mask))
#define SHUFFLE(row, index) _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)(row)), (__m128i)(index))
#define OR_ZERO(index) _mm_adds_epu8((__m128i)(index), _mm_set1_epi8(0x70))
#define WORD_BITS(mask) _mm_movemask_ps((__m128)(mask))
#define MULTIPLY_PAIRS(a, b) _mm_madd_epi16((__m128i)(a), (__m128i)(b))

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define TARGET
#define LOWER(a, b) wasm_u8x16_min((v128_t)(a), (v128_t)(b))
#define HIGHER(a, b) wasm_u8x16_max((v128_t)(a), (v128_t)(b))
#define BLEND(mask, yes, no) wasm_v128_bitselect((v128_t)(yes), (v128_t)(no), (v128_t)(mask))
#define SHUFFLE(row, index) wasm_i8x16_swizzle(wasm_v128_load(row), (v128_t)(index))
#define OR_ZERO(index) (index)
#define WORD_BITS(mask) wasm_i32x4_bitmask((v128_t)(mask))
#define MULTIPLY_PAIRS(a, b) wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b))
#define COUNT_BITS(bytes) wasm_i8x16_popcnt((v128_t)(bytes))

#else
#include <arm_neon.h>
#define TARGET
#define LOWER(a, b) vminq_u8((uint8x16_t)(a), (uint8x16_t)(b))
#define HIGHER(a, b) vmaxq_u8((uint8x16_t)(a), (uint8x16_t)(b))
#define BLEND(mask, yes, no) vbslq_u8((uint8x16_t)(mask), (uint8x16_t)(yes), (uint8x16_t)(no))
#define SHUFFLE(row, index) vqtbl1q_u8(vld1q_u8((const uint8_t *)(row)), (uint8x16_t)(index))
#define OR_ZERO(index) (index)
#define WORD_BITS(mask) vaddvq_u32((uint32x4_t)(mask) & (uint32x4_t){1, 2, 4, 8})
#define MULTIPLY_PAIRS(a, b) \
    vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)(a)), vget_low_s16((int16x8_t)(b))), \
               vmull_high_s16((int16x8_t)(a), (int16x8_t)(b)))
#define COUNT_BITS(bytes) vcntq_u8((uint8x16_t)(bytes))
#endif

#include "any_game.h"
#include "arrays.h"
#include "free_play.h"

const tc_tier tc_simd128 = {"simd128", LANES, free_play, any_game, spread, ask, forwards, backwards};
#endif
