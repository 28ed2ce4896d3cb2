/* The count, in the general kernel. Sums of points wrap round, and taking off `least` puts them right.
 *
 * Deals.counts is worked out afresh from the piles: at the end, and after each trick if a condition reads it.
 */
#ifndef TRICKCORE_COUNT_H
#define TRICKCORE_COUNT_H

#include "rows.h"
#include "seating.h"

/* Who owes whom for the excuse, or TC_NOBODY. */
typedef struct { Lanes debtor, creditor; } Debts;

INLINE Debts return_excuse(Deals *deals) {
    const tc_rules *rules = deals->rules;
    Lanes owner = deals->excuse_owner, winner = holder_in(deals, deals->piles, rules->excuse);
    Lanes goes_back = owner != TC_NOBODY, bit = all(1 << rules->excuse % 8);
    if (rules->is_french && deals->tricks_done == rules->trick_count) {
        Lanes others = ~allies_of(deals, owner), is_last = all(0);
        for (int place = 0; place < deals->players; place++)
            is_last |= deals->played[(rules->trick_count - 1) * deals->players + place] == all(rules->excuse);
        Lanes is_forfeit = is_last & ((deals->have_won & others) != 0);
        goes_back &= ~is_last | allied(deals, owner, winner);
        owner = where(is_forfeit, next_of(others, owner, deals->players), owner);
    }
    for (int seat = 0; seat < deals->players; seat++) {
        Lanes *byte = &deals->piles[seat][rules->excuse / 8];
        *byte = where(goes_back, (*byte & ~bit) | (bit & (owner == all(seat))), *byte);
    }
    return (Debts){where(goes_back, owner, all(deals->start->debtor)),
                   where(goes_back, winner, all(deals->start->creditor))};
}

/* The cards that nobody took go to the exchanger, or to a seat of the side that the stock counts for. After
 * an early end they count for nobody. */
INLINE void keep_discards(Deals *deals) {
    Lanes keeper = deals->keeper;
    for (int seat = deals->players - 1; seat >= 0; seat--)
        keeper = where(side_of(deals, all(seat)) == deals->stock_side, all(seat), keeper);
    if (deals->has_soloist)
        keeper = where(side_of(deals, deals->soloist) == deals->stock_side, deals->soloist, keeper);
    keeper = deals->keeper = where(deals->is_playing, keeper, all(TC_NOBODY));
    if (!any(keeper != TC_NOBODY)) return;
    for (int b = 0; b < deals->width; b++) {
        Lanes rest = all(deals->rules->deck[b]);
        for (int seat = 0; seat < deals->players; seat++) rest &= ~deals->piles[seat][b];
        for (int seat = 0; seat < deals->players; seat++) {
            deals->piles[seat][b] |= rest & (keeper == all(seat));
            if (deals->rules->reads_held) deals->played_by[seat][b] |= rest & (keeper == all(seat));
        }
    }
}

INLINE Lanes seats_with_pips(const Deals *deals) {
    Lanes seats = all(0);
    for (int seat = 0; seat < deals->players; seat++)
        seats |= has_one_of(deals, deals->width, deals->piles[seat], &deals->rules->pips) & all(1 << seat);
    return seats;
}

INLINE void count_tricks(Deals *deals) {
    for (int seat = 0; seat < deals->players; seat++) {
        Lanes tricks = all(0);
        for (int trick = 0; trick < deals->tricks_done; trick++)
            tricks = minus(tricks, deals->winners[trick] == all(seat));
        deals->counts.tricks[seat] = tricks;
    }
}

/* A pip moves only in the counts, and from the debtor, whichever of its side pays. No formula may read that.
 */
ROUTINE void count_points(Deals *deals, const Seating *seating, int is_end) {
    const tc_rules *rules = deals->rules;
    Counts *counts = &deals->counts;
    gather_piles(deals, seating);
    Debts debts = rules->returns_excuse ? return_excuse(deals) : (Debts){all(TC_NOBODY), all(TC_NOBODY)};
    Lanes can_pay = rules->pays_pip ? seats_with_pips(deals) : all(-(rules->is_french && is_end));
    if (is_end) keep_discards(deals);
    if (rules->pays_pip) can_pay |= seats_with_pips(deals) & seat_bit(deals->exchanger);
    Lanes pays = (debts.debtor != TC_NOBODY) & ((allies_of(deals, debts.debtor) & can_pay) != 0) &
                 ~allied(deals, debts.debtor, debts.creditor);
    int has_last = deals->tricks_done == rules->trick_count;
    Lanes last_winner = has_last ? deals->winners[rules->trick_count - 1] : all(TC_NOBODY);
    for (int seat = 0; seat < deals->players; seat++) {
        const Lanes *pile = deals->piles[seat];
        Lanes paid = minus(debts.debtor == all(seat), debts.creditor == all(seat)) & pays; /* 1, 0 or -1 */
        Lanes points;
        BY_RANKING(deals, any_shape(deals), points, sum_of(deals->width, pile, ranking->nibble_points));
        points = plus(points, plus(times(paid, rules->excuse_price),
                                   all(rules->last_trick) & (last_winner == all(seat))));
        if (rules->points_per_trick)
            points = plus(points, times(counts->tricks[seat], rules->points_per_trick));
        counts->points[seat] = points;
        if (rules->counts_in_threes)
            counts->cards[seat] = plus(size_of(deals->width, pile), paid & all(-rules->pays_pip));
    }
}

INLINE void count_before_play(Deals *deals) {
    if (!deals->rules->counts_tricks) return;
    for (int seat = 0; seat < deals->players; seat++) {
        deals->counts.points[seat] = deals->counts.cards[seat] = deals->counts.tricks[seat] = all(0);
        for (int b = 0; b < deals->width; b++) deals->piles[seat][b] = all(0);
    }
}

INLINE void count_for_conditions(Deals *deals, const Seating *seating) {
    if (deals->rules->counts_tricks) count_tricks(deals);
    if (deals->rules->counts_points) count_points(deals, seating, 0);
}

INLINE void count_at_end(Deals *deals, const Seating *seating) {
    if (deals->rules->points_per_trick || deals->rules->score.size) count_tricks(deals);
    count_points(deals, seating, 1);
}

/* What some seats have together, less `least`. */
INLINE Lanes total_of(const Deals *deals, Lanes seats) {
    const tc_rules *rules = deals->rules;
    Lanes total = minus(sum_over(seats, deals->players, deals->counts.points), all(rules->least));
    if (!rules->counts_in_threes) return total;
    return minus(total,
                 in_table(rules->deduction, TC_CARDS, sum_over(seats, deals->players, deals->counts.cards)));
}

/* After an auction, the soloist needs what it bid. */
INLINE Lanes winners_on_points(const Deals *deals, const Lanes *totals) {
    const tc_rules *rules = deals->rules;
    if (!deals->has_soloist) return best_seats(rules, deals->players, totals);
    Lanes total = of_seat(deals, totals, deals->soloist);
    Lanes target = in_table(rules->target, rules->word_count, of_seat(deals, deals->bids, deals->soloist));
    return deals->takers ^ ((higher(total, target) != total) & every_seat(deals->players));
}

#endif
