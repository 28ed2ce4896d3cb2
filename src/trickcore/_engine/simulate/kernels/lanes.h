/* One game in each byte of a vector. A comparison gives -1 or 0 in each lane, which the code uses as a mask.
 *
 * The includer supplies LANES, TARGET and these intrinsics:
 *   LOWER, HIGHER    the least and the greatest of unsigned bytes
 *   BLEND            a choice by a mask
 *   SHUFFLE          row[index], in a row of 16 bytes
 *   OR_ZERO          changes an index so that SHUFFLE gives 0 for one outside the row
 *   WORD_BITS        a bit for each 32-bit lane of a mask of those
 *   MULTIPLY_PAIRS   the products of 16-bit numbers, summed in pairs
 *   COUNT_BITS       optional: the bits that are set in each byte
 *
 * The kernels restate _engine/rules and playout.pxd, draw for draw, and the tests hold them equal. */
#ifndef TRICKCORE_LANES_H
#define TRICKCORE_LANES_H

#include <string.h>

#include "kernels.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define ROUTINE static __attribute__((noinline)) TARGET

typedef int8_t Lanes __attribute__((vector_size(LANES)));
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef uint32_t Words __attribute__((vector_size(LANES)));
typedef int32_t Ints __attribute__((vector_size(LANES)));

static const uint8_t BIT_AT[16] = {1, 2, 4, 8, 16, 32, 64, 128};
static const uint8_t NIBBLE_SIZE[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

/* One load fills a vector from the table. For a constant, gcc would take three steps instead. */
INLINE Lanes all(int value) {
    if (!__builtin_constant_p(value) || value == 0 || value == -1) return (Lanes){0} + (int8_t)value;
    return (Lanes)((Words){0} + tc_repeated_bytes[(uint8_t)value]);
}

INLINE Lanes plus(Lanes a, Lanes b) { return (Lanes)((Bytes)a + (Bytes)b); }
INLINE Lanes minus(Lanes a, Lanes b) { return (Lanes)((Bytes)a - (Bytes)b); }
INLINE Lanes lower(Lanes a, Lanes b) { return (Lanes)LOWER(a, b); }
INLINE Lanes higher(Lanes a, Lanes b) { return (Lanes)HIGHER(a, b); }
INLINE Lanes where(Lanes mask, Lanes yes, Lanes no) { return (Lanes)BLEND(mask, yes, no); }
INLINE Lanes in_row(const void *row, Lanes index) { return (Lanes)SHUFFLE(row, index); }
INLINE int any(Lanes mask) { return WORD_BITS((Ints)mask != 0) != 0; }
INLINE Lanes high_nibble(Lanes byte) { return (Lanes)((Words)byte >> 4) & all(15); }
INLINE void store(void *out, Lanes value) { memcpy(out, &value, LANES); }

INLINE Lanes load(const void *from) {
    Lanes value;
    memcpy(&value, from, LANES);
    return value;
}

/* table[index], or 0 for an index past the table's last row. */
INLINE Lanes in_table(const uint8_t *table, int size, Lanes index) {
    Lanes found = all(0);
    for (int row = 0; row < size; row += 16)
        found |= in_row(table + row, (Lanes)OR_ZERO(minus(index, all(row))));
    return found;
}

INLINE Lanes times(Lanes value, int factor) { return (Lanes)((Bytes)value * (uint8_t)factor); }

INLINE Lanes lane_numbers(void) {
    Lanes numbers;
    for (int lane = 0; lane < LANES; lane++) numbers[lane] = (int8_t)lane;
    return numbers;
}

INLINE Lanes has_bit(Lanes bits, int bit) { return (bits & all(bit)) != 0; }

INLINE Lanes count_bits(Lanes byte) {
#ifdef COUNT_BITS
    return (Lanes)COUNT_BITS(byte);
#else
    return plus(in_row(NIBBLE_SIZE, byte & all(15)), in_row(NIBBLE_SIZE, high_nibble(byte)));
#endif
}

/* A mask of seats with just that one, or with none for TC_NOBODY. */
INLINE Lanes seat_bit(Lanes seat) { return in_row(BIT_AT, seat); }
INLINE Lanes includes(Lanes seats, int seat) { return has_bit(seats, 1 << seat); }
INLINE Lanes is_among(Lanes seat, Lanes seats) { return (seats & seat_bit(seat)) != 0; }
INLINE Lanes every_seat(int players) { return all((1 << players) - 1); }

INLINE Lanes seats_after(Lanes seat, Lanes steps, int players) {
    seat = plus(seat, steps);
    return lower(seat, minus(seat, all(players)));
}

/* The first of some seats that comes after this one. */
INLINE Lanes next_of(Lanes seats, Lanes seat, int players) {
    Lanes found = seat;
    for (int steps = players - 1; steps; steps--) {
        Lanes later = seats_after(seat, all(steps), players);
        found = where(is_among(later, seats), later, found);
    }
    return found;
}

/* That seat if it is one of them, or else the next that is. */
INLINE Lanes first_of(Lanes seats, Lanes seat, int players) {
    return where(is_among(seat, seats), seat, next_of(seats, seat, players));
}

/* A number below a bound for each lane. Round i serves byte i of every 32-bit word, and has bounds[i]. */
INLINE Lanes roll_words(const tc_dice *dice, int slot, const Words *bounds) {
    uint32_t key = tc_slot_key(dice, slot);
    Words drawn[4];
    for (int byte = 0; byte < 4; byte++) {
        Words x = (Words)load(tc_factor_at(byte) + (unsigned)dice->lane / 4) * key;
        drawn[byte] = (x >> 8) * bounds[byte];
    }
    return (Lanes)((drawn[0] >> 24 | (drawn[1] >> 16 & 0xFF00u)) |
                   ((drawn[2] >> 8 & 0xFF0000u) | (drawn[3] & 0xFF000000u)));
}

INLINE Lanes roll(const tc_dice *dice, int slot, Lanes bound) {
    Words all_four = (Words)bound;
    Words bounds[4] = {all_four << 24 >> 24, all_four << 16 >> 24, all_four << 8 >> 24, all_four >> 24};
    return roll_words(dice, slot, bounds);
}

/* With the same bound in every lane. */
INLINE Lanes roll_alike(const tc_dice *dice, int slot, uint32_t bound) {
    Words each = (Words){0} + bound, bounds[4] = {each, each, each, each};
    return roll_words(dice, slot, bounds);
}

INLINE Lanes decide(const tc_dice *dice, int slot, Lanes moves) {
    return slot == dice->forced_slot ? all(dice->forced_index) : roll(dice, slot, moves);
}

/* For the tests. `moved` is a mask of the lanes that made the move. */
INLINE void trace_move(tc_trace *trace, Lanes moved, Lanes seat, Lanes action) {
    if (__builtin_expect(trace != NULL, 0) && moved[trace->lane]) {
        trace->seats[trace->size] = (uint8_t)seat[trace->lane];
        trace->moves[trace->size++] = (uint8_t)action[trace->lane];
    }
}

#endif
