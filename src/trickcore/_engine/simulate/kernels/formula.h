/* Score formulas, in the general kernel. */
#include "../../rules/formula_ops.h"
#include "count.h"

/* A 32-bit number for each lane. Part i has those of byte i of each word. */
typedef struct { Ints part[4]; } Numbers;

INLINE Ints widen(Lanes bytes, int part) { return (Ints)((Words)bytes >> 8 * part & 255); }
INLINE Ints widen_mask(Lanes mask, int part) { return (Ints)((Words)mask << (24 - 8 * part)) >> 31; }
INLINE Ints choose(Ints mask, Ints yes, Ints no) { return (yes & mask) | (no & ~mask); }

INLINE Ints look_up(const int *table, Ints index) {
    Ints found;
    for (int i = 0; i < LANES / 4; i++) found[i] = table[index[i]];
    return found;
}

typedef struct {
    const Deals *deals;
    const Counts *counts;
    Numbers *rows;
} Scoring;

INLINE Numbers *value_of(const Scoring *scoring, int index, int seat) {
    const tc_node *node = &scoring->deals->rules->nodes[index];
    return &scoring->rows[node->row + seat * node->stride];
}

INLINE Lanes seats_in_group(const Deals *deals, int group, int seat) {
    switch (group) {
    case GROUP_ME: return all(1 << seat);
    case GROUP_SIDE: return allies_of(deals, all(seat));
    case GROUP_SOLOIST: return seat_bit(deals->soloist);
    case GROUP_TAKERS: return deals->takers;
    default: return all((1 << deals->players) - 1);
    }
}

/* The seats that laid one of the node's cards in its trick. */
INLINE Lanes seats_that_played(const Deals *deals, const tc_node *node) {
    Lanes leader = node->number ? deals->winners[node->number - 1] : deals->first_leader, seats = all(0);
    uint8_t bytes[16] = {0};
    memcpy(bytes, node->cards, TC_SET_BYTES);
    for (int place = 0; place < deals->players; place++) {
        Lanes card = deals->played[node->number * deals->players + place];
        Lanes found = in_row(bytes, (Lanes)((Words)card >> 3) & 15) & in_row(BIT_AT, card & 7);
        seats |= seat_bit(seats_after(leader, all(place), deals->players)) & (found != 0);
    }
    return seats;
}

/* A term that fits a byte. */
INLINE Lanes small_term(const Scoring *scoring, const tc_node *node, int scored) {
    const Deals *deals = scoring->deals;
    Lanes group = seats_in_group(deals, node->group, scored), seats;
    Set cards;
    switch (node->op) {
    case OP_POINTS: return total_of(deals, scoring->counts, group);
    case OP_TRICKS: return sum_over(group, deals->players, scoring->counts->tricks);
    case OP_SIZE: return count_bits(group);
    case OP_WON: return count_bits(group & seat_bit(deals->winners[node->number]));
    case OP_PLAYED: return count_bits(group & seats_that_played(deals, node));
    case OP_SAID:
        seats = deals->said[node->number];
        for (int seat = 0; seat < deals->players; seat++)
            seats |= (deals->bids[seat] == all(node->number)) & all(1 << seat);
        return count_bits(group & seats);
    case OP_TOOK:
        for (int b = 0; b < deals->width; b++) {
            cards[b] = all(0);
            for (int seat = 0; seat < deals->players && node->cards[b]; seat++)
                cards[b] |= deals->piles[seat][b] & includes(group, seat);
        }
        return count_among(deals->width, cards, node->cards);
    case OP_IS_SOLOIST: return (deals->soloist == all(scored)) & 1;
    case OP_IS_TAKER: return includes(deals->takers, scored) & 1;
    default: return all(scored == deals->start->dealer);
    }
}

INLINE void add_bid(const Deals *deals, Lanes bid, Numbers *sum) {
    for (int p = 0; p < 4; p++) sum->part[p] += look_up(deals->rules->value, widen(bid, p));
}

INLINE void find_term(const Scoring *scoring, const tc_node *node, int scored, Numbers *value) {
    const Deals *deals = scoring->deals;
    const tc_rules *rules = deals->rules;
    int base = node->op == OP_CONSTANT ? node->number : node->op == OP_POINTS ? rules->least : 0;
    int is_small = node->op != OP_CONSTANT && node->op != OP_BID && node->op != OP_MELDS &&
                   node->op != OP_CARRY;
    Lanes small = is_small ? small_term(scoring, node, scored) : all(0);
    for (int p = 0; p < 4; p++) value->part[p] = widen(small, p) + base;
    if (node->op == OP_BID && node->group == GROUP_SOLOIST) {
        add_bid(deals, of_seat(deals, deals->bids, deals->soloist), value);
    } else if (node->op == OP_BID) {
        for (int seat = 0; seat < deals->players; seat++) {
            Lanes counts = includes(seats_in_group(deals, node->group, scored), seat);
            if (any(counts)) add_bid(deals, where(counts, deals->bids[seat], all(TC_NONE)), value);
        }
    } else if (node->op == OP_CARRY) {
        for (int seat = 0; seat < deals->players; seat++) {
            Lanes counts = includes(seats_in_group(deals, node->group, scored), seat);
            for (int p = 0; p < 4; p++) value->part[p] += widen_mask(counts, p) & deals->start->carry[seat];
        }
    } else if (node->op == OP_MELDS) {
        for (int word = rules->first_meld; word < rules->first_meld + rules->meld_count; word++) {
            Lanes declared = count_bits(deals->said[word] & seats_in_group(deals, node->group, scored));
            for (int p = 0; p < 4; p++) value->part[p] += widen(declared, p) * rules->value[word];
        }
    }
}

/* An operation on up to three numbers. A comparison gives -1, which the formula knows as 1. */
INLINE void operate(const Scoring *scoring, const tc_node *node, int seat, Numbers *value) {
    const Ints *a = value_of(scoring, node->operands[0], seat)->part;
    const Ints *b = value_of(scoring, node->operands[1], seat)->part;
    const Ints *c = value_of(scoring, node->operands[2], seat)->part;
    int number = node->number;
#define EACH_PART(result) \
    for (int p = 0; p < 4; p++) value->part[p] = (result); \
    break
    switch (node->op) {
    case OP_ADD: EACH_PART(a[p] + b[p]);
    case OP_SUBTRACT: EACH_PART(a[p] - b[p]);
    case OP_MULTIPLY: EACH_PART(a[p] * b[p]);
    case OP_DIVIDE:
        /* Below zero, floor(a / n) is ~(~a / n). No tier divides vectors, so halving is a shift. */
        EACH_PART(number & (number - 1) ? ((a[p] ^ a[p] >> 31) / number) ^ a[p] >> 31
                                        : a[p] >> tc_lowest(number));
    case OP_ABS: EACH_PART(choose(a[p] < 0, -a[p], a[p]));
    case OP_EQUAL: EACH_PART(-(a[p] == b[p]));
    case OP_UNEQUAL: EACH_PART(-(a[p] != b[p]));
    case OP_LESS: EACH_PART(-(a[p] < b[p]));
    case OP_AT_MOST: EACH_PART(-(a[p] <= b[p]));
    case OP_AND: EACH_PART(-((a[p] != 0) & (b[p] != 0)));
    case OP_OR: EACH_PART(-((a[p] | b[p]) != 0));
    case OP_WHERE: EACH_PART(choose(a[p] != 0, b[p], c[p]));
    default: EACH_PART(look_up(scoring->deals->rules->numbers + number, a[p]));
    }
#undef EACH_PART
}

/* A group's sum, or the highest of all. */
INLINE void gather(const Scoring *scoring, const tc_node *node, int scored, Numbers *value) {
    Lanes group = seats_in_group(scoring->deals, node->group, scored);
    *value = node->op == OP_HIGHEST ? *value_of(scoring, node->operands[0], 0) : (Numbers){0};
    for (int seat = 0; seat < scoring->deals->players; seat++)
        for (int p = 0; p < 4; p++) {
            Ints own = value_of(scoring, node->operands[0], seat)->part[p], so_far = value->part[p];
            value->part[p] = node->op == OP_HIGHEST ? choose(own > so_far, own, so_far)
                                                    : so_far + (own & widen_mask(includes(group, seat), p));
        }
}

INLINE Lanes best_scorers(const Scoring *scoring, int last) {
    const Deals *deals = scoring->deals;
    int flip = -deals->rules->lowest_wins;
    Words seats = {0};
    Lanes winners = all(0);
    for (int p = 0; p < 4; p++) {
        Ints best = value_of(scoring, last, 0)->part[p] ^ flip;
        for (int seat = 1; seat < deals->players; seat++) {
            Ints score = value_of(scoring, last, seat)->part[p] ^ flip;
            best = choose(score > best, score, best);
        }
        for (int seat = 0; seat < deals->players; seat++)
            seats |= (Words)((value_of(scoring, last, seat)->part[p] ^ flip) == best) & 1u << (8 * p + seat);
    }
    for (int seat = 0; seat < deals->players; seat++)
        winners |= allies_of(deals, all(seat)) & includes((Lanes)seats, seat);
    return unless_everybody(winners, deals->players);
}

/* Sums the high and the low halves of the scores apart, so that neither can overflow. */
INLINE void add_up_scores(const Scoring *scoring, int last, tc_block *block) {
    Lanes counts;
    for (int lane = 0; lane < LANES; lane++) counts[lane] = (int8_t)lane;
    counts = (all(block->used) > counts) & scoring->deals->is_live;
    for (int seat = 0; seat < scoring->deals->players; seat++) {
        Ints high = {0}, low = {0};
        int32_t highs = 0, lows = 0;
        for (int p = 0; p < 4; p++) {
            Ints score = value_of(scoring, last, seat)->part[p] & widen_mask(counts, p);
            high += score >> 16, low += score & 0xFFFF;
        }
        for (int i = 0; i < LANES / 4; i++) highs += high[i], lows += low[i];
        block->scores[seat] += (int64_t)highs * 0x10000 + lows;
    }
}

ROUTINE void run_formula(const Deals *deals, const Counts *counts, tc_block *block, Lanes *winners) {
    const tc_rules *rules = deals->rules;
    char *workspace = block->workspace;
    Scoring scoring = {deals, counts, (Numbers *)(workspace + -(uintptr_t)workspace % LANES)};
    for (const tc_node *node = rules->nodes; node < rules->nodes + rules->node_count; node++)
        for (int seat = 0; seat < (node->stride ? deals->players : 1); seat++) {
            Numbers *value = &scoring.rows[node->row + seat];
            if (node->op < OP_ADD) find_term(&scoring, node, seat, value);
            else if (node->op < OP_SUM) operate(&scoring, node, seat, value);
            else gather(&scoring, node, seat, value);
        }
    *winners = best_scorers(&scoring, rules->node_count - 1);
    add_up_scores(&scoring, rules->node_count - 1, block);
}
