/* Sets of cards: `width` vectors, each with eight cards to a lane. */
#ifndef TRICKCORE_SETS_H
#define TRICKCORE_SETS_H

#include "lanes.h"

typedef Lanes Set[TC_SET_BYTES];

/* Byte b of the set that has just this card. That set is empty for TC_NONE. */
INLINE Lanes only(Lanes card, int b) {
    return in_row(BIT_AT, card & all(7)) & ((card & all(~7)) == all(8 * b));
}

INLINE Lanes has_card(int width, const Lanes *set, Lanes card) {
    Lanes found = all(0);
    for (int b = 0; b < width; b++) found |= set[b] & only(card, b);
    return found != 0;
}

INLINE Lanes overlap(int width, const Lanes *set, const Lanes *other) {
    Lanes shared = all(0);
    for (int b = 0; b < width; b++) shared |= set[b] & other[b];
    return shared != 0;
}

INLINE Lanes size_of(int width, const Lanes *set) {
    Lanes count = all(0);
    for (int b = 0; b < width; b++) count = plus(count, count_bits(set[b]));
    return count;
}

/* The sum of a number for each of the set's cards. */
INLINE Lanes sum_of(int width, const Lanes *set, const tc_by_nibble table) {
    Lanes sum = all(0);
    for (int b = 0; b < width; b++)
        sum =
            plus(sum, plus(in_row(table[b][0], set[b] & all(15)), in_row(table[b][1], high_nibble(set[b]))));
    return sum;
}

INLINE Lanes highest_in_byte(Lanes byte, const tc_by_nibble table, int b) {
    return higher(in_row(table[b][0], byte & all(15)), in_row(table[b][1], high_nibble(byte)));
}

/* The highest such number, or 0 for an empty set. */
INLINE Lanes highest_of(int width, const Lanes *set, const tc_by_nibble table) {
    Lanes found = all(0);
    for (int b = 0; b < width; b++) found = higher(found, highest_in_byte(set[b], table, b));
    return found;
}

/* In the lanes of `mask` where the set has some wanted card, keeps only those. Returns these lanes. */
INLINE Lanes prefer(int width, Lanes *set, const Lanes *wanted, Lanes mask) {
    mask &= overlap(width, set, wanted);
    for (int b = 0; b < width; b++) set[b] &= wanted[b] | ~mask;
    return mask;
}

/* Likewise for the cards that are not unwanted. */
INLINE Lanes avoid(int width, Lanes *set, const Lanes *unwanted, Lanes mask) {
    Lanes left = all(0);
    for (int b = 0; b < width; b++) left |= set[b] & ~unwanted[b];
    mask &= left != 0;
    for (int b = 0; b < width; b++) set[b] &= ~(unwanted[b] & mask);
    return mask;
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

/* By nibble, the places of its set bits: bit i has the low bit of the i-th place, and bit 4 + i the high one.
 * So 1010, whose places are 1 and 3, has 0010 0011. */
static const uint8_t NIBBLE_PLACES[16] = {0x00, 0x00, 0x01, 0x02, 0x10, 0x20, 0x21, 0x42,
                                          0x11, 0x22, 0x23, 0x46, 0x32, 0x64, 0x65, 0xCA};
static const uint8_t BOTH_BITS_AT[16] = {0x11, 0x22, 0x44, 0x88};

/* The place in a byte of the bit that has `index` others below it. */
INLINE Lanes nth_bit(Lanes byte, Lanes index) {
    Lanes past_low = minus(index, in_row(NIBBLE_SIZE, byte & all(15))), is_low = past_low < 0;
    Lanes places =
        where(is_low, in_row(NIBBLE_PLACES, byte & all(15)), in_row(NIBBLE_PLACES, high_nibble(byte)));
    places &= in_row(BOTH_BITS_AT, lower(index, past_low));
    return (~is_low & all(4)) | lower(places & all(~15), all(2)) | lower(places & all(15), all(1));
}

/* Finds the card of `choices` with that index, and flips it in `flipped` unless that is NULL. */
INLINE Lanes take_nth(int width, const Lanes *choices, const Lanes *before, Lanes index, Lanes *flipped) {
    Lanes byte = choices[0], within = index, which = all(width - 1);
    for (int b = 1; b < width; b++) {
        Lanes past = minus(index, before[b]), earlier = past < 0;
        byte = where(earlier, byte, choices[b]);
        within = lower(within, past); /* as unsigned bytes, so that one below zero never counts */
        which = plus(which, earlier);
    }
    Lanes place = nth_bit(byte, within), bit = in_row(BIT_AT, place);
    for (int b = 0; b < width && flipped; b++) flipped[b] ^= bit & (which == all(b));
    return (Lanes)((Words)which << 3) | place;
}

/* A whole decision among cards, for the dealing and the stages. */
ROUTINE void take_card(const tc_dice *dice, int slot, int width, const Lanes *choices, Lanes *from,
                       Lanes *card) {
    Set before;
    Lanes index = decide(dice, slot, count_cards(width, choices, before));
    *card = take_nth(width, choices, before, index, from);
}

#endif
