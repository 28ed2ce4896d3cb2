/* What Quick makes of a rule set. players/quick/ works it out, and has the same player for one game. */
#ifndef TRICKCORE_QUICK_TABLES_H
#define TRICKCORE_QUICK_TABLES_H

#include "tables.h"

/* Quick narrows its cards down, and plays the first of those left in one of these orders. */
enum {
    TC_CHEAPEST, /* the fewest points, and then the lowest rank */
    TC_RICHEST,  /* the most points, and then the lowest rank */
    TC_HIGHEST,  /* likewise the highest rank; or where tricks are avoided, the most dangerous */
    TC_ORDERS
};

/* A hand is judged under a row, or under one of these two. */
enum { TC_ROW_IN_FORCE = TC_ROWS - 2, TC_BEST_OPEN_ROW };

enum {
    TC_MEAN_STRENGTH = 48,
    TC_MOST_STRENGTH = 119,
    TC_NEVER = 127,         /* a strength that no hand has, even with luck */
    TC_APPEAL_OF_PASS = 128 /* a word has this, plus the hand's strength beyond what the word needs */
};

typedef struct {
    uint8_t place[TC_CARDS];   /* by card; the highest comes first */
    uint8_t card_at[TC_CARDS]; /* the other way round */
    tc_by_nibble nibble_place;
} tc_order;

/* One for each tc_ranking. */
typedef struct {
    tc_order orders[TC_ORDERS];
    int8_t worth[TC_CARDS]; /* points, from -15 to 15; above 0 for those that an average trick brings */
} tc_card_values;

typedef struct tc_quick {
    /* Card play. */
    int has_points, has_trick_bids;
    int worth_a_trump;             /* the least that a trick must hold for a trump that is not owed */
    tc_set small;                  /* the cards with the fewest points */
    uint8_t suit_if_small[TC_CARDS]; /* or TC_NONE */
    tc_by_row ranking, avoids_tricks;
    uint8_t later[TC_SEATS][16];   /* by place in the trick and leader, a mask of the seats still to play */
    /* By a bid of tricks: with how many tricks won one more would hurt, and whether it is a nil to attack. */
    uint8_t ducks_from[TC_WORDS], ducks_up_to[TC_WORDS], is_nil[TC_WORDS];
    uint8_t is_worth_taking[TC_CARDS]; /* by turn-up */
    tc_by_row meld_appeal[TC_MELDS];   /* 0 for one that it never declares */
    /* The stages. */
    uint32_t rows, open_rows; /* masks: those that a deal may have, and those that a soloist may yet choose */
    int counts_turn_up;       /* it will go to the soloist */
    int chooses_row_after[TC_STAGES];
    uint8_t judged_under[TC_WORDS], needs[TC_WORDS], needs_to_double[TC_WORDS];
    uint8_t tricks_to_bid[16]; /* by an eighth of the strength */
    tc_by_nibble strength[TC_ROWS];
    tc_card_values *values;    /* they lie after the struct */
} tc_quick;

/* Quick's luck is a byte: the sum of the bytes of its hand, plus a number for the seed and the slot, times
 * this. So it depends on nothing that the seat cannot see. */
enum { TC_LUCK_FACTOR = 157 };

static inline int tc_luck_of_slot(uint64_t key, int slot) {
    tc_dice dice = {key, 0, -1, 0};
    return (int)(tc_slot_key(&dice, slot) >> 24);
}

#endif
