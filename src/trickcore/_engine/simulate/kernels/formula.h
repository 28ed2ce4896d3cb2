/* Scores and conditions, in the general kernel. */
#ifndef TRICKCORE_FORMULA_H
#define TRICKCORE_FORMULA_H

#include "terms.h"

INLINE Ints choose(Ints mask, Ints yes, Ints no) { return (yes & mask) | (no & ~mask); }

typedef struct {
    const Deals *deals;
    const tc_node *nodes; /* of one formula */
    Numbers *values;
} Scoring;

INLINE Scoring scoring_of(const Deals *deals, tc_program program) {
    char *workspace = deals->workspace;
    return (Scoring){deals, deals->rules->nodes + program.start,
                     (Numbers *)(workspace + -(uintptr_t)workspace % LANES)};
}

INLINE Numbers *value_of(const Scoring *scoring, int index, int seat) {
    return &scoring->values[scoring->nodes[index].values[seat]];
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
    for (int p = 0; p < 4; p++)
        value->part[p] = value_of(scoring, node->operands[0], 0)->part[p] & -(node->op == OP_HIGHEST);
    for (int seat = 0; seat < scoring->deals->players; seat++)
        for (int p = 0; p < 4; p++) {
            Ints own = value_of(scoring, node->operands[0], seat)->part[p], so_far = value->part[p];
            value->part[p] = node->op == OP_HIGHEST ? choose(own > so_far, own, so_far)
                                                    : so_far + (own & widen_mask(includes(group, seat), p));
        }
}

ROUTINE void run_formula(const Scoring *scoring, int size) {
    for (const tc_node *node = scoring->nodes; node < scoring->nodes + size; node++)
        for (unsigned seats = (unsigned)node->scored; seats; seats &= seats - 1) {
            int seat = tc_lowest(seats);
            Numbers *value = &scoring->values[node->values[seat]];
            if (node->op < OP_ADD) find_term(scoring->deals, node, seat, value);
            else if (node->op < OP_SUM) operate(scoring, node, seat, value);
            else gather(scoring, node, seat, value);
        }
}

/* A mask of the seats for which a condition is not 0. */
INLINE Lanes seats_meeting(const Deals *deals, tc_program condition) {
    Scoring scoring = scoring_of(deals, condition);
    Words seats = {0};
    run_formula(&scoring, condition.size);
    for (int seat = 0; seat < deals->players; seat++)
        for (int p = 0; p < 4; p++)
            seats |=
                (Words)(value_of(&scoring, condition.size - 1, seat)->part[p] != 0) & 1u << (8 * p + seat);
    return (Lanes)seats;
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
    Lanes counts = (all(block->used) > lane_numbers()) & scoring->deals->is_live;
    for (int seat = 0; seat < scoring->deals->players; seat++) {
        Ints high = {0}, low = {0};
        int32_t highs = 0, lows = 0;
        for (int p = 0; p < 4; p++) {
            Ints score = value_of(scoring, last, seat)->part[p] & widen_mask(counts, p);
            store(block->scores[seat][p], (Lanes)score);
            high += score >> 16, low += score & 0xFFFF;
        }
        for (int i = 0; i < LANES / 4; i++) highs += high[i], lows += low[i];
        block->score_sums[seat] += (int64_t)highs * 0x10000 + lows;
    }
}

/* Returns the winners. */
INLINE Lanes score_deals(const Deals *deals, tc_block *block) {
    tc_program score = deals->rules->score;
    Scoring scoring = scoring_of(deals, score);
    run_formula(&scoring, score.size);
    add_up_scores(&scoring, score.size - 1, block);
    return best_scorers(&scoring, score.size - 1);
}

#endif
