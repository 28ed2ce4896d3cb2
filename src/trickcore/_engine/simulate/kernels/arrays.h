/* Observations and network layers in vectors. tier_plain.c gives the same results. */
#include "lanes.h"

typedef uint16_t Shorts __attribute__((vector_size(LANES)));

/* A Batch's arrays outgrow the cache, and a store to a line that is absent holds up all that follow it. */
enum { WRITE_AHEAD = 2048 };

/* A set is one row of 16 bytes, so a shuffle brings each lane the byte that has its card. */
INLINE void spread_over(int size, const uint64_t *sets, int count, const tc_deck_places *deck, int stride,
                        uint8_t *restrict out) {
    for (; count; count--, sets += 2, out += stride)
        for (int at = 0; at < size; at += LANES) {
            Lanes flags = lower(in_row(sets, load(deck->byte + at)) & load(deck->bit + at), all(1));
            if (at % TC_CACHE_LINE == 0) tc_prefetch(out + at + WRITE_AHEAD);
            if (at < 64) store(out + at, flags);
            else memcpy(out + at, &flags, 16); /* a narrow store is less likely to span two cache lines */
        }
}

static TARGET void spread(const uint64_t *sets, int count, const tc_deck_places *deck, int stride,
                          uint8_t *restrict out) {
    if (deck->size <= 48) spread_over(48, sets, count, deck, stride, out);
    else if (deck->size <= 64) spread_over(64, sets, count, deck, stride, out);
    else spread_over(TC_CARDS, sets, count, deck, stride, out);
}

/* sums = start + the chosen rows. The sums wrap round. */
INLINE void add_rows(const int16_t *rows, int width, const uint16_t *chosen, int count, const int16_t *start,
                     int16_t *sums) {
    enum { STEP = LANES / 2, RUN = STEP < 16 ? 64 : 128, PARTS = RUN / STEP }; /* they stay in registers */
    for (int first = 0; first < width; first += RUN) {
        Shorts part[PARTS];
        for (int j = 0; j < PARTS; j++) part[j] = (Shorts)load(start + first + STEP * j);
        for (int i = 0; i < count; i++) {
            const int16_t *row = rows + chosen[i] * width + first;
            for (int j = 0; j < PARTS; j++) part[j] += (Shorts)load(row + STEP * j);
        }
        for (int j = 0; j < PARTS; j++) store(sums + first + STEP * j, (Lanes)part[j]);
    }
}

/* sums[j] += in[i] * weight(i, j). */
INLINE void multiply(const int16_t *weights, const int16_t *in, int inputs, int outputs, int32_t *sums) {
    enum { STEP = LANES / 4, PARTS = STEP < 8 ? 8 : 64 / STEP }; /* as many sums as stay in registers */
    for (int first = 0; first < outputs; first += PARTS * STEP) {
        Ints part[PARTS];
        for (int j = 0; j < PARTS; j++) part[j] = (Ints)load(sums + first + STEP * j);
        for (int start = 0; start < inputs; start += 64) {
            uint32_t zero_pairs = 0; /* most are, after a rectifier */
            for (int j = 0; j < 32; j += STEP)
                zero_pairs |= (uint32_t)WORD_BITS((Ints)load(in + start + 2 * j) == 0) << j;
            for (uint32_t left = ~zero_pairs; left; left &= left - 1) {
                int i = start + 2 * __builtin_ctz(left);
                int32_t both;
                memcpy(&both, in + i, sizeof both);
                const int16_t *row = weights + i * outputs + 2 * first;
                for (int j = 0; j < PARTS; j++)
                    part[j] += (Ints)MULTIPLY_PAIRS((Ints){0} + both, load(row + 2 * STEP * j));
            }
        }
        for (int j = 0; j < PARTS; j++) store(sums + first + STEP * j, (Lanes)part[j]);
    }
}

typedef float Floats __attribute__((vector_size(LANES)));
enum { FLOAT_STEP = LANES / 4, FLOAT_PARTS = FLOAT_STEP < 8 ? 8 : 64 / FLOAT_STEP };

/* sums += the chosen rows, each times its factor if there are any. */
INLINE void gather_rows(const float *rows, size_t width, const uint16_t *chosen, const float *factors,
                        int count, float *sums) {
    for (size_t first = 0; first < width; first += FLOAT_PARTS * FLOAT_STEP) {
        Floats part[FLOAT_PARTS];
        for (int j = 0; j < FLOAT_PARTS; j++) part[j] = (Floats)load(sums + first + FLOAT_STEP * j);
        for (int i = 0; i < count; i++) {
            const float *row = rows + chosen[i] * width + first;
            float factor = factors ? factors[i] : 1;
            for (int j = 0; j < FLOAT_PARTS; j++) part[j] += factor * (Floats)load(row + FLOAT_STEP * j);
        }
        for (int j = 0; j < FLOAT_PARTS; j++) store(sums + first + FLOAT_STEP * j, (Lanes)part[j]);
    }
}

/* Each of the chosen rows += the slopes, likewise. */
INLINE void scatter_rows(float *rows, size_t width, const uint16_t *chosen, const float *factors, int count,
                         const float *slopes) {
    for (size_t first = 0; first < width; first += FLOAT_PARTS * FLOAT_STEP) {
        Floats part[FLOAT_PARTS];
        for (int j = 0; j < FLOAT_PARTS; j++) part[j] = (Floats)load(slopes + first + FLOAT_STEP * j);
        for (int i = 0; i < count; i++) {
            float *row = rows + chosen[i] * width + first;
            float factor = factors ? factors[i] : 1;
            for (int j = 0; j < FLOAT_PARTS; j++)
                store(row + FLOAT_STEP * j, (Lanes)((Floats)load(row + FLOAT_STEP * j) + factor * part[j]));
        }
    }
}

#include "asking.h"
#include "learning.h"
