/* The random numbers of simulate. Each is a hash of its game and its slot, which names the decision that it
 * serves. So no draw depends on how many came before it, and games whose bidding differs stay in step.
 *
 * A draw maps 24 bits onto its range with no rejection, which has a bias under 5e-6. */
#ifndef TRICKCORE_DICE_H
#define TRICKCORE_DICE_H

#include <stdint.h>

enum {
    TC_MAX_LANES = 64,
    TC_SLOT_HOLDER = 0,    /* plus a card's place among the hidden ones */
    TC_SLOT_TURN_UP = 127,
    TC_SLOT_SHUFFLE = 128, /* plus a place in the shuffled cards */
    TC_SLOT_STAGE = 256,   /* times one more than the stage's index, plus the moves made in it */
    TC_SLOT_PLAY = 4096,   /* plus the cards played */
    TC_SLOT_ASIDE = 128    /* added again after each meld or swap of a turn */
};

/* The games are numbered, and each run of TC_MAX_LANES shares a stream. */
typedef struct {
    uint64_t stream;
    int lane;                      /* the game's place in that run; for a kernel, its first game's */
    int forced_slot, forced_index; /* a decision that takes that one of the legal moves; or a slot of -1 */
} tc_dice;

#define TC_GOLDEN 0x9E3779B9u

/* Scrambles x, which is a word or a vector of them. Only its top 24 bits are used. */
#define TC_MIX(x, key) ((x) ^= (x) >> 16, (x) *= 0x21F0AAADu, (x) ^= (x) >> 15 ^ (key), (x) *= 0x735A2D97u)

static inline uint32_t tc_counter(const tc_dice *dice, int slot) {
    return (uint32_t)dice->stream + (uint32_t)(slot * TC_MAX_LANES + dice->lane) * TC_GOLDEN;
}

static inline int tc_roll(const tc_dice *dice, int slot, int bound) {
    uint32_t x = tc_counter(dice, slot);
    TC_MIX(x, (uint32_t)(dice->stream >> 32));
    return (int)((x >> 8) * (uint32_t)bound >> 24);
}

static inline int tc_decide(const tc_dice *dice, int slot, int moves) {
    return slot == dice->forced_slot ? dice->forced_index : tc_roll(dice, slot, moves);
}

static inline int tc_stage_slot(int stage, int moves_made) {
    return TC_SLOT_STAGE * (stage + 1) + moves_made;
}

#endif
