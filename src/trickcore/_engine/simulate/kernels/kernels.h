/* What each instruction set offers the engine. Cards are numbered by action here: 0 to deck_size - 1. */
#ifndef TRICKCORE_KERNELS_H
#define TRICKCORE_KERNELS_H

#include "../../base/platform.h"

enum {
    TC_MAX_LANES = 64,
    TC_MAX_SEATS = 8,
    TC_TABLE = 80,      /* a table by card, padded to whole 16-byte rows */
    TC_SET_BYTES = 10,  /* a set of cards, eight to a byte */
    TC_SPREAD_SLACK = 64
};

/* The rules as the vector kernels need them. */
typedef struct {
    int players, sides, hand_size, deck_size, stock_size, trick_count;
    int dealer, first_leader;
    int trump;                  /* a suit, or 4 for none, unless one of the next two is set */
    int turns_up, shows_dealers_last;
    int must_trump;             /* as well as follow suit */
    int points_per_trick, last_trick;
    int is_solo, dealer_must_play, target, all_points, excuse_points, pip_points;
    uint8_t suit[TC_TABLE], group[TC_TABLE], power[TC_TABLE]; /* group and power with no trump suit */
    uint8_t points[TC_TABLE], is_pip[TC_TABLE];               /* is_pip is 0 or 255 */
    uint8_t deduction[TC_TABLE];             /* by a side's number of cards */
    uint8_t members[TC_SET_BYTES][16];       /* by byte of a set, then by group */
    uint8_t discardable[TC_SET_BYTES];
} tc_rules;

/* One game in each lane. In a solo, the first `players` moves are bids, whether or not they were made. */
typedef struct {
    uint8_t totals[TC_MAX_SEATS][TC_MAX_LANES];
    uint8_t winners[TC_MAX_LANES];
    uint8_t moves[TC_TABLE + TC_MAX_SEATS][TC_MAX_LANES];
} tc_block;

/* `seeds` holds the four words of each lane's generator. */
typedef void (*tc_kernel)(const tc_rules *rules, const uint32_t *seeds, tc_block *block);

/* Writes a byte, 0 or 1, for each member of `members` in each of `count` two-word sets. It may write
 * TC_SPREAD_SLACK bytes past the end. */
typedef void (*tc_spread)(const uint64_t *sets, int count, const uint64_t *members, uint8_t *out);

/* Adds rows of `width` weights to `sums`. The width is a multiple of 64. */
typedef void (*tc_add_rows)(const int16_t *rows, int width, const uint16_t *chosen, int count, int16_t *sums);

/* sums[j] += in[i] * weight(i, j), with inputs in pairs: weights[i / 2][j][i % 2]. Both sizes are
 * multiples of 64. */
typedef void (*tc_multiply)(const int16_t *weights, const int16_t *in, int inputs, int outputs, int32_t *sums);

typedef struct {
    const char *name;
    int lanes;                  /* 0 if the tier has no game kernels */
    tc_kernel free_play, following;
    tc_spread spread;
    tc_add_rows add_rows;
    tc_multiply multiply;
} tc_tier;

/* The tiers that this build can run on this machine, from the plain one up; NULL past the last. */
const tc_tier *tc_tier_at(int level);

#if TC_X86
void tc_free_play_avx2(const tc_rules *, const uint32_t *, tc_block *);
void tc_following_avx2(const tc_rules *, const uint32_t *, tc_block *);
void tc_free_play_avx512(const tc_rules *, const uint32_t *, tc_block *);
void tc_following_avx512(const tc_rules *, const uint32_t *, tc_block *);
void tc_spread_avx2(const uint64_t *, int, const uint64_t *, uint8_t *);
void tc_add_rows_avx2(const int16_t *, int, const uint16_t *, int, int16_t *);
void tc_multiply_avx2(const int16_t *, const int16_t *, int, int, int32_t *);
#endif

#endif
