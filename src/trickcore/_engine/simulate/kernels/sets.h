/* Sets of cards: `width` vectors, each with eight cards to a lane. */
#ifndef TRICKCORE_SETS_H
#define TRICKCORE_SETS_H

#include "lanes.h"

typedef Lanes Set[TC_SET_BYTES];

/* Byte b of the set that has just this card. That set is empty for TC_NONE. */
INLINE Lanes only(Lanes card, int b) { return in_row(BIT_AT, card & 7) & ((card & ~7) == all(8 * b)); }

INLINE Lanes overlaps(int width, const Lanes *set, const uint8_t *cards) {
    Lanes shared = all(0);
    for (int b = 0; b < width; b++) shared |= set[b] & all(cards[b]);
    return shared != 0;
}

INLINE Lanes count_among(int width, const Lanes *set, const uint8_t *cards) {
    Lanes count = all(0);
    for (int b = 0; b < width; b++)
        if (cards[b]) count = plus(count, count_bits(set[b] & all(cards[b])));
    return count;
}

INLINE Lanes satisfies(const tc_holding *holding, int width, const Lanes *hand) {
    return (count_among(width, hand, holding->cards) > all(holding->size - 1)) &
           ~overlaps(width, hand, holding->without);
}

/* Takes `unwanted` out of the set, in the lanes of `mask` where that leaves some card. */
INLINE void avoid(int width, Lanes *set, const Lanes *unwanted, Lanes mask) {
    Lanes left = all(0);
    for (int b = 0; b < width; b++) left |= set[b] & ~unwanted[b];
    mask &= left != 0;
    for (int b = 0; b < width; b++) set[b] &= ~(unwanted[b] & mask);
}

/* Returns the set's size, and notes how many of its cards come before each byte. */
INLINE Lanes count_cards(int width, const Lanes *set, Lanes *before) {
    Lanes total = all(0);
    for (int b = 0; b < width; b++) {
        before[b] = total;
        total = plus(total, count_bits(set[b]));
    }
    return total;
}

/* The place in a byte of the bit that has `index` others below it, found by halving. */
INLINE Lanes nth_bit(Lanes byte, Lanes index) {
    Lanes place = all(0);
    for (int half = 4; half; half /= 2) {
        Lanes low = byte & all((1 << half) - 1), below = half > 1 ? in_row(NIBBLE_SIZE, low) : low;
        Lanes is_low = below > index;
        byte = where(is_low, low, (Lanes)((Words)byte >> half));
        index = minus(index, below & ~is_low);
        place |= all(half) & ~is_low;
    }
    return place;
}

/* Finds the card of `choices` with that index, and takes it out of `from`. */
INLINE Lanes take_nth(int width, const Lanes *choices, const Lanes *before, Lanes index, Lanes *from) {
    Lanes byte = choices[0], skipped = all(0), which = all(width - 1);
    for (int b = 1; b < width; b++) {
        Lanes earlier = before[b] > index;
        byte = where(earlier, byte, choices[b]);
        skipped = where(earlier, skipped, before[b]);
        which = plus(which, earlier);
    }
    Lanes place = nth_bit(byte, minus(index, skipped)), bit = in_row(BIT_AT, place);
    for (int b = 0; b < width; b++) from[b] ^= bit & (which == all(b));
    return (Lanes)((Words)which << 3) | place;
}

/* A whole decision among cards, for the dealing and the stages. */
ROUTINE void take_card(const tc_dice *dice, int slot, int width, const Lanes *choices, Lanes *from, Lanes *card) {
    Set before;
    Lanes index = decide(dice, slot, count_cards(width, choices, before));
    *card = take_nth(width, choices, before, index, from);
}

#endif
