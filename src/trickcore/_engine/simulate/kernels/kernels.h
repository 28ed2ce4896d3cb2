/* What each instruction set offers the engine. */
#ifndef TRICKCORE_KERNELS_H
#define TRICKCORE_KERNELS_H

#include "../../base/deck_places.h"
#include "../../base/platform.h"
#include "network.h"
#include "quick_tables.h"

enum { TC_SPREAD_SLACK = 64 };

typedef void (*tc_kernel)(const tc_rules *rules, const tc_start *start, tc_block *block);

typedef struct {
    const char *name;
    int lanes;                    /* 0 if the tier has no game kernels */
    tc_kernel free_play, any_game;

    /* Writes a byte, 0 or 1, for each card of the deck in each of `count` two-word sets, which start
     * `stride` bytes apart. It may write TC_SPREAD_SLACK bytes past the end of each. */
    void (*spread)(const uint64_t *sets, int count, const tc_deck_places *deck, int stride, uint8_t *out);

    /* Writes the network's answer to each question about a position. */
    void (*ask)(const tc_network *network, const tc_inputs *inputs, const tc_question *questions, int count,
                int32_t *answers);

    /* The same in floats. Given the slope of each answer, the second adds to those of the weights. */
    void (*forwards)(const tc_floats *network, const tc_inputs *inputs, const tc_question *questions,
                     int count, tc_activations *kept);
    void (*backwards)(const tc_floats *network, const tc_inputs *inputs, const tc_question *questions,
                      int count, const tc_activations *kept, const float *of_answers, tc_floats *slopes);
} tc_tier;

/* The tiers that this build can run on this machine, from the plain one up; NULL past the last. */
const tc_tier *tc_tier_at(int level);

#if TC_X86 || (TC_GNU && (defined(__AARCH64EL__) || defined(__arm64__) || defined(__wasm_simd128__)))
#define TC_HAS_SIMD128 1
#else
#define TC_HAS_SIMD128 0
#endif

extern const uint32_t tc_repeated_bytes[256]; /* each number in all four bytes */
extern const tc_tier tc_plain, tc_simd128, tc_avx2, tc_avx512;

#endif
