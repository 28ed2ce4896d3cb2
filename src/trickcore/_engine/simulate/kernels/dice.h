/* The random numbers of simulate. A slot names a decision, and its key is a hash of that. So no draw depends
 * on how many came before it, and games whose bidding differs stay in step.
 *
 * A run of games shares its keys, and each game multiplies them by its own power of TC_FACTOR. That
 * leaves one game's draws independent, and costs a vector one multiplication where a hash needs several. The
 * factor was the best of 20,000 in the spectral test, for the worst pair of games in a run.
 *
 * A draw maps 24 bits onto its range with no rejection, which has a bias under 5e-6. */
#ifndef TRICKCORE_DICE_H
#define TRICKCORE_DICE_H

#include <stdint.h>

enum {
    TC_MAX_LANES = 64,
    TC_SLOT_HOLDER = 0,   /* plus a card's place among the hidden ones */
    TC_SLOT_TURN_UP = 80,
    TC_SLOT_SHUFFLE = 81, /* plus a place in the shuffled cards */
    TC_SLOT_PLAY = 161,   /* plus the turns of card play so far */
    TC_SLOT_STAGE = 256,  /* times one more than the stage's index, plus the moves made in it */
    TC_SLOT_SLIP = 3072,  /* added to a turn's, for whether Quick slips */
    TC_SLOT_ASIDE = 4096  /* added again after each word of a turn */
};

/* The games are numbered, and each run of TC_MAX_LANES shares a stream. */
typedef struct {
    uint64_t stream;
    int lane;                      /* the game's place in that run; for a kernel, its first game's */
    int forced_slot, forced_index; /* a decision that takes that one of the legal moves; or a slot of -1 */
} tc_dice;

#define TC_FACTOR 0x75E471CDu
#define TC_POWER_4 (TC_FACTOR * TC_FACTOR * TC_FACTOR * TC_FACTOR)
#define TC_POWER_16 (TC_POWER_4 * TC_POWER_4 * TC_POWER_4 * TC_POWER_4)
#define TC_NEXT_4(x) x, x * TC_FACTOR, x * TC_FACTOR * TC_FACTOR, x * TC_FACTOR * TC_FACTOR * TC_FACTOR
#define TC_NEXT_8(x) TC_NEXT_4(x), TC_NEXT_4(x * TC_POWER_4)
#define TC_NEXT_16(x) TC_NEXT_8(x), TC_NEXT_8(x * TC_POWER_4 * TC_POWER_4)
#define TC_NEXT_32(x) TC_NEXT_16(x), TC_NEXT_16(x * TC_POWER_16)

static const uint32_t TC_POWERS[TC_MAX_LANES] = {TC_NEXT_32(1u), TC_NEXT_32(TC_POWER_16 * TC_POWER_16)};

/* Every fourth game's factors lie together, since a vector of words serves those. */
static inline const uint32_t *tc_factor_at(unsigned lane) { return &TC_POWERS[lane % 4 * 16 + lane / 4]; }

static inline uint32_t tc_slot_key(const tc_dice *dice, int slot) {
    uint64_t x = dice->stream + (uint64_t)slot * 0x9E3779B97F4A7C15u;
    x = (x ^ x >> 32) * 0xBF58476D1CE4E5B9u;
    return (uint32_t)((x ^ x >> 29) * 0x94D049BB133111EBu >> 32);
}

/* A long auction would run into the next stage's slots, so it goes on where only card play has asides. */
static inline int tc_stage_slot(int stage, int moves_made) {
    return TC_SLOT_STAGE * (stage + 1) + moves_made % TC_SLOT_STAGE +
           moves_made / TC_SLOT_STAGE * TC_SLOT_ASIDE;
}

#endif
