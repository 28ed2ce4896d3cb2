/* Where the cards are during card play. Each has a seat: its holder's, and once its trick is over, its
 * taker's. Three sets hold the bits of those seats, so a card of seat 5 is in the first and the third. That
 * makes the hand of a seat that differs from lane to lane a few bitwise operations. */
#ifndef TRICKCORE_SEATING_H
#define TRICKCORE_SEATING_H

#include "deals.h"

typedef struct {
    Set seat_bits[3];
    Set seated;  /* all but the stock and the discards */
    Set in_play; /* those that have not been taken */
    Set table;
} Seating;

/* Byte b of the seat's cards among those given. `bits` is how many bits of a seat can be set. */
INLINE Lanes byte_of_seat(const Seating *seating, int bits, const Lanes *among, Lanes seat, int b) {
    Lanes cards = among[b];
    for (int bit = 0; bit < bits; bit++) cards &= seating->seat_bits[bit][b] ^ ((seat & all(1 << bit)) == 0);
    return cards;
}

INLINE void cards_of_seat(const Seating *seating, int width, const Lanes *among, Lanes seat, Lanes *cards) {
    for (int b = 0; b < width; b++) cards[b] = byte_of_seat(seating, 3, among, seat, b);
}

/* Byte b of the cards that have been played, those on the table included. */
INLINE Lanes byte_played(const Seating *seating, int b) {
    return (seating->seated[b] & ~seating->in_play[b]) | seating->table[b];
}

INLINE void seat_cards(Seating *seating, int players, int width, const Lanes *cards, Lanes seat) {
    for (int bit = 0; bit < 2 + (players > 4); bit++) {
        Lanes is_set = includes(seat, bit), *set = seating->seat_bits[bit];
        for (int b = 0; b < width; b++) set[b] = set[b] ^ ((set[b] ^ is_set) & cards[b]);
    }
}

/* A card of TC_NONE gives nothing. */
INLINE void give_card(Seating *seating, int players, int width, Lanes card, Lanes seat) {
    Set cards;
    for (int b = 0; b < width; b++) {
        cards[b] = only(card, b);
        seating->seated[b] |= cards[b];
        seating->in_play[b] |= cards[b];
    }
    seat_cards(seating, players, width, cards, seat);
}

INLINE void take_tricks(Seating *seating, int players, int width, Lanes winner) {
    seat_cards(seating, players, width, seating->table, winner);
    for (int b = 0; b < width; b++) {
        seating->in_play[b] ^= seating->table[b];
        seating->table[b] = all(0);
    }
}

/* These two come before the trick is taken. */
INLINE void note_excuse(Deals *deals, const Seating *seating) {
    int b = deals->rules->excuse / 8;
    Lanes excuse = all(deals->rules->excuses[b]), seat = all(0);
    for (int bit = 0; bit < 3; bit++)
        seat |= ((seating->seat_bits[bit][b] & excuse) == excuse) & all(1 << bit);
    deals->excuse_owner = where((seating->table[b] & excuse) == excuse, seat, deals->excuse_owner);
}

ROUTINE void note_played(Deals *deals, const Seating *seating) {
    for (int seat = 0; seat < deals->players; seat++)
        for (int b = 0; b < deals->width; b++)
            deals->played_by[seat][b] |= byte_of_seat(seating, 3, seating->table, all(seat), b);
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
        seating->in_play[b] = held, seating->table[b] = all(0);
        seating->seated[b] = held | all(taken);
    }
}

ROUTINE void gather_piles(Deals *deals, const Seating *seating) {
    Set taken;
    for (int b = 0; b < deals->width; b++) taken[b] = seating->seated[b] & ~seating->in_play[b];
    for (int seat = 0; seat < deals->players; seat++)
        cards_of_seat(seating, deals->width, taken, all(seat), deals->piles[seat]);
}

#endif
