/* Games in which any card may be played, with or without a stock. A hand is a sorted list of cards. */
#include "lanes.h"

/* order[i] is a random one of the cards that order[0] to order[i - 1] left. Each draw is an index among
 * those; undoing the removals from the last to the first turns it into a card. */
INLINE void shuffle_decks(Generators *generators, int deck_size, Lanes *order) {
    Lanes below[TC_TABLE + 4];
    for (int i = 0; i < deck_size; i++) below[i] = plus(draw_below(generators, all(deck_size - i)), all(-1));
    for (int i = deck_size; i % 4; i++) below[i] = all(0);
    for (int first = 0; first < deck_size; first += 4) {
        Lanes cards[4]; /* four at once, since each is one long chain */
        for (int j = 0; j < 4; j++) {
            cards[j] = plus(below[first + j], all(1));
            for (int i = j - 1; i >= 0; i--) cards[j] = minus(cards[j], cards[j] > below[first + i]);
        }
        for (int i = first - 1; i >= 0; i--)
            for (int j = 0; j < 4; j++) cards[j] = minus(cards[j], cards[j] > below[i]);
        for (int j = 0; j < 4; j++) order[first + j] = cards[j];
    }
}

INLINE void insert_sorted(Lanes *hand, int size, Lanes card) {
    for (int i = 0; i < size; i++) {
        Lanes held = hand[i];
        hand[i] = lower(held, card);
        card = higher(held, card);
    }
    hand[size] = card;
}

INLINE Lanes remove_at(Lanes *hand, int size, Lanes index) {
    Lanes card = hand[0];
    for (int i = 1; i < size; i++) {
        Lanes later = index > all(i - 1);
        card = where(later, hand[i], card);
        hand[i - 1] = where(later, hand[i - 1], hand[i]);
    }
    return card;
}

typedef struct { Lanes hands[TC_TABLE], points[TC_MAX_SEATS], leader, trump; } FreeTables;

INLINE void play_free_trick(const tc_rules *rules, int players, int hand_size, int held, int number,
                            Generators *generators, FreeTables *tables, tc_block *block) {
    Tricks tricks = new_tricks(rules, number);
    for (int place = 0; place < players; place++) {
        Lanes card = remove_at(&tables->hands[place * hand_size], held, draw_below(generators, all(held)));
        lay(rules, rules->deck_size, &tricks, place, card, tables->trump);
        store(block->moves[number * players + place], card);
    }
    rotate_hands(tables->hands, hand_size, held - 1, players, tricks.best_place);
    tables->leader = seats_after(tables->leader, tricks.best_place, players);
    award(tables->points, players, tables->leader, tricks.points);
}

INLINE void play_free_games(const tc_rules *rules, int players, int hand_size, const uint32_t *seeds,
                            tc_block *block) {
    Generators generators;
    FreeTables tables;
    Lanes order[TC_TABLE + 4];
    seed_generators(&generators, seeds);
    shuffle_decks(&generators, rules->deck_size, order);
    for (int place = 0; place < players; place++) {
        const Lanes *dealt = &order[(rules->first_leader + place) % players * hand_size];
        for (int i = 0; i < hand_size; i++) insert_sorted(&tables.hands[place * hand_size], i, dealt[i]);
        tables.points[place] = all(0);
    }
    tables.leader = all(rules->first_leader);
    tables.trump = all(rules->trump);
    if (rules->turns_up || rules->shows_dealers_last) {
        int shown = rules->turns_up ? rules->deck_size - 1 : (rules->dealer + 1) * hand_size - 1;
        tables.trump = in_table(rules->suit, rules->deck_size, order[shown]);
    }

    int number = 0;
    for (int next = players * hand_size; next < rules->deck_size; next += players) {
        play_free_trick(rules, players, hand_size, hand_size, number++, &generators, &tables, block);
        for (int place = 0; place < players; place++)
            insert_sorted(&tables.hands[place * hand_size], hand_size - 1, order[next + place]);
    }
    for (int held = hand_size; held; held--)
        play_free_trick(rules, players, hand_size, held, number++, &generators, &tables, block);
    count_sides(rules, players, tables.points, block);
}

TARGET void NAMED(free_play)(const tc_rules *rules, const uint32_t *seeds, tc_block *block) {
    /* Constant sizes let the compiler keep the hands in registers. */
    if (rules->hand_size == 3 && rules->players == 2) play_free_games(rules, 2, 3, seeds, block);
    else if (rules->hand_size == 3 && rules->players == 4) play_free_games(rules, 4, 3, seeds, block);
    else play_free_games(rules, rules->players, rules->hand_size, seeds, block);
}
