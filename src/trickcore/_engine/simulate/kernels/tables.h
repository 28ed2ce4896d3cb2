/* What a game kernel reads and writes. A card is its action number here, and a word is its place among the
 * words of the rules. A mask of seats has a bit for each. */
#ifndef TRICKCORE_TABLES_H
#define TRICKCORE_TABLES_H

#include <stdint.h>

#include "../../rules/rule_limits.h"
#include "dice.h"

enum {
    TC_STOCK = TC_SEATS, /* as a place for cards, after the hands; the discards follow it */
    TC_PLACES = TC_SEATS + 2,
    TC_CARDS = 80,       /* tables are padded to whole rows of 16 */
    TC_SET_BYTES = 10,
    TC_NOBODY = 15,
    TC_NONE = 127,       /* no card or word, or one that is hidden */
    TC_SOLOIST = 16,     /* a role is a seat, one of these two, or TC_HOLDER plus a card */
    TC_AFTER_SOLOIST,
    TC_HOLDER = 32,
    TC_ROWS_PER_TRICK = 5, /* a row is a Play of trick.pxd */
    TC_ROWS = 32
};

/* The parts of a duty to follow, as bits. */
enum {
    TC_MUST_FOLLOW = 1, TC_MUST_TRUMP = 2, TC_MUST_OVERTRUMP = 4, TC_MUST_WIN = 8, TC_SPARES_PARTNER = 16,
    TC_JASS = 32
};

enum { TC_SWAP_ON_LEAD = 1, TC_SWAP_NEEDS_TRICK = 2 };

/* A card's key orders it in a trick. An excuse has 0. A plain card has its suit plus one in the high four
 * bits, and its rank in the low four. A trump has TC_TRUMP_KEY plus its rank. */
enum { TC_TRUMP_KEY = 0x50, TC_RANKS = 96 };

/* The columns of tc_ranking.members: 1 to 4 for the plain suits, and these. */
enum { TC_ANY_CARD = 0, TC_TRUMPS = 8 /* plus the promoted suit */ };

typedef uint8_t tc_set[TC_SET_BYTES]; /* eight cards to a byte */

typedef uint8_t tc_by_row[TC_ROWS];
typedef uint8_t tc_by_nibble[TC_SET_BYTES][2][16]; /* a number for each half of each byte of a set */

/* Cards that may be named by the trump. */
typedef struct {
    tc_set usual;
    const tc_by_row *by_row; /* by byte of the set; or NULL if they are the usual ones in every row */
} tc_cards;

/* How the cards stand. Rows that differ only in which suit is *promoted* to trumps, in its own order, share
 * one. So Bridge has one ranking, and Euchre has one for each pair of bowers. */
typedef struct {
    uint8_t key[TC_CARDS], points[TC_CARDS];
    /* These are by byte of a set. */
    uint8_t members[TC_SET_BYTES][16], allowed[TC_SET_BYTES][16]; /* the second adds the excuse */
    uint8_t stronger[TC_SET_BYTES][TC_RANKS]; /* by rank, the cards of any group with a higher one */
    uint8_t highest_rank[TC_SET_BYTES];
    tc_by_nibble nibble_points, nibble_rank; /* the sum, and the highest */
} tc_ranking;

/* Some of tc_rules.nodes. A size of 0 is no formula. */
typedef struct { int start, size; } tc_program;

typedef struct {
    int kind, leads, names_trump, size, takes_turn_up, keeps_discards, may_pass, is_heard_by_formulas;
    int calls_partner, bids_tricks, dealer_may_not_even, caps_side;
    int once, dealer_must_play, last_is_stuck, first_bid_wins, first_of_strain, is_ladder, rounds, doubles;
    int word_count, offer_count, lowest_offer, throw_in, hold, first_double;
    int notes_bidders;                        /* something asks who made an earlier bid */
    int has_conditions, conditions_read_bids; /* those of its words */
    tc_program when;
    uint8_t role[TC_SEATS], steps[TC_SEATS]; /* by dealer */
    uint8_t words[TC_WORDS];                 /* all that it may offer, in the order of legal moves */
    uint8_t ranks[TC_WORDS];                 /* in that order; 0 for a word that is no offer */
    uint8_t unusual[TC_WORDS];               /* the places of those for which more than a rank matters */
    int unusual_count;
    tc_set cards, last_resort, tiers[TC_TIERS];
} tc_stage;

typedef struct {
    tc_cards cards, without;
    int size;
} tc_holding;

typedef struct {
    tc_holding holding;
    int in_any_trick, on_lead, binds, trump_value;
    int can_wait; /* it binds, and will have other chances */
    tc_by_row family; /* the first meld with the same cards */
    tc_by_row is_of_trumps;
} tc_meld;

typedef struct {
    tc_cards cards, until;
    int is_on_called_suit, is_on_lead;
} tc_ban;

typedef struct {
    int op, operands[3], group, number;
    uint16_t values[TC_SEATS]; /* by seat, where its value is kept. Seats that must agree share a place. */
    int scored;                /* a mask with the first seat of each such place */
    tc_cards cards;
} tc_node;

typedef struct {
    int players, hand_size, deck_size, stock_size, trick_count, draw_count;
    int stock_used; /* how many of its cards are drawn or dealt in order */
    int has_turn_up, turns_up, turn_up_names_trump, opening_card; /* it `turns_up` a card of the stock */
    int row_count, ranking_count, first_trump_byte, has_late_duty, may_sit_out;
    int excuse, returns_excuse, pays_pip, is_french, excuse_price;
    int points_per_trick, last_trick, counts_in_threes, lowest_wins, vulnerable_seats;
    int least; /* a total is kept as its excess over this, which fits a byte */
    int auction_makes_sides, has_call, pass_word, swap_word, close_word, first_meld;
    int word_count, stage_count, meld_count, ban_count, value_count;
    int melds_in_any_trick;
    int has_small_values;              /* every word's fits a byte */
    int reads_held;                    /* some formula does */
    int counts_tricks, counts_points;  /* after every trick, since a condition or a closing needs them */
    tc_program score, ends_when;
    uint8_t leader[TC_SEATS];          /* a role, by dealer */
    uint8_t side[16], allies[16];      /* by seat, where no auction makes the sides */
    uint8_t suit[TC_CARDS], swap_for[TC_CARDS], swap_limits[TC_CARDS];
    uint8_t deduction[TC_CARDS];       /* by a side's number of cards */
    uint8_t printed[TC_SET_BYTES][16]; /* by suit, without the excuse */
    tc_set deck, excuses;
    tc_by_row ranking, promoted, trump, duty;
    tc_cards trumps, top_trump, pips;
    /* These are by word. */
    uint8_t rank[TC_WORDS], needs[TC_WORDS], stock_side[TC_WORDS], small_value[TC_WORDS], target[TC_WORDS];
    uint8_t is_alone[TC_WORDS];
    uint8_t selects[TC_WORDS]; /* 1 plus a row, or 0. With 0x80 added, it is a suit for the rules in force. */
    int32_t value[TC_NONE + 1];
    tc_program when[TC_WORDS];
    tc_set callable[TC_WORDS];
    tc_stage stages[TC_STAGES];
    tc_holding throw_in;
    tc_meld melds[TC_MELDS];
    tc_ban bans[TC_BANS + 1];
    const int *numbers;
    /* These three lie after the struct, since few rules need many. */
    tc_node *nodes;
    tc_ranking *rankings;
    tc_by_row *unused_rows; /* for tc_cards */
} tc_rules;

/* The cards to be dealt, and the room for them. Gaps that allow the same cards form a bin. */
typedef struct {
    int size, gap_count, bin_count;
    uint8_t cards[TC_CARDS];
    struct tc_gap { int place, room, bin; } gaps[TC_PLACES]; /* in the order of their bins */
} tc_pool;

/* The position that every lane starts from: what is known of it, and the pool that fills in the rest. */
typedef struct {
    int is_fresh, dealer, stage, stage_moves, turn, opener, first_leader, leader, drawn;
    int turns; /* of card play so far, counting those that a seat sat out */
    int row, turn_up, first_turn_up, soloist, exchanger, keeper, stock_side, called, takers, sitting_out;
    int top_bidder, out_of_auction, passed_rounds, doubles;
    int debtor, creditor, may_end_early, closer;
    uint8_t bids[TC_SEATS], points[TC_SEATS], points_at_closing[TC_SEATS], tricks_at_closing[TC_SEATS];
    int carry[TC_SEATS];
    uint8_t moves[TC_MOVE_PLACES];           /* of the current stage, as actions */
    uint8_t bidders[TC_WORDS];               /* by offer of the current auction, a seat or TC_NOBODY */
    uint8_t played[TC_CARDS], winners[TC_CARDS / 2];
    uint8_t stock[TC_CARDS];                 /* where it is used in order; otherwise it is among the hands */
    uint8_t said[TC_WORDS];                  /* by meld or announcement, a mask of seats */
    uint8_t said_before_closing[TC_MELDS];
    tc_set hands[TC_PLACES], piles[TC_SEATS], played_by[TC_SEATS];
    tc_set spares, bound;                    /* see melds.pxd */
    tc_pool pool;
} tc_start;

/* One lane's moves, as actions, and who made each. */
typedef struct {
    int lane, size;
    uint8_t seats[TC_MOVES], moves[TC_MOVES];
} tc_trace;

/* One game in each lane. */
typedef struct {
    tc_dice dice;
    int used;                                /* the lanes that count towards `score_sums` */
    const struct tc_quick *quick;            /* or NULL, for random play */
    uint64_t quick_key;                      /* of its seed */
    int steady_lanes;                        /* see quick_plan.h */
    int slips, careful_seats;                /* see Source in source.pxd */
    tc_trace *trace;                         /* or NULL */
    void *workspace;                         /* tc_workspace_size() bytes */
    uint8_t bins[TC_CARDS][TC_MAX_LANES];    /* for each card of a pool with several */
    /* The results. A deal that was thrown in has no winners, and totals and scores of 0. */
    uint8_t totals[TC_SEATS][TC_MAX_LANES];  /* less tc_rules.least */
    uint8_t winners[TC_MAX_LANES];
    int32_t scores[TC_SEATS][4][TC_MAX_LANES / 4]; /* a formula's: see tc_score_in_lane() */
    int64_t score_sums[TC_SEATS];            /* they are added to these */
} tc_block;

static inline int tc_score_in_lane(const tc_block *block, int seat, int lane) {
    return block->scores[seat][lane % 4][lane / 4];
}

static inline int tc_workspace_size(const tc_rules *rules) {
    return (4 * rules->value_count + 1) * TC_MAX_LANES;
}

#endif
