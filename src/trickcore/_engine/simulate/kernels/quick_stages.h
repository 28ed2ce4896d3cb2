/* Quick's moves in the stages, in the general kernel. It restates players/quick/stage_choice.pxd. */
#ifndef TRICKCORE_QUICK_STAGES_H
#define TRICKCORE_QUICK_STAGES_H

#include "quick_cards.h"

/* A hand's strength under each row that a deal may have, and under the two that stand for a row. */
typedef struct {
    Lanes under[TC_ROWS];
    Lanes best_open_row;
} Strengths;

INLINE void judge_hand(const Deals *deals, const Lanes *hand, Strengths *strengths) {
    const tc_quick *quick = deals->quick;
    Lanes in_force = all(0), best = all(-1), best_row = deals->row;
    for (uint32_t rows = quick->rows; rows; rows &= rows - 1) {
        int row = tc_lowest(rows);
        Lanes strength = lower(sum_of(deals->width, hand, quick->strength[row]), all(TC_MOST_STRENGTH));
        strengths->under[row] = strength;
        in_force = where(deals->row == all(row), strength, in_force);
        if (!(quick->open_rows >> row & 1)) continue;
        best_row = where(strength > best, all(row), best_row);
        best = where(strength > best, strength, best);
    }
    strengths->under[TC_ROW_IN_FORCE] = in_force, strengths->under[TC_BEST_OPEN_ROW] = best;
    strengths->best_open_row = best_row;
}

/* For an offer that differs from lane to lane. `needs` is by word. */
INLINE Lanes margin_for(const Deals *deals, const Strengths *strengths, const uint8_t *needs, Lanes offer) {
    const tc_quick *quick = deals->quick;
    Lanes row = in_table(quick->judged_under, deals->rules->word_count, offer), strength = all(0);
    for (uint32_t rows = quick->rows | 3u << TC_ROW_IN_FORCE; rows; rows &= rows - 1)
        strength = where(row == all(tc_lowest(rows)), strengths->under[tc_lowest(rows)], strength);
    return minus(strength, in_table(needs, deals->rules->word_count, offer));
}

/* Returns a place among the stage's words. `top` is the highest bidder so far, or TC_NOBODY. */
ROUTINE void choose_quick_word(const Deals *deals, const tc_stage *stage, int slot, const Lanes *seat,
                               const Lanes *top, const Lanes *is_legal, Lanes *place) {
    const tc_rules *rules = deals->rules;
    const tc_quick *quick = deals->quick;
    Strengths strengths;
    Set hand;
    copy_hand(deals, *seat, hand);
    Lanes luck = luck_at(&deals->luck, &deals->dice, slot, sum_of_bytes(deals->width, hand));
    for (int b = 0; b < deals->width && quick->counts_turn_up; b++) hand[b] |= only(deals->turn_up, b);
    judge_hand(deals, hand, &strengths);
    Lanes daring = (Lanes)((Words)luck >> 5) & 7, standing = of_seat(deals, deals->bids, *top);
    Lanes may_outbid = ~allied(deals, *seat, *top), most = all(0);
    Lanes strength = plus(strengths.under[TC_ROW_IN_FORCE], daring);
    Lanes tricks = in_row(quick->tricks_to_bid, (Lanes)((Words)strength >> 3) & 15);
    *place = all(0);
    for (int i = 0; i < stage->word_count; i++) {
        int word = stage->words[i];
        Lanes margin = all(0);
        if (stage->bids_tricks) margin = minus(lower(tricks, all(i)), higher(tricks, all(i)));
        else if (word == stage->throw_in) margin = all(1);
        else if (word == stage->hold)
            margin = plus(margin_for(deals, &strengths, quick->needs, standing), daring);
        else if (word == stage->first_double)
            margin = plus(margin_for(deals, &strengths, quick->needs_to_double, standing), daring);
        else if (word != rules->pass_word)
            margin =
                plus(minus(strengths.under[quick->judged_under[word]] & may_outbid, all(quick->needs[word])),
                     daring & may_outbid);
        Lanes appeal = plus(margin, all(TC_APPEAL_OF_PASS)) & is_legal[i];
        *place = where(higher(appeal, most) == most, *place, all(i));
        most = higher(appeal, most);
    }
}

/* A card to call, to discard or to pass. */
ROUTINE void choose_quick_card(Deals *deals, int index, const Lanes *hand, const Lanes *choices,
                               Lanes *card) {
    const tc_rules *rules = deals->rules;
    Shape shape = any_shape(deals);
    Lanes row = deals->row, is_high = by_row(deals, deals->quick->avoids_tricks) != 0;
    Set cards, trumps;
    if (deals->quick->chooses_row_after[index]) {
        Strengths strengths;
        judge_hand(deals, hand, &strengths);
        row = strengths.best_open_row;
    }
    for (int b = 0; b < shape.width; b++) {
        cards[b] = choices[b];
        trumps[b] = rules->trumps.by_row ? in_table(rules->trumps.by_row[b], TC_ROWS, row)
                                         : all(rules->trumps.usual[b]);
    }
    if (rules->stages[index].calls_partner) {
        avoid(shape.width, cards, hand, all(-1));
        prefer(shape.width, cards, trumps, is_high = all(-1));
    }
    avoid(shape.width, cards, trumps, ~is_high);
    read_rows(deals);
    *card = all(0);
    pick_first(deals, shape, TC_CHEAPEST, cards, ~is_high, card);
    pick_first(deals, shape, TC_HIGHEST, cards, is_high, card);
}

#endif
