/* Games with a duty to follow, with or without a soloist. A hand is a set: `width` bytes of eight cards. */
#include "lanes.h"

static const uint8_t NIBBLE_SIZE[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
static const uint8_t BIT_AT[16] = {1, 2, 4, 8, 16, 32, 64, 128};

INLINE Lanes high_nibble(Lanes byte) { return (Lanes)((Words)byte >> 4) & 15; }

/* The place in a byte of the bit that has `index` others below it, found by halving. */
INLINE Lanes nth_bit(Lanes byte, Lanes index) {
    Lanes place = all(0);
    for (int half = 4; half; half /= 2) {
        Lanes low = byte & all((1 << half) - 1), below = in_row(NIBBLE_SIZE, low);
        Lanes is_low = below > index;
        byte = where(is_low, low, (Lanes)((Words)byte >> half));
        index = minus(index, below & ~is_low);
        place |= all(half) & ~is_low;
    }
    return place;
}

/* Takes a random one of `choices` out of the hand, and returns it. */
INLINE Lanes take_random(Generators *generators, int width, const Lanes *choices, Lanes *hand) {
    Lanes before[TC_SET_BYTES], total = all(0);
    for (int b = 0; b < width; b++) {
        before[b] = total;
        total = plus(total, in_row(NIBBLE_SIZE, choices[b] & 15));
        total = plus(total, in_row(NIBBLE_SIZE, high_nibble(choices[b])));
    }
    Lanes index = draw_below(generators, total);
    Lanes byte = choices[0], skipped = all(0), which = all(width - 1);
    for (int b = 1; b < width; b++) {
        Lanes earlier = before[b] > index;
        byte = where(earlier, byte, choices[b]);
        skipped = where(earlier, skipped, before[b]);
        which = plus(which, earlier);
    }
    Lanes place = nth_bit(byte, minus(index, skipped)), bit = in_row(BIT_AT, place);
    for (int b = 0; b < width; b++) hand[b] ^= bit & (which == all(b));
    return (Lanes)((Words)which << 3) | place;
}

/* Each card goes to a hand, or to the stock, in proportion to the room left there. */
INLINE void deal_sets(const tc_rules *rules, int players, int width, Generators *generators, Lanes *by_seat,
                      Lanes *stock) {
    Lanes room[TC_MAX_SEATS]; /* in this hand and the ones before it */
    for (int seat = 0; seat < players; seat++) room[seat] = all((seat + 1) * rules->hand_size);
    for (int b = 0; b < width; b++) {
        for (int seat = 0; seat < players; seat++) by_seat[seat * width + b] = all(0);
        stock[b] = all(0);
        for (int card = 8 * b; card < 8 * b + 8 && card < rules->deck_size; card++) {
            Lanes drawn = draw_below(generators, all(rules->deck_size - card)), bit = all(1 << card % 8);
            for (int seat = 0; seat < players; seat++) {
                Lanes fits = room[seat] > drawn;
                room[seat] = plus(room[seat], fits);
                by_seat[seat * width + b] |= bit & fits;
                bit &= ~fits;
            }
            stock[b] |= bit;
        }
    }
}

/* The soloist's side of the ledger. All but `seat`, `points` and `cards` are masks. */
typedef struct { Lanes seat, thrown_in, points, cards, has_pip, allies_have_pip, owes, is_owed; } Solos;

INLINE Solos bid_and_exchange(const tc_rules *rules, int players, int width, Generators *generators,
                              Lanes *by_seat, const Lanes *stock, tc_block *block) {
    Solos solos = {.seat = all(rules->dealer), .cards = all(rules->stock_size)};
    Lanes all_passed = all(-1), hand[TC_SET_BYTES], choices[TC_SET_BYTES];
    for (int turn = 0; turn < players; turn++) {
        Lanes bid = draw_below(generators, all(2)), plays = bid == 0;
        solos.seat = where(plays & all_passed, all((rules->dealer + turn) % players), solos.seat);
        all_passed &= ~plays;
        store(block->moves[turn], plus(bid, all(rules->deck_size)));
    }
    solos.thrown_in = rules->dealer_must_play ? all(0) : all_passed;

    for (int b = 0; b < width; b++) {
        hand[b] = stock[b];
        for (int seat = 0; seat < players; seat++)
            hand[b] |= by_seat[seat * width + b] & (solos.seat == all(seat));
    }
    for (int i = 0; i < rules->stock_size; i++) {
        for (int b = 0; b < width; b++) choices[b] = hand[b] & all(rules->discardable[b]);
        Lanes card = take_random(generators, width, choices, hand);
        solos.points = plus(solos.points, in_table(rules->points, 8 * width, card));
        solos.has_pip |= in_table(rules->is_pip, 8 * width, card);
        store(block->moves[players + i], card);
    }
    for (int seat = 0; seat < players; seat++)
        for (int b = 0; b < width; b++)
            by_seat[seat * width + b] = where(solos.seat == all(seat), hand[b], by_seat[seat * width + b]);
    return solos;
}

/* The excuse goes back to its owner, whose side pays a pip if it ever has one. */
INLINE void count_solos(const tc_rules *rules, int players, Solos solos, tc_block *block) {
    Lanes pays = solos.owes & solos.has_pip, is_paid = solos.is_owed & solos.allies_have_pip;
    Lanes excuses = minus(solos.is_owed, solos.owes), pips = minus(pays, is_paid); /* gained: 1, 0 or -1 */
    Lanes cards = plus(solos.cards, plus(excuses, pips));
    Lanes solo = plus(solos.points, (Lanes)((Bytes)excuses * (uint8_t)rules->excuse_points));
    solo = plus(solo, (Lanes)((Bytes)pips * (uint8_t)rules->pip_points));
    Lanes allies = minus(all(rules->all_points), solo);
    solo = minus(solo, in_table(rules->deduction, TC_TABLE, cards));
    allies = minus(allies, in_table(rules->deduction, TC_TABLE, minus(all(rules->deck_size), cards)));

    for (int seat = 0; seat < players; seat++)
        store(block->totals[seat], where(solos.seat == all(seat), solo, allies) & ~solos.thrown_in);
    Lanes failed = higher(solo, all(rules->target)) != solo;
    Lanes winners = in_row(BIT_AT, solos.seat) ^ (failed & all((1 << players) - 1));
    store(block->winners, winners & ~solos.thrown_in);
}

INLINE void list_playable(const tc_rules *rules, int width, const Lanes *hand, const Lanes *trumps, Lanes led,
                          Lanes *choices) {
    Lanes trump_led = led == TRUMP_GROUP, followers = all(0), trumpers = all(0);
    for (int b = 0; b < width; b++) {
        choices[b] = hand[b] & (in_row(rules->members[b], led) | (trumps[b] & trump_led));
        followers |= choices[b];
        trumpers |= hand[b] & trumps[b];
    }
    Lanes open = led == NO_GROUP, is_void = followers == 0;
    Lanes must_trump = is_void & (trumpers != 0) & all(-rules->must_trump);
    Lanes is_free = open | (is_void & ~must_trump);
    for (int b = 0; b < width; b++)
        choices[b] |= hand[b] & (is_free | (trumps[b] & must_trump) | all(rules->members[b][NO_GROUP]));
}

INLINE void play_following_games(const tc_rules *rules, int players, int width, int is_solo,
                                 const uint32_t *seeds, tc_block *block) {
    Generators generators;
    Lanes by_seat[TC_MAX_SEATS * TC_SET_BYTES], hands[TC_MAX_SEATS * TC_SET_BYTES];
    Lanes stock[TC_SET_BYTES], trumps[TC_SET_BYTES], choices[TC_SET_BYTES], points[TC_MAX_SEATS];
    Lanes trump = all(rules->trump), leader = all(rules->first_leader);
    Solos solos = {0};
    int move = 0;
    seed_generators(&generators, seeds);
    deal_sets(rules, players, width, &generators, by_seat, stock);
    if (rules->shows_dealers_last) {
        Lanes shown = take_random(&generators, width, &by_seat[rules->dealer * width], stock);
        trump = in_table(rules->suit, 8 * width, shown);
    }
    if (is_solo) {
        solos = bid_and_exchange(rules, players, width, &generators, by_seat, stock, block);
        move = players + rules->stock_size;
    }
    for (int b = 0; b < width; b++)
        trumps[b] = in_row(rules->members[b], trump) | all(rules->members[b][TRUMP_GROUP]);
    for (int place = 0; place < players; place++) {
        for (int b = 0; b < width; b++)
            hands[place * width + b] = by_seat[(rules->first_leader + place) % players * width + b];
        points[place] = all(0);
    }

    for (int number = 0; number < rules->trick_count; number++) {
        Tricks tricks = new_tricks(rules, number);
        Lanes has_pip = all(0), has_excuse = all(0), excuse_place = all(0);
        for (int place = 0; place < players; place++) {
            Lanes *hand = &hands[place * width];
            if (place) list_playable(rules, width, hand, trumps, tricks.led, choices);
            Lanes card = take_random(&generators, width, place ? choices : hand, hand);
            Lanes is_excuse = lay(rules, 8 * width, &tricks, place, card, trump) == NO_GROUP;
            store(block->moves[move++], card);
            if (is_solo) {
                has_pip |= in_table(rules->is_pip, 8 * width, card);
                has_excuse |= is_excuse;
                excuse_place |= is_excuse & all(place);
            }
        }
        Lanes winner = seats_after(leader, tricks.best_place, players);
        if (is_solo) {
            Lanes won = winner == solos.seat;
            Lanes own_excuse = seats_after(leader, excuse_place, players) == solos.seat;
            solos.points = plus(solos.points, tricks.points & won);
            solos.cards = plus(solos.cards, all(players) & won);
            solos.has_pip |= has_pip & won;
            solos.allies_have_pip |= has_pip & ~won;
            solos.owes |= has_excuse & own_excuse;
            solos.is_owed |= has_excuse & won;
        } else {
            award(points, players, winner, tricks.points);
        }
        rotate_hands(hands, width, width, players, tricks.best_place);
        leader = winner;
    }
    if (is_solo) count_solos(rules, players, solos, block);
    else count_sides(rules, players, points, block);
}

TARGET void NAMED(following)(const tc_rules *rules, const uint32_t *seeds, tc_block *block) {
    int width = (rules->deck_size + 7) / 8;
    /* Constant sizes let the compiler unroll the loops over bytes. */
    if (rules->is_solo && rules->players == 3 && width == 10)
        play_following_games(rules, 3, 10, 1, seeds, block);
    else play_following_games(rules, rules->players, width, rules->is_solo, seeds, block);
}
