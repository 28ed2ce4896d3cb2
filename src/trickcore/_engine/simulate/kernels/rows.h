/* Each lane plays by its own row of the rules. A table serves every lane at once, so a lookup is made once
 * for each ranking that some lane has. From a position in card play, that is just one. */
#ifndef TRICKCORE_ROWS_H
#define TRICKCORE_ROWS_H

#include "deals.h"
#include "tricks.h"

/* What a routine of card play is compiled for: the bytes of a set, the bits of a seat, and how many of a
 * set's first bytes can hold no trump. In *plain* play every lane has the same ranking and the same duty,
 * which is neither to win nor that of Jass, and every seat plays a card. If it *only follows*, no duty asks
 * who is winning. */
typedef struct {
    int width, seat_bits, plain_bytes, has_one_ranking, is_plain, only_follows, is_quick;
} Shape;

INLINE Shape any_shape(const Deals *deals) { return (Shape){deals->width, 3}; }

INLINE Lanes by_row(const Deals *deals, const uint8_t *table) {
    return deals->rules->row_count <= 16 ? in_row(table, deals->row) : in_table(table, TC_ROWS, deals->row);
}

INLINE Lanes byte_of(const Deals *deals, const tc_cards *cards, int b) {
    return cards->by_row ? by_row(deals, cards->by_row[b]) : all(cards->usual[b]);
}

INLINE void name_cards(const Deals *deals, int width, const tc_cards *cards, Lanes *set) {
    for (int b = 0; b < width; b++) set[b] = byte_of(deals, cards, b);
}

INLINE Lanes count_among(const Deals *deals, int width, const Lanes *set, const tc_cards *cards) {
    Lanes count = all(0);
    for (int b = 0; b < width; b++)
        if (cards->by_row || cards->usual[b])
            count = plus(count, count_bits(set[b] & byte_of(deals, cards, b)));
    return count;
}

INLINE Lanes has_one_of(const Deals *deals, int width, const Lanes *set, const tc_cards *cards) {
    Lanes shared = all(0);
    for (int b = 0; b < width; b++) shared |= set[b] & byte_of(deals, cards, b);
    return shared != 0;
}

/* `counted` is the hand with its spares: see holdings.pxd. */
INLINE Lanes has_enough(const Deals *deals, int width, const tc_holding *holding, const Lanes *counted) {
    return count_among(deals, width, counted, &holding->cards) > all(holding->size - 1);
}

/* The row of the same TrickRules that has that trump suit. */
INLINE Lanes with_trump(const Deals *deals, Lanes suit) {
    return plus(minus(deals->row, by_row(deals, deals->rules->trump)), suit);
}

INLINE void read_duties(Deals *deals) {
    Rows *rows = &deals->rows;
    rows->duty = by_row(deals, deals->rules->duty);
    rows->duties = rows->duty[0];
    rows->has_one_duty = !any(rows->duty != all(rows->duties));
    for (int bit = 1; bit <= TC_JASS && !rows->has_one_duty; bit *= 2)
        rows->duties |= any(has_bit(rows->duty, bit)) ? bit : 0;
    for (int b = 0; b < deals->width; b++)
        rows->owed_trumps[b] = rows->trumps[b] & has_bit(rows->duty, TC_MUST_TRUMP);
}

ROUTINE void read_rows(Deals *deals) {
    const tc_rules *rules = deals->rules;
    Rows *rows = &deals->rows;
    Lanes ranking = by_row(deals, rules->ranking);
    rows->count = 0;
    for (int i = 0; i < rules->ranking_count; i++) {
        rows->rankings[rows->count] = &rules->rankings[i];
        rows->lanes_of[rows->count] = ranking == all(i);
        rows->count += any(ranking == all(i));
    }
    rows->promoted = by_row(deals, rules->promoted);
    name_cards(deals, deals->width, &rules->trumps, rows->trumps);
    read_duties(deals);
}

INLINE int has_one_ranking(const Deals *deals, Shape shape) {
    return shape.has_one_ranking || deals->rows.count == 1;
}

/* Sets `found` to an expression in `ranking`, worked out for each lane's own. */
#define BY_RANKING(deals, shape, found, expression) \
    do { \
        const tc_ranking *ranking = (deals)->rows.rankings[0]; \
        found = (expression); \
        for (int other = 1; other < (deals)->rows.count && !(shape).has_one_ranking; other++) { \
            ranking = (deals)->rows.rankings[other]; \
            found = where((deals)->rows.lanes_of[other], (expression), found); \
        } \
    } while (0)

/* 0 for TC_NONE, as for an excuse. */
INLINE Lanes key_of(const Deals *deals, Shape shape, Lanes card) {
    Lanes key;
    BY_RANKING(deals, shape, key, in_table(ranking->key, 8 * shape.width, card));
    return promote(key, deals->rows.promoted);
}

INLINE Lanes trump_column(const Deals *deals) { return plus(deals->rows.promoted, all(TC_TRUMPS)); }

INLINE Lanes column_of(const Deals *deals, Lanes group) {
    return where(group == all(TRUMP_GROUP), trump_column(deals), group);
}

/* Byte b of a column's cards. Whatever the ranking, a plain group is its suit without the trumps. */
INLINE Lanes members_of(const Deals *deals, Shape shape, Lanes column, int b) {
    if (has_one_ranking(deals, shape)) return in_row(deals->rows.rankings[0]->members[b], column);
    Lanes trumps = deals->rows.trumps[b], suit = in_row(deals->rules->printed[b], plus(column, all(-1)));
    return (suit & ~trumps) | (trumps & (column > TC_TRUMPS - 1)) | (column == TC_ANY_CARD);
}

INLINE Lanes stronger_in(const tc_ranking *ranking, Lanes rank, int b) {
    Lanes cards = in_table(ranking->stronger[b], 16, rank);
    if (__builtin_expect(ranking->highest_rank[b] <= 16, 1)) return cards;
    return cards | in_table(ranking->stronger[b] + 16, ranking->highest_rank[b] - 16, minus(rank, all(16)));
}

/* Byte b of the cards, of any group, whose rank is higher. */
INLINE Lanes stronger_than(const Deals *deals, Shape shape, Lanes rank, int b) {
    Lanes cards;
    BY_RANKING(deals, shape, cards, stronger_in(ranking, rank, b));
    return cards;
}

#endif
