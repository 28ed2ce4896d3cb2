/* One game in each byte of a vector, and what both kernels do with those. The includer supplies LANES,
 * TARGET and four intrinsics. A comparison gives -1 or 0 in each lane, which the code uses as a mask.
 *
 * The kernels restate playout.pxd, draw for draw, and a test holds them equal to it. */
#ifndef TRICKCORE_LANES_H
#define TRICKCORE_LANES_H

#include <string.h>

#define INLINE static inline __attribute__((always_inline)) TARGET

typedef int8_t Lanes __attribute__((vector_size(LANES)));
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef uint32_t Words __attribute__((vector_size(LANES)));

enum { TRUMP_GROUP = 4, NO_GROUP = 5, SUIT_TRUMP_POWER = 16 };

INLINE Lanes all(int value) { return (Lanes){0} + (int8_t)value; }
INLINE Lanes plus(Lanes a, Lanes b) { return (Lanes)((Bytes)a + (Bytes)b); }
INLINE Lanes minus(Lanes a, Lanes b) { return (Lanes)((Bytes)a - (Bytes)b); }
INLINE Lanes lower(Lanes a, Lanes b) { return (Lanes)LOWER(a, b); }
INLINE Lanes higher(Lanes a, Lanes b) { return (Lanes)HIGHER(a, b); }
INLINE Lanes where(Lanes mask, Lanes yes, Lanes no) { return (Lanes)BLEND(mask, yes, no); }
INLINE Lanes in_row(const uint8_t *row, Lanes index) { return (Lanes)SHUFFLE(row, index); }
INLINE void store(uint8_t *out, Lanes value) { memcpy(out, &value, LANES); }

/* table[index]. The shuffle gives zero for a negative index, so each row is stored over the one before. */
INLINE Lanes in_table(const uint8_t *table, int size, Lanes index) {
    Lanes found = in_row(table, index);
    for (int row = 16; row < size; row += 16) {
        Lanes offset = minus(index, all(row));
        found = where(offset < 0, found, in_row(table + row, offset));
    }
    return found;
}

/* A xoshiro128+ for each lane. Those of `state[i]` serve byte i of each 32-bit word. */
typedef struct { Words state[4][4]; } Generators;

INLINE void seed_generators(Generators *generators, const uint32_t *seeds) {
    for (int lane = 0; lane < LANES; lane++)
        for (int word = 0; word < 4; word++)
            generators->state[lane % 4][word][lane / 4] = seeds[4 * lane + word];
}

INLINE Lanes draw_below(Generators *generators, Lanes bound) {
    Words drawn = {0};
    for (int byte = 0; byte < 4; byte++) {
        Words *s = generators->state[byte];
        Words product = ((s[0] + s[3]) >> 8) * (((Words)bound >> (8 * byte)) & 255);
        Words shifted = s[1] << 9;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= shifted;
        s[3] = s[3] << 11 | s[3] >> 21;
        drawn = drawn >> 8 | (product & 0xFF000000u);
    }
    return (Lanes)drawn;
}

typedef struct { Lanes led, power, best_place, points; } Tricks;

INLINE Tricks new_tricks(const tc_rules *rules, int number) {
    int bonus = rules->points_per_trick + (number == rules->trick_count - 1 ? rules->last_trick : 0);
    return (Tricks){all(NO_GROUP), all(0), all(0), all(bonus)};
}

/* Returns the card's group. With no trump suit, `trump` equals TRUMP_GROUP, which changes no order. */
INLINE Lanes lay(const tc_rules *rules, int deck_size, Tricks *tricks, int place, Lanes card, Lanes trump) {
    Lanes group = in_table(rules->group, deck_size, card);
    Lanes of_trump_suit = group == trump;
    Lanes power = plus(in_table(rules->power, deck_size, card), of_trump_suit & SUIT_TRUMP_POWER);
    group = where(of_trump_suit, all(TRUMP_GROUP), group);
    tricks->led = where(tricks->led == NO_GROUP, group, tricks->led);
    power &= (group == tricks->led) | (group == TRUMP_GROUP);
    tricks->best_place = where(power > tricks->power, all(place), tricks->best_place);
    tricks->power = higher(tricks->power, power);
    tricks->points = plus(tricks->points, in_table(rules->points, deck_size, card));
    return group;
}

INLINE Lanes seats_after(Lanes seat, Lanes steps, int players) {
    seat = plus(seat, steps);
    return lower(seat, minus(seat, all(players)));
}

/* Hands are kept in playing order, so after a trick they turn until its winner's is first. */
INLINE void rotate_hands(Lanes *hands, int stride, int used, int players, Lanes steps) {
    for (int step = 1; step < players; step *= 2) {
        Lanes turns = (steps & all(step)) == all(step);
        for (int i = 0; i < used; i++) {
            Lanes turned[TC_MAX_SEATS];
            for (int place = 0; place < players; place++)
                turned[place] =
                    where(turns, hands[(place + step) % players * stride + i], hands[place * stride + i]);
            for (int place = 0; place < players; place++) hands[place * stride + i] = turned[place];
        }
    }
}

INLINE void award(Lanes *points, int players, Lanes winner, Lanes won) {
    for (int seat = 0; seat < players; seat++) points[seat] = plus(points[seat], won & (winner == all(seat)));
}

/* The count of a game that the side with the most points wins. */
INLINE void count_sides(const tc_rules *rules, int players, const Lanes *points, tc_block *block) {
    Lanes totals[TC_MAX_SEATS], best = all(0), winners = all(0);
    for (int seat = 0; seat < players; seat++) {
        totals[seat] = all(0);
        for (int partner = seat % rules->sides; partner < players; partner += rules->sides)
            totals[seat] = plus(totals[seat], points[partner]);
        best = higher(best, totals[seat]);
        store(block->totals[seat], totals[seat]);
    }
    for (int seat = 0; seat < players; seat++) winners |= (totals[seat] == best) & all(1 << seat);
    store(block->winners, winners & (winners != all((1 << players) - 1)));
}

#endif
