/* The plain tier, in standard C. Its loops are shaped so that a compiler can vectorise them. */
#include <stddef.h>
#include <string.h>

#include "kernels.h"

static void spread(const uint64_t *sets, int count, const uint8_t *deck, int size, uint8_t *out) {
    uint8_t place[128];
    uint64_t members[2] = {0, 0};
    for (int i = 0; i < size; i++) {
        place[deck[i]] = (uint8_t)i;
        members[deck[i] >> 6] |= (uint64_t)1 << (deck[i] & 63);
    }
    memset(out, 0, (size_t)count * size);
    for (int set = 0; set < count; set++, out += size)
        for (int word = 0; word < 2; word++)
            for (uint64_t left = sets[2 * set + word] & members[word]; left; left &= left - 1)
                out[place[64 * word + tc_lowest(left)]] = 1;
}

static void add_rows(const int16_t *rows, int width, const uint16_t *chosen, int count, int16_t *sums) {
    for (int first = 0; first < width; first += 64) {
        int16_t part[64];
        memcpy(part, sums + first, sizeof part);
        for (int i = 0; i < count; i++) {
            const int16_t *row = rows + (size_t)chosen[i] * width + first;
            for (size_t j = 0; j < 64; j++) part[j] = (int16_t)(part[j] + row[j]);
        }
        memcpy(sums + first, part, sizeof part);
    }
}

static void multiply(const int16_t *weights, const int16_t *in, int inputs, int outputs, int32_t *sums) {
    for (int first = 0; first < outputs; first += 64) {
        int32_t part[64];
        memcpy(part, sums + first, sizeof part);
        for (int i = 0; i < inputs; i += 2) {
            const int16_t *row = weights + (size_t)i * outputs + 2 * first;
            int16_t even = in[i], odd = in[i + 1];
            if (!(even | odd)) continue;
            for (size_t j = 0; j < 64; j++) part[j] += even * row[2 * j] + odd * row[2 * j + 1];
        }
        memcpy(sums + first, part, sizeof part);
    }
}

const tc_tier tc_plain = {"plain", 0, NULL, NULL, spread, add_rows, multiply};
