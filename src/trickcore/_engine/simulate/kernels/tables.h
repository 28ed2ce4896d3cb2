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
    TC_SOLOIST = 16,     /* a role is a seat, this, or TC_HOLDER plus a card */
    TC_HOLDER = 32
};

/* A card's key orders it in a trick. An excuse has 0. A plain card has its suit plus one in the high four
 * bits, and its power in the low four. Under a trump suit, that suit's keys move up to TC_SUIT_TRUMP. */
enum { TC_SUIT_TRUMP = 0x50, TC_FIXED_TRUMP = 0x60 };

/* The columns of tc_rules.members: 1 to 4 for the plain suits, and these. */
enum { TC_ANY_CARD = 0, TC_TRUMPS = 8 /* plus the trump suit, which is 4 for none */ };

typedef uint8_t tc_set[TC_SET_BYTES]; /* eight cards to a byte */

typedef struct {
    int kind, leads, once, dealer_must_play, dealer_may_not_even, caps_side, names_trump, size;
    int word_count, offer_count, lowest_offer, throw_in;
    uint8_t role[TC_SEATS], steps[TC_SEATS]; /* by dealer */
    uint8_t words[TC_WORDS];                 /* in the order of legal moves, with any pass and throw-in */
    tc_set cards, last_resort, tiers[TC_TIERS];
} tc_stage;

typedef struct {
    tc_set cards, without;
    int size;
    int family; /* the first meld with the same cards */
} tc_holding;

typedef struct {
    tc_set cards, until;
    int is_on_called_suit, is_on_lead;
} tc_ban;

typedef struct {
    int op, operands[3], group, number;
    int row, stride; /* where its values are kept. With a stride of 0, every seat has the same one. */
    tc_set cards;
} tc_node;

typedef struct {
    int players, hand_size, deck_size, trick_count, draw_count;
    int turns_up, shows_dealers_last, opening_card;
    int must_follow, must_trump, must_overtrump, highest_key, first_trump_byte;
    int excuse, returns_excuse, pays_pip, is_french, excuse_price;
    int points_per_trick, last_trick, counts_in_threes, lowest_wins;
    int least; /* a total is kept as its excess over this, which fits a byte */
    int has_auction, has_call, pass_word, swap_word, first_meld;
    int word_count, stage_count, meld_count, ban_count, node_count, row_count;
    uint8_t leader[TC_SEATS];        /* a role, by dealer */
    uint8_t side[16], allies[16];    /* by seat, where there is no auction */
    uint8_t key[TC_CARDS], suit[TC_CARDS], points[TC_CARDS], swap_for[TC_CARDS];
    uint8_t deduction[TC_CARDS];     /* by a side's number of cards */
    /* These are by byte of a set. */
    uint8_t members[TC_SET_BYTES][16], allowed[TC_SET_BYTES][16]; /* the second adds the excuse */
    uint8_t printed[TC_SET_BYTES][16];                            /* by suit, without the excuse */
    /* By key less TC_SUIT_TRUMP, the cards that beat it if they are trumps. */
    uint8_t stronger[TC_SET_BYTES][96];
    uint8_t nibble_points[TC_SET_BYTES][2][16];
    tc_set deck, pips, excuses, last_resort;
    /* These are by word. */
    uint8_t rank[TC_WORDS], needs[TC_WORDS], stock_side[TC_WORDS], small_value[TC_WORDS], target[TC_WORDS];
    int32_t value[TC_NONE + 1];
    tc_set callable[TC_WORDS];
    tc_stage stages[TC_STAGES];
    tc_holding throw_in, melds[TC_MELDS];
    tc_ban bans[TC_BANS + 1];
    tc_node nodes[TC_NODES];
    const int *numbers;
} tc_rules;

/* The cards to be dealt, and the room for them. Gaps that allow the same cards form a bin. */
typedef struct {
    int size, gap_count, bin_count;
    uint8_t cards[TC_CARDS];
    struct tc_gap { int place, room, bin; } gaps[TC_PLACES]; /* in the order of their bins */
} tc_pool;

/* The position that every lane starts from: what is known of it, and the pool that fills in the rest. */
typedef struct {
    int is_fresh, dealer, stage, stage_moves, turn, first_leader, leader, plays, drawn;
    int trump, turn_up, soloist, exchanger, stock_side, called, takers, top_bidder, out_of_auction;
    int debtor, creditor;
    uint8_t bids[TC_SEATS], points[TC_SEATS];
    int carry[TC_SEATS];
    uint8_t moves[TC_MOVE_PLACES];           /* of the current stage, as actions */
    uint8_t played[TC_CARDS], winners[TC_CARDS / 2];
    uint8_t stock[TC_CARDS];                 /* where it is drawn; otherwise it is among the hands */
    uint8_t said[TC_WORDS];                  /* by meld or announcement, a mask of seats */
    tc_set hands[TC_PLACES], piles[TC_SEATS];
    tc_pool pool;
} tc_start;

/* One lane's moves, as actions, and who made each. */
typedef struct {
    int lane, size;
    uint8_t seats[TC_MOVE_PLACES], moves[TC_MOVE_PLACES];
} tc_trace;

/* One game in each lane. */
typedef struct {
    tc_dice dice;
    int used;                                /* the lanes that count towards `scores` */
    tc_trace *trace;                         /* or NULL */
    void *workspace;                         /* tc_workspace_size() bytes */
    uint8_t bins[TC_CARDS][TC_MAX_LANES];    /* for each card of a pool with several */
    /* The results. A deal that was thrown in has no winners, and totals of 0 points. */
    uint8_t totals[TC_SEATS][TC_MAX_LANES];  /* less tc_rules.least */
    uint8_t winners[TC_MAX_LANES];
    int64_t scores[TC_SEATS];                /* a formula's are added to these */
} tc_block;

static inline int tc_workspace_size(const tc_rules *rules) {
    return (4 * rules->row_count + 1) * TC_MAX_LANES;
}

#endif
