/* The general kernel's state, and how it is filled from a start. */
#ifndef TRICKCORE_DEALS_H
#define TRICKCORE_DEALS_H

#include "sets.h"

typedef struct {
    const tc_rules *rules;
    const tc_start *start;
    tc_trace *trace;
    tc_dice dice;
    int players, width;
    Set hands[TC_PLACES];  /* until card play begins */
    Set piles[TC_SEATS];   /* once it has ended */
    Set owed_trumps;       /* empty where there is no duty to trump */
    Lanes stock[TC_CARDS]; /* where it is drawn */
    Lanes played[TC_CARDS], winners[TC_CARDS / 2];
    Lanes said[TC_WORDS], bids[TC_SEATS];
    Lanes trump, turn_up, first_leader, leader, soloist, exchanger, stock_side, called;
    Lanes takers, have_won; /* masks of seats; the second leaves out the last trick */
    Lanes excuse_owner;
    /* A lane that is thrown in plays on under some contract, so that every lane is a possible deal. */
    Lanes is_live;
} Deals;

INLINE Lanes allies_of(const Deals *deals, Lanes seat) {
    if (!deals->rules->has_auction) return in_row(deals->rules->allies, seat);
    return deals->takers ^ (((deals->takers & seat_bit(seat)) == 0) & all((1 << deals->players) - 1));
}

INLINE Lanes allied(const Deals *deals, Lanes a, Lanes b) { return (allies_of(deals, a) & seat_bit(b)) != 0; }

INLINE Lanes of_seat(const Deals *deals, const Lanes *by_seat, Lanes seat) {
    Lanes found = by_seat[0];
    for (int other = 1; other < deals->players; other++)
        found = where(seat == all(other), by_seat[other], found);
    return found;
}

INLINE void copy_hand(const Deals *deals, Lanes seat, Lanes *hand) {
    for (int b = 0; b < deals->width; b++) hand[b] = deals->hands[0][b];
    for (int other = 1; other < deals->players; other++)
        for (int b = 0; b < deals->width; b++)
            hand[b] = where(seat == all(other), deals->hands[other][b], hand[b]);
}

INLINE Lanes holder_in(const Deals *deals, const Set *sets, int card) {
    Lanes holder = all(TC_NOBODY);
    for (int seat = 0; seat < deals->players; seat++)
        holder = where((sets[seat][card / 8] & all(1 << card % 8)) != 0, all(seat), holder);
    return holder;
}

INLINE Lanes seat_in_role(const Deals *deals, const uint8_t *role_by_dealer) {
    int role = role_by_dealer[deals->start->dealer];
    if (role >= TC_HOLDER) return holder_in(deals, deals->hands, role - TC_HOLDER);
    return role == TC_SOLOIST ? deals->soloist : all(role);
}

/* Each card goes to a gap of its bin, in proportion to the room left there. Think of all the room as one row
 * of free places, gap after gap: a card takes one of those in its bin's stretch. */
INLINE void deal_pool(Deals *deals, const tc_block *block, int gap_count) {
    const tc_pool *pool = &deals->start->pool;
    const tc_dice dice = deals->dice;
    Lanes ends[TC_PLACES], given[TC_PLACES];
    for (int g = 0, room = 0; g < gap_count; g++) {
        ends[g] = all(room += pool->gaps[g].room);
        given[g] = all(0);
    }
    for (int i = 0; i < pool->size; i++) {
        int card = pool->cards[i];
        Lanes taken = all(0), bit = all(1 << card % 8);
        if (pool->bin_count > 1) {
            Lanes bin = load(block->bins[i]), end = ends[0];
            for (int g = 1; g < gap_count; g++) {
                taken = where(bin > all(pool->gaps[g - 1].bin), ends[g - 1], taken);
                end = where(all(pool->gaps[g].bin) > bin, end, ends[g]);
            }
            if (pool->bin_count < gap_count)
                taken = plus(taken, roll(&dice, TC_SLOT_HOLDER + i, minus(end, taken)));
        } else {
            taken = roll_alike(&dice, TC_SLOT_HOLDER + i, pool->size - i);
        }
        for (int g = 0; g < gap_count; g++) {
            Lanes fits = ends[g] > taken;
            ends[g] = plus(ends[g], fits);
            given[g] |= bit & fits;
            bit &= ~fits;
        }
        if (i + 1 < pool->size && pool->cards[i + 1] / 8 == card / 8) continue;
        for (int g = 0; g < gap_count; g++) {
            deals->hands[pool->gaps[g].place][card / 8] |= given[g];
            given[g] = all(0);
        }
    }
}

INLINE void turn_up_and_order_stock(Deals *deals) {
    const tc_rules *rules = deals->rules;
    const tc_start *start = deals->start;
    Lanes *stock = deals->hands[TC_STOCK];
    int end = rules->draw_count;
    if (start->is_fresh && (rules->turns_up || rules->shows_dealers_last)) {
        Lanes *choices = rules->turns_up ? stock : deals->hands[start->dealer];
        /* The dealer keeps its card, so that one is taken out of a set that nothing reads. */
        Lanes *from = deals->hands[TC_STOCK + !rules->turns_up];
        take_card(&deals->dice, TC_SLOT_TURN_UP, deals->width, choices, from, &deals->turn_up);
        deals->trump = in_table(rules->suit, rules->deck_size, deals->turn_up);
        if (rules->turns_up && end) deals->stock[--end] = deals->turn_up;
    }
    for (int i = start->drawn; i < end; i++) {
        int slot = TC_SLOT_SHUFFLE + i - start->drawn;
        if (start->stock[i] != TC_NONE) deals->stock[i] = all(start->stock[i]);
        else take_card(&deals->dice, slot, deals->width, stock, stock, &deals->stock[i]);
    }
}

ROUTINE void open_deals(Deals *deals, const tc_rules *rules, const tc_start *start, const tc_block *block) {
    int players = deals->players = rules->players, have_won = 0;
    deals->rules = rules, deals->start = start, deals->trace = block->trace, deals->dice = block->dice;
    /* Card play is compiled for these widths. */
    int width = deals->width = rules->deck_size <= 40 ? 5 : rules->deck_size <= 56 ? 7 : TC_SET_BYTES;
    for (int place = 0; place < TC_PLACES; place = place == players - 1 ? TC_STOCK : place + 1)
        for (int b = 0; b < width; b++) deals->hands[place][b] = all(start->hands[place][b]);
    for (int play = 0; play < start->plays; play++) deals->played[play] = all(start->played[play]);
    for (int trick = 0; trick < start->plays / players; trick++) {
        deals->winners[trick] = all(start->winners[trick]);
        have_won |= 1 << start->winners[trick];
    }
    for (int word = 0; word < rules->word_count; word++) deals->said[word] = all(start->said[word]);
    for (int seat = 0; seat < players; seat++) deals->bids[seat] = all(start->bids[seat]);
    deals->trump = all(start->trump), deals->turn_up = all(start->turn_up);
    deals->first_leader = all(start->first_leader), deals->soloist = all(start->soloist);
    deals->exchanger = all(start->exchanger), deals->stock_side = all(start->stock_side);
    deals->called = all(start->called), deals->takers = all(start->takers), deals->have_won = all(have_won);
    deals->excuse_owner = all(TC_NOBODY), deals->is_live = all(-1);

    /* A constant number of gaps keeps their room in registers. */
    if (start->pool.gap_count == 3) deal_pool(deals, block, 3);
    else if (start->pool.gap_count == 4) deal_pool(deals, block, 4);
    else if (start->pool.gap_count == 5) deal_pool(deals, block, 5);
    else deal_pool(deals, block, start->pool.gap_count);
    turn_up_and_order_stock(deals);
}

#endif
