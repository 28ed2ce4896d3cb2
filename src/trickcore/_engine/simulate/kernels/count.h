/* The count, in the general kernel. Sums of points wrap round, and taking off `least` puts them right. */
#ifndef TRICKCORE_COUNT_H
#define TRICKCORE_COUNT_H

#include "deals.h"
#include "tricks.h"

/* By seat. */
typedef struct { Lanes points[TC_SEATS], cards[TC_SEATS], tricks[TC_SEATS]; } Counts;

INLINE Lanes times(Lanes value, int factor) { return (Lanes)((Bytes)value * (uint8_t)factor); }

/* Who owes whom for the excuse, or TC_NOBODY. */
typedef struct { Lanes debtor, creditor; } Debts;

INLINE Debts return_excuse(Deals *deals) {
    const tc_rules *rules = deals->rules;
    Lanes owner = deals->excuse_owner, winner = holder_in(deals, deals->piles, rules->excuse);
    Lanes goes_back = owner != TC_NOBODY, bit = all(1 << rules->excuse % 8);
    if (rules->is_french) {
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

/* The cards that nobody took go to the exchanger, or to a seat of the side that the stock counts for. */
INLINE void keep_discards(Deals *deals) {
    const tc_rules *rules = deals->rules;
    Lanes keeper = deals->exchanger;
    for (int seat = deals->players - 1; seat >= 0; seat--) {
        Lanes side = rules->has_auction ? ~includes(deals->takers, seat) & 1 : all(rules->side[seat]);
        keeper = where(side == deals->stock_side, all(seat), keeper);
    }
    if (rules->has_auction) keeper = where(deals->stock_side == 0, deals->soloist, keeper);
    if (!any(keeper != TC_NOBODY)) return;
    for (int b = 0; b < deals->width; b++) {
        Lanes rest = all(rules->deck[b]);
        for (int seat = 0; seat < deals->players; seat++) rest &= ~deals->piles[seat][b];
        for (int seat = 0; seat < deals->players; seat++)
            deals->piles[seat][b] |= rest & (keeper == all(seat));
    }
}

INLINE Lanes seats_with_pips(const Deals *deals) {
    Lanes seats = all(0);
    for (int seat = 0; seat < deals->players; seat++)
        seats |= overlaps(deals->width, deals->piles[seat], deals->rules->pips) & all(1 << seat);
    return seats;
}

/* A pip moves only in the counts, and from the debtor, whichever of its side pays. No formula may read it. */
ROUTINE void count_piles(Deals *deals, Counts *counts) {
    const tc_rules *rules = deals->rules;
    Debts debts = rules->returns_excuse ? return_excuse(deals) : (Debts){all(TC_NOBODY), all(TC_NOBODY)};
    Lanes can_pay = rules->pays_pip ? seats_with_pips(deals) : all(-rules->is_french);
    keep_discards(deals);
    if (rules->pays_pip) can_pay |= seats_with_pips(deals) & seat_bit(deals->exchanger);
    Lanes pays = (debts.debtor != TC_NOBODY) & ((allies_of(deals, debts.debtor) & can_pay) != 0) &
                 ~allied(deals, debts.debtor, debts.creditor);
    int tricks_matter = rules->points_per_trick || rules->node_count;
    for (int seat = 0; seat < deals->players; seat++) {
        const Lanes *pile = deals->piles[seat];
        Lanes tricks = all(0);
        for (int trick = 0; trick < rules->trick_count && tricks_matter; trick++)
            tricks = minus(tricks, deals->winners[trick] == all(seat));
        Lanes paid = minus(debts.debtor == all(seat), debts.creditor == all(seat)) & pays; /* 1, 0 or -1 */
        Lanes points = plus(times(paid, rules->excuse_price), times(tricks, rules->points_per_trick));
        points = plus(points, all(rules->last_trick) & (deals->winners[rules->trick_count - 1] == all(seat)));
        for (int b = 0; b < deals->width; b++) {
            points = plus(points, in_row(rules->nibble_points[b][0], pile[b] & 15));
            points = plus(points, in_row(rules->nibble_points[b][1], high_nibble(pile[b])));
        }
        counts->points[seat] = points, counts->tricks[seat] = tricks;
        if (rules->counts_in_threes)
            counts->cards[seat] =
                plus(count_among(deals->width, pile, rules->deck), paid & all(-rules->pays_pip));
    }
}

/* What some seats have together, less `least`. */
INLINE Lanes total_of(const Deals *deals, const Counts *counts, Lanes seats) {
    const tc_rules *rules = deals->rules;
    Lanes total = minus(sum_over(seats, deals->players, counts->points), all(rules->least));
    if (!rules->counts_in_threes) return total;
    return minus(total, in_table(rules->deduction, TC_CARDS, sum_over(seats, deals->players, counts->cards)));
}

/* After an auction, the soloist needs what it bid. */
INLINE Lanes winners_on_points(const Deals *deals, const Lanes *totals) {
    const tc_rules *rules = deals->rules;
    if (!rules->has_auction) return best_seats(rules, deals->players, totals);
    Lanes total = of_seat(deals, totals, deals->soloist);
    Lanes target = in_table(rules->target, rules->word_count, of_seat(deals, deals->bids, deals->soloist));
    return deals->takers ^ ((higher(total, target) != total) & all((1 << deals->players) - 1));
}

#endif
