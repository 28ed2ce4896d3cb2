/* What the stages of the general kernel share. */
#ifndef TRICKCORE_TURNS_H
#define TRICKCORE_TURNS_H

#include "quick_stages.h"

/* A stage that is going on. Each lane that is in it makes one move at a time, so `made` is the same for all.
 */
typedef struct {
    const tc_stage *stage;
    int index, has_begun, made; /* it has begun if the start is within it */
    Lanes opener, turn;
    Lanes happens; /* a mask of the lanes in which its condition holds */
} Turns;

INLINE int slot_of(const Turns *turns) { return tc_stage_slot(turns->index, turns->made); }

/* Returns a place among the stage's words. */
INLINE Lanes choose_random_word(const Deals *deals, const Turns *turns, const Lanes *is_legal) {
    const tc_stage *stage = turns->stage;
    Lanes count = all(0), place = all(0);
    for (int i = 0; i < stage->word_count; i++) count = minus(count, is_legal[i]);
    Lanes index = decide(&deals->dice, slot_of(turns), count);
    for (int i = 0; i + 1 < stage->word_count; i++) {
        index = plus(index, is_legal[i]);
        place = minus(place, index > -1);
    }
    return place;
}

/* Takes the highest bidder or TC_NOBODY, and a mask for each of the stage's words, in their order. */
INLINE Lanes choose_word(const Deals *deals, const Turns *turns, Lanes top, const Lanes *is_legal) {
    Lanes place;
    if (!is_quicks_move(deals, slot_of(turns))) place = choose_random_word(deals, turns, is_legal);
    else choose_quick_word(deals, turns->stage, slot_of(turns), &turns->turn, &top, is_legal, &place);
    return in_table(turns->stage->words, turns->stage->word_count, place);
}

/* Chooses one of the cards, and flips it in the hand. */
INLINE Lanes choose_stage_card(Deals *deals, const Turns *turns, const Lanes *choices, Lanes *hand) {
    Lanes card;
    if (!is_quicks_move(deals, slot_of(turns))) {
        take_card(&deals->dice, slot_of(turns), deals->width, choices, hand, &card);
        return card;
    }
    choose_quick_card(deals, turns->index, hand, choices, &card);
    for (int b = 0; b < deals->width; b++) hand[b] ^= only(card, b);
    return card;
}

/* The row that the lanes would play by if the word stood. */
INLINE Lanes row_after(const Deals *deals, Lanes word) {
    Lanes selects = in_table(deals->rules->selects, deals->rules->word_count, word);
    Lanes row = plus(selects & 0x7F, all(-1));
    return where(selects == 0, deals->row, where(selects < 0, with_trump(deals, row), row));
}

/* For a winning bid or a declaration. */
INLINE void take_effect(Deals *deals, Lanes lanes, Lanes seat, Lanes word) {
    const tc_rules *rules = deals->rules;
    deals->row = where(lanes, row_after(deals, word), deals->row);
    if (!rules->may_sit_out) return;
    lanes &= (in_table(rules->is_alone, rules->word_count, word) != 0) & ~is_among(seat, deals->sitting_out);
    deals->sitting_out |= (allies_of(deals, seat) ^ seat_bit(seat)) & lanes;
}

#endif
