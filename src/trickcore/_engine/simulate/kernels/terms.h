/* The terms of a formula, in the general kernel: what it reads from the deal. */
#ifndef TRICKCORE_TERMS_H
#define TRICKCORE_TERMS_H

#include "../../rules/formula_ops.h"
#include "count.h"

/* A 32-bit number for each lane. Part i has those of byte i of each word. */
typedef struct { Ints part[4]; } Numbers;

INLINE Ints widen(Lanes bytes, int part) { return (Ints)((Words)bytes >> 8 * part & 255); }
INLINE Ints widen_mask(Lanes mask, int part) { return (Ints)((Words)mask << (24 - 8 * part)) >> 31; }

INLINE Ints look_up(const int *table, Ints index) {
    Ints found;
    for (int i = 0; i < LANES / 4; i++) found[i] = table[index[i]];
    return found;
}

INLINE Lanes seats_in_group(const Deals *deals, int group, int seat) {
    switch (group) {
    case GROUP_ME: return all(1 << seat);
    case GROUP_SIDE: return allies_of(deals, all(seat));
    case GROUP_SOLOIST: return seat_bit(deals->soloist);
    case GROUP_TAKERS: return deals->takers;
    default: return every_seat(deals->players);
    }
}

/* The seats that laid one of the node's cards in its trick. */
INLINE Lanes seats_that_played(const Deals *deals, const tc_node *node) {
    Lanes leader = node->number ? deals->winners[node->number - 1] : deals->first_leader, seats = all(0);
    Set cards;
    name_cards(deals, deals->width, &node->cards, cards);
    for (int place = 0; place < deals->players; place++) {
        Lanes found = has_card(deals->width, cards, deals->played[node->number * deals->players + place]);
        seats |= seat_bit(seats_after(leader, all(place), deals->players)) & found;
    }
    return seats;
}

INLINE Lanes seats_that_said(const Deals *deals, int word) {
    Lanes seats = deals->said[word];
    for (int seat = 0; seat < deals->players; seat++)
        seats |= (deals->bids[seat] == all(word)) & all(1 << seat);
    return seats;
}

INLINE void pool_cards(const Deals *deals, const Set *by_seat, Lanes seats, Lanes *cards) {
    for (int b = 0; b < deals->width; b++) cards[b] = all(0);
    for (int seat = 0; seat < deals->players; seat++)
        for (int b = 0; b < deals->width; b++) cards[b] |= by_seat[seat][b] & includes(seats, seat);
}

/* The trumps above the best one that is missing. */
INLINE Lanes matadors_among(const Deals *deals, Lanes *cards) {
    Shape shape = any_shape(deals);
    Lanes best_missing;
    for (int b = 0; b < shape.width; b++) cards[b] = deals->rows.trumps[b] & ~cards[b];
    BY_RANKING(deals, shape, best_missing, highest_of(shape.width, cards, ranking->nibble_rank));
    for (int b = 0; b < shape.width; b++)
        cards[b] = deals->rows.trumps[b] & stronger_than(deals, shape, best_missing, b);
    return size_of(shape.width, cards);
}

/* In a deal that has had no closing, it is how things stand now. */
INLINE Lanes sum_at_closing(const Deals *deals, Lanes seats, const Lanes *then, const Lanes *now) {
    return where(deals->closer == TC_NOBODY, sum_over(seats, deals->players, now),
                 sum_over(seats, deals->players, then));
}

/* A term that fits a byte. Points are less `least`. */
INLINE Lanes small_term(const Deals *deals, const tc_node *node, int scored) {
    const tc_rules *rules = deals->rules;
    const Counts *counts = &deals->counts;
    Lanes group = seats_in_group(deals, node->group, scored);
    Set cards;
    if ((node->op == OP_WON || node->op == OP_PLAYED) && node->number >= deals->tricks_done) return all(0);
    switch (node->op) {
    case OP_POINTS: return total_of(deals, group);
    case OP_TRICKS: return sum_over(group, deals->players, counts->tricks);
    case OP_SIZE: return count_bits(group);
    case OP_WON: return is_among(deals->winners[node->number], group) & 1;
    case OP_PLAYED: return count_bits(group & seats_that_played(deals, node));
    case OP_SAID: return count_bits(group & seats_that_said(deals, node->number));
    case OP_TOOK:
    case OP_HELD:
        pool_cards(deals, node->op == OP_TOOK ? deals->piles : deals->played_by, group, cards);
        return count_among(deals, deals->width, cards, &node->cards);
    case OP_MATADORS: pool_cards(deals, deals->played_by, group, cards); return matadors_among(deals, cards);
    case OP_TURNED_UP:
        name_cards(deals, deals->width, &node->cards, cards);
        return has_card(deals->width, cards, deals->first_turn_up) & 1;
    case OP_TRUMP_IS: return (by_row(deals, rules->trump) == all(node->number)) & 1;
    case OP_AUCTION_ROUND: return plus(deals->passed_rounds, all(1));
    case OP_DOUBLES: return deals->doubles;
    case OP_VULNERABLE: return count_bits(group & all(rules->vulnerable_seats));
    case OP_CLOSED: return is_among(deals->closer, group) & 1;
    case OP_POINTS_AT_CLOSING:
        return minus(sum_at_closing(deals, group, deals->points_at_closing, counts->points),
                     all(rules->least));
    case OP_TRICKS_AT_CLOSING: return sum_at_closing(deals, group, deals->tricks_at_closing, counts->tricks);
    case OP_IS_SOLOIST: return (deals->soloist == all(scored)) & 1;
    case OP_IS_TAKER: return includes(deals->takers, scored) & 1;
    default: return all(scored == deals->start->dealer);
    }
}

INLINE void add_bid(const Deals *deals, Lanes bid, Numbers *sum) {
    const tc_rules *rules = deals->rules;
    Lanes small = in_table(rules->small_value, rules->word_count, bid);
    for (int p = 0; p < 4; p++)
        sum->part[p] += rules->has_small_values ? widen(small, p) : look_up(rules->value, widen(bid, p));
}

INLINE void add_bids(const Deals *deals, const tc_node *node, Lanes group, Numbers *sum) {
    if (node->group == GROUP_SOLOIST) {
        if (deals->has_soloist) add_bid(deals, of_seat(deals, deals->bids, deals->soloist), sum);
        return;
    }
    for (int seat = 0; seat < deals->players; seat++) {
        Lanes counts = includes(group, seat);
        if (any(counts)) add_bid(deals, where(counts, deals->bids[seat], all(TC_NONE)), sum);
    }
}

/* `said` has a mask of seats for each meld. */
INLINE void add_melds(const Deals *deals, const Lanes *said, Lanes group, Numbers *sum) {
    const tc_rules *rules = deals->rules;
    for (int i = 0; i < rules->meld_count; i++) {
        Lanes declared = count_bits(said[i] & group);
        if (!any(declared)) continue;
        Lanes in_trumps = declared & (by_row(deals, rules->melds[i].is_of_trumps) != 0);
        int value = rules->value[rules->first_meld + i], more = rules->melds[i].trump_value - value;
        for (int p = 0; p < 4; p++) sum->part[p] += widen(declared, p) * value;
        for (int p = 0; p < 4 && more; p++) sum->part[p] += widen(in_trumps, p) * more;
    }
}

INLINE void find_term(const Deals *deals, const tc_node *node, int scored, Numbers *value) {
    const tc_rules *rules = deals->rules;
    int op = node->op;
    if (op == OP_CONSTANT) {
        for (int p = 0; p < 4; p++) value->part[p] = (Ints){0} + node->number;
    } else if (op == OP_BID || op == OP_MELDS || op == OP_MELDS_AT_CLOSING || op == OP_CARRY) {
        Lanes group = seats_in_group(deals, node->group, scored);
        Numbers sum;
        for (int p = 0; p < 4; p++) sum.part[p] = (Ints){0};
        if (op == OP_BID) add_bids(deals, node, group, &sum);
        else if (op == OP_MELDS) add_melds(deals, &deals->said[rules->first_meld], group, &sum);
        else if (op == OP_MELDS_AT_CLOSING) add_melds(deals, deals->said_before_closing, group, &sum);
        for (int seat = 0; seat < deals->players && op == OP_CARRY; seat++)
            for (int p = 0; p < 4; p++)
                sum.part[p] += widen_mask(includes(group, seat), p) & deals->start->carry[seat];
        *value = sum;
    } else {
        Lanes small = small_term(deals, node, scored);
        int base = op == OP_POINTS || op == OP_POINTS_AT_CLOSING ? rules->least : 0;
        for (int p = 0; p < 4; p++) value->part[p] = widen(small, p) + base;
    }
}

#endif
