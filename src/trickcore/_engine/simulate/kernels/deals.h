/* The general kernel's state, and how it is filled from a start. */
#ifndef TRICKCORE_DEALS_H
#define TRICKCORE_DEALS_H

#include "quick_plan.h"
#include "sets.h"

/* By seat. */
typedef struct { Lanes points[TC_SEATS], cards[TC_SEATS], tricks[TC_SEATS]; } Counts;

/* What the lanes' rows say of card play: see rows.h. */
typedef struct {
    int count;
    const tc_ranking *rankings[TC_ROWS]; /* those that some lane has */
    Lanes lanes_of[TC_ROWS];             /* a mask for each of them */
    int duties;                          /* the bits of every lane's duty together */
    int has_one_duty;
    Lanes promoted, duty;
    Set trumps, owed_trumps; /* the second is empty where there is no duty to trump */
} Rows;

typedef struct {
    const tc_rules *rules;
    const tc_start *start;
    tc_trace *trace;
    void *workspace;
    const tc_quick *quick;
    tc_dice dice;
    Luck luck;
    int players, width, tricks_done;
    int has_soloist;         /* the auction is over */
    Rows rows;
    Counts counts;           /* see count.h for when these are up to date */
    Set hands[TC_PLACES];    /* until card play begins */
    Set piles[TC_SEATS];     /* as they were last counted */
    Set played_by[TC_SEATS]; /* if a formula reads them; at the end, with the cards that it keeps */
    Set spares;              /* the discards that were a last resort */
    Lanes stock[TC_CARDS];   /* where it is used in order */
    Lanes played[TC_CARDS];  /* by turn, or TC_NONE */
    Lanes winners[TC_CARDS / 2];
    Lanes said[TC_WORDS], bids[TC_SEATS];
    Lanes row, turn_up, first_turn_up, first_leader, leader, soloist, exchanger, keeper, stock_side, called;
    Lanes passed_rounds, doubles;
    Lanes takers, sitting_out, have_won; /* masks of seats; the last leaves out the last trick */
    Lanes excuse_owner, closer;
    Lanes points_at_closing[TC_SEATS], tricks_at_closing[TC_SEATS], said_before_closing[TC_MELDS];
    /* A lane that is thrown in plays on under some contract, so that every lane is a possible deal. */
    Lanes is_live;
    /* A lane that has ended early takes its turns, but plays no cards, and nobody wins its tricks. */
    Lanes is_playing;
    int slips, careful_seats;
} Deals;

INLINE Lanes allies_of(const Deals *deals, Lanes seat) {
    if (!deals->rules->auction_makes_sides) return in_row(deals->rules->allies, seat);
    if (!deals->has_soloist) return seat_bit(seat);
    return deals->takers ^ (~is_among(seat, deals->takers) & every_seat(deals->players));
}

INLINE Lanes allied(const Deals *deals, Lanes a, Lanes b) { return is_among(b, allies_of(deals, a)); }

INLINE Lanes side_of(const Deals *deals, Lanes seat) {
    return deals->rules->auction_makes_sides ? ~is_among(seat, deals->takers) & 1
                                             : in_row(deals->rules->side, seat);
}

/* The forced move is found as a random one is. */
INLINE int is_quicks_move(const Deals *deals, int slot) {
    return deals->quick && slot != deals->dice.forced_slot;
}

INLINE void trace_word(const Deals *deals, Lanes moved, Lanes seat, Lanes word) {
    trace_move(deals->trace, moved & deals->is_live, seat, plus(word, all(deals->rules->deck_size)));
}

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
    if (role == TC_AFTER_SOLOIST) return seats_after(deals->soloist, all(1), deals->players);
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
            Lanes fits = g + 1 < gap_count ? ends[g] > taken : all(-1);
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
    int end = rules->stock_used;
    if (start->is_fresh && rules->has_turn_up) {
        Lanes *choices = rules->turns_up ? stock : deals->hands[start->dealer];
        /* The dealer keeps its card, so that one is taken out of a set that nothing reads. */
        Lanes *from = deals->hands[TC_STOCK + !rules->turns_up];
        take_card(&deals->dice, TC_SLOT_TURN_UP, deals->width, choices, from, &deals->turn_up);
        deals->first_turn_up = deals->turn_up;
        if (rules->turn_up_names_trump) deals->row = in_table(rules->suit, rules->deck_size, deals->turn_up);
        if (rules->turns_up && end == rules->stock_size) deals->stock[--end] = deals->turn_up;
    }
    for (int i = start->drawn; i < end; i++) {
        int slot = TC_SLOT_SHUFFLE + i - start->drawn;
        if (start->stock[i] != TC_NONE) deals->stock[i] = all(start->stock[i]);
        else take_card(&deals->dice, slot, deals->width, stock, stock, &deals->stock[i]);
    }
}

INLINE void copy_contract(Deals *deals, const tc_start *start) {
    for (int word = 0; word < deals->rules->word_count; word++) deals->said[word] = all(start->said[word]);
    for (int seat = 0; seat < deals->players; seat++) deals->bids[seat] = all(start->bids[seat]);
    for (int b = 0; b < deals->width; b++) deals->spares[b] = all(start->spares[b]);
    deals->has_soloist = start->soloist != TC_NOBODY;
    deals->row = all(start->row), deals->first_leader = all(start->first_leader);
    deals->soloist = all(start->soloist), deals->takers = all(start->takers);
    deals->exchanger = all(start->exchanger), deals->keeper = all(start->keeper);
    deals->stock_side = all(start->stock_side), deals->called = all(start->called);
    deals->sitting_out = all(start->sitting_out);
    deals->passed_rounds = all(start->passed_rounds), deals->doubles = all(start->doubles);
}

INLINE void copy_card_play(Deals *deals, const tc_start *start) {
    const tc_rules *rules = deals->rules;
    int have_won = 0;
    deals->tricks_done = start->turns / deals->players;
    for (int turn = 0; turn < start->turns; turn++) deals->played[turn] = all(start->played[turn]);
    for (int trick = 0; trick < deals->tricks_done; trick++) {
        deals->winners[trick] = all(start->winners[trick]);
        have_won |= 1 << start->winners[trick];
    }
    for (int seat = 0; seat < deals->players && rules->reads_held; seat++)
        for (int b = 0; b < deals->width; b++) deals->played_by[seat][b] = all(start->played_by[seat][b]);
    deals->have_won = all(have_won), deals->excuse_owner = all(TC_NOBODY), deals->closer = all(start->closer);
    if (rules->close_word == TC_NONE) return;
    for (int seat = 0; seat < deals->players; seat++) {
        deals->points_at_closing[seat] = all(start->points_at_closing[seat]);
        deals->tricks_at_closing[seat] = all(start->tricks_at_closing[seat]);
    }
    for (int meld = 0; meld < rules->meld_count; meld++)
        deals->said_before_closing[meld] = all(start->said_before_closing[meld]);
}

ROUTINE void open_deals(Deals *deals, const tc_rules *rules, const tc_start *start, const tc_block *block) {
    int players = deals->players = rules->players, bytes = (rules->deck_size + 7) / 8;
    deals->rules = rules, deals->start = start, deals->trace = block->trace, deals->dice = block->dice;
    deals->workspace = block->workspace, deals->quick = block->quick;
    deals->luck = (Luck){block->quick_key, block->steady_lanes};
    deals->slips = block->slips, deals->careful_seats = block->careful_seats;
    /* Card play is compiled for these widths, and the least of them only for two bits of a seat. */
    int width = deals->width = bytes <= 4 && players <= 4 ? 4
                               : bytes <= 5               ? 5
                               : bytes <= 7               ? 7
                                                          : TC_SET_BYTES;
    for (int place = 0; place < TC_PLACES; place = place == players - 1 ? TC_STOCK : place + 1)
        for (int b = 0; b < width; b++) deals->hands[place][b] = all(start->hands[place][b]);
    deals->turn_up = all(start->turn_up), deals->first_turn_up = all(start->first_turn_up);
    deals->is_live = deals->is_playing = all(-1);
    copy_contract(deals, start);
    copy_card_play(deals, start);

    /* A constant number of gaps keeps their room in registers. */
    if (start->pool.gap_count == 3) deal_pool(deals, block, 3);
    else if (start->pool.gap_count == 4) deal_pool(deals, block, 4);
    else if (start->pool.gap_count == 5) deal_pool(deals, block, 5);
    else deal_pool(deals, block, start->pool.gap_count);
    turn_up_and_order_stock(deals);
}

#endif
