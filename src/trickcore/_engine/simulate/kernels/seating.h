/* Where the cards are during card play. Each has a seat: its holder's, and once its trick is over, its taker's.
 * Three sets hold the bits of those seats, so a card of seat 5 is in the first and the third. That makes the hand
 * of a seat that differs from lane to lane a few bitwise operations. */
#ifndef TRICKCORE_SEATING_H
#define TRICKCORE_SEATING_H

#include "deals.h"

typedef struct {
    Set seat_bits[3];
    Set held;
    Set in_play; /* held or on the table */
    Set taken;
} Seating;

INLINE void cards_of_seat(const Seating *seating, int players, int width, const Lanes *among, Lanes seat, Lanes *cards) {
    Lanes lacks_1 = (seat & 1) == 0, lacks_2 = (seat & 2) == 0, lacks_4 = (seat & 4) == 0;
    for (int b = 0; b < width; b++)
        cards[b] = among[b] & (seating->seat_bits[0][b] ^ lacks_1) & (seating->seat_bits[1][b] ^ lacks_2);
    if (players > 4)
        for (int b = 0; b < width; b++) cards[b] &= seating->seat_bits[2][b] ^ lacks_4;
}

INLINE void seat_cards(Seating *seating, int players, int width, const Lanes *cards, Lanes seat) {
    for (int bit = 0; bit < 2 + (players > 4); bit++) {
        Lanes has_bit = includes(seat, bit), *set = seating->seat_bits[bit];
        for (int b = 0; b < width; b++) set[b] = (set[b] & ~cards[b]) | (cards[b] & has_bit);
    }
}

/* A card of TC_NONE gives nothing. */
INLINE void give_card(Seating *seating, int players, int width, Lanes card, Lanes seat) {
    Set cards;
    for (int b = 0; b < width; b++) {
        cards[b] = only(card, b);
        seating->held[b] |= cards[b];
        seating->in_play[b] |= cards[b];
    }
    seat_cards(seating, players, width, cards, seat);
}

INLINE void take_tricks(Seating *seating, int players, int width, Lanes winner) {
    Set table;
    for (int b = 0; b < width; b++) {
        table[b] = seating->in_play[b] ^ seating->held[b];
        seating->in_play[b] = seating->held[b];
        seating->taken[b] |= table[b];
    }
    seat_cards(seating, players, width, table, winner);
}

ROUTINE void seat_deals(const Deals *deals, Seating *seating) {
    const tc_start *start = deals->start;
    for (int b = 0; b < deals->width; b++) {
        Lanes bits[3] = {all(0), all(0), all(0)}, held = all(0);
        int taken = 0;
        for (int seat = 0; seat < deals->players; seat++) {
            Lanes cards = deals->hands[seat][b] | all(start->piles[seat][b]);
            held |= deals->hands[seat][b];
            taken |= start->piles[seat][b];
            for (int bit = 0; bit < 3; bit++)
                if (seat >> bit & 1) bits[bit] |= cards;
        }
        for (int bit = 0; bit < 3; bit++) seating->seat_bits[bit][b] = bits[bit];
        seating->held[b] = seating->in_play[b] = held;
        seating->taken[b] = all(taken);
    }
    for (int play = start->plays - start->plays % deals->players; play < start->plays; play++)
        seating->in_play[start->played[play] / 8] |= all(1 << start->played[play] % 8);
}

ROUTINE void gather_piles(Deals *deals, const Seating *seating) {
    for (int seat = 0; seat < deals->players; seat++)
        cards_of_seat(seating, deals->players, deals->width, seating->taken, all(seat), deals->piles[seat]);
}

#endif
