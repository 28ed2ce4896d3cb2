/* A trick in each lane, and who wins a deal by its totals. Both kernels use these. */
#ifndef TRICKCORE_TRICKS_H
#define TRICKCORE_TRICKS_H

#include "lanes.h"

/* A group is the high four bits of a key, and the same for every trump. */
enum { NO_GROUP = 0, TRUMP_GROUP = TC_TRUMP_KEY >> 4 };

typedef struct { Lanes led, best_key, best_place; } Tricks;

INLINE Tricks new_tricks(void) { return (Tricks){all(NO_GROUP), all(0), all(0)}; }

/* Takes a key from a ranking's table. With no promoted suit that is 4, whose group no plain card has. */
INLINE Lanes promote(Lanes key, Lanes suit) {
    return where(high_nibble(key) == plus(suit, all(1)), (key & all(15)) | all(TC_TRUMP_KEY), key);
}

INLINE Lanes group_of(Lanes key) { return lower(high_nibble(key), all(TRUMP_GROUP)); }
INLINE Lanes is_trump(Lanes key) { return group_of(key) == all(TRUMP_GROUP); }
INLINE Lanes rank_of(Lanes key) { return where(is_trump(key), minus(key, all(TC_TRUMP_KEY)), key & all(15)); }

INLINE Lanes would_win(const Tricks *tricks, Lanes key) {
    Lanes counts = (group_of(key) == tricks->led) | is_trump(key) | (tricks->led == NO_GROUP);
    return higher(tricks->best_key, key & counts) != tricks->best_key;
}

INLINE void lay(Tricks *tricks, int place, Lanes key) {
    Lanes group = group_of(key);
    tricks->led |= group & (tricks->led == NO_GROUP);
    Lanes best = higher(tricks->best_key, key & ((group == tricks->led) | (group == all(TRUMP_GROUP))));
    tricks->best_place = where(best == tricks->best_key, tricks->best_place, all(place));
    tricks->best_key = best;
}

INLINE Lanes sum_over(Lanes seats, int players, const Lanes *by_seat) {
    Lanes sum = all(0);
    for (int seat = 0; seat < players; seat++) sum = plus(sum, by_seat[seat] & includes(seats, seat));
    return sum;
}

INLINE Lanes unless_everybody(Lanes seats, int players) { return seats & (seats != all((1 << players) - 1)); }

/* A mask of the seats with the best total. */
INLINE Lanes best_seats(const tc_rules *rules, int players, const Lanes *totals) {
    Lanes flip = all(-rules->lowest_wins), best = all(0), winners = all(0);
    for (int seat = 0; seat < players; seat++) best = higher(best, totals[seat] ^ flip);
    for (int seat = 0; seat < players; seat++) winners |= ((totals[seat] ^ flip) == best) & all(1 << seat);
    return unless_everybody(winners, players);
}

#endif
