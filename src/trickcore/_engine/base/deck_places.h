/* Where each card of a deck lies in a two-word set, so that a set can be spread into a byte for each card. */
#ifndef TRICKCORE_DECK_PLACES_H
#define TRICKCORE_DECK_PLACES_H

#include <stdint.h>

typedef struct {
    int size;
    uint64_t members[2];
    /* By place in the deck: the byte of the set, and the mask of the card in that. */
    uint8_t byte[128], bit[128];
    uint8_t place[128];          /* by card */
} tc_deck_places;

/* Takes a blank struct, and then each card in order. */
static inline void tc_place_card(tc_deck_places *deck, int card) {
    deck->members[card >> 6] |= (uint64_t)1 << (card & 63);
    deck->byte[deck->size] = (uint8_t)(card >> 3);
    deck->bit[deck->size] = (uint8_t)(1 << (card & 7));
    deck->place[card] = (uint8_t)deck->size++;
}

#endif
