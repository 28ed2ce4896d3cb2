/* What Quick means to do in a trick. Both kernels use this, and players/quick/card_choice.pxd explains it. */
#ifndef TRICKCORE_QUICK_PLAN_H
#define TRICKCORE_QUICK_PLAN_H

#include "quick_tables.h"
#include "tricks.h"

/* Where its luck comes from. */
typedef struct {
    uint64_t key;
    int steady_lanes; /* the dice add to the luck of the lanes after these */
} Luck;

INLINE Lanes luck_at(const Luck *luck, const tc_dice *dice, int slot, Lanes hand_sum) {
    hand_sum = plus(hand_sum, all(tc_luck_of_slot(luck->key, slot)));
    if (luck->steady_lanes < LANES)
        hand_sum =
            plus(hand_sum, roll_alike(dice, slot, 256) & (lane_numbers() > all(luck->steady_lanes - 1)));
    return times(hand_sum, TC_LUCK_FACTOR);
}

/* 0 to 3 half of the time, and otherwise a number that is no suit. */
INLINE Lanes suit_on_a_whim(Lanes luck) { return ((Lanes)((Words)luck >> 5) & 3) | ((luck < 0) & 8); }

/* All but `pot` are masks. */
typedef struct {
    Lanes pot; /* the worth of the cards on the table */
    Lanes ducks, covers, is_ally_winning, is_last, has_duty;
    Lanes is_best_safe, has_sure_winner;
} Situation;

typedef struct { Lanes takes, may_trump, feeds; } Plan;

INLINE Plan plan_reply(const tc_quick *quick, const Situation *now) {
    Lanes leaves_it = now->is_ally_winning & ~now->covers;
    Lanes feeds = leaves_it & (now->is_last | now->is_best_safe) & ~now->ducks;
    Lanes takes = ~now->ducks & ~feeds & (~leaves_it | now->has_sure_winner);
    return (Plan){takes, now->has_duty | (now->pot > all(quick->worth_a_trump - 1)), feeds};
}

#endif
