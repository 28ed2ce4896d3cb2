/* The plain tier, in standard C. Its loops are shaped so that a compiler can vectorise them. */
#include <stddef.h>
#include <string.h>

#include "kernels.h"

static void spread(const uint64_t *sets, int count, const tc_deck_places *deck, int stride, uint8_t *out) {
    memset(out, 0, (size_t)count * stride);
    for (int set = 0; set < count; set++, out += stride)
        for (int word = 0; word < 2; word++)
            for (uint64_t left = sets[2 * set + word] & deck->members[word]; left; left &= left - 1)
                out[deck->place[64 * word + tc_lowest(left)]] = 1;
}

/* Four rows at a time, so that the sums are loaded and stored less often. */
static void add_rows(const int16_t *rows, int width, const uint16_t *chosen, int count, const int16_t *start,
                     int16_t *sums) {
    size_t size = (size_t)width / 64 * 64;
    memcpy(sums, start, size * sizeof *sums);
    for (; count >= 4; count -= 4, chosen += 4) {
        const int16_t *a = rows + chosen[0] * size, *b = rows + chosen[1] * size;
        const int16_t *c = rows + chosen[2] * size, *d = rows + chosen[3] * size;
        for (size_t j = 0; j < size; j++) sums[j] = (int16_t)(sums[j] + a[j] + b[j] + c[j] + d[j]);
    }
    for (; count; count--, chosen++)
        for (size_t j = 0; j < size; j++) sums[j] = (int16_t)(sums[j] + rows[chosen[0] * size + j]);
}

/* Keeps the sums for a pair's two inputs apart until the end, so that the weights are read in order. */
static void multiply(const int16_t *weights, const int16_t *in, int inputs, int outputs, int32_t *sums) {
    for (int first = 0; first < outputs; first += 64)
        for (int start = 0; start < inputs; start += 64) {
            int32_t halves[128] = {0};
            int used[32], size = 0;
            for (int i = start; i < start + 64; i += 2) {
                used[size] = i;
                size += (in[i] | in[i + 1]) != 0; /* most are not, after a rectifier */
            }
            for (int k = 0; k < size; k++) {
                const int16_t *row = weights + (size_t)used[k] * outputs + 2 * first;
                int16_t pairs[128];
                uint32_t pair;
                memcpy(&pair, in + used[k], sizeof pair);
                for (size_t j = 0; j < 64; j++) memcpy(pairs + 2 * j, &pair, sizeof pair);
                for (size_t j = 0; j < 128; j++) halves[j] += pairs[j] * row[j];
            }
            for (size_t j = 0; j < 64; j++) sums[first + j] += halves[2 * j] + halves[2 * j + 1];
        }
}

static void gather_rows(const float *rows, size_t width, const uint16_t *chosen, const float *factors,
                        int count, float *sums) {
    for (int i = 0; i < count; i++) {
        float factor = factors ? factors[i] : 1;
        for (size_t j = 0; j < width; j++) sums[j] += factor * rows[chosen[i] * width + j];
    }
}

static void scatter_rows(float *rows, size_t width, const uint16_t *chosen, const float *factors, int count,
                         const float *slopes) {
    for (int i = 0; i < count; i++) {
        float factor = factors ? factors[i] : 1;
        for (size_t j = 0; j < width; j++) rows[chosen[i] * width + j] += factor * slopes[j];
    }
}

#define ROUTINE static
#define INLINE static inline
#include "asking.h"
#include "learning.h"

const tc_tier tc_plain = {"plain", 0, NULL, NULL, spread, ask, forwards, backwards};
