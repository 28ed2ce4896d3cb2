/* The stages, in the general kernel. Each takes the seat to move and how many moves it has had. */
#include "deals.h"

/* In the order of their bits in mechanisms.pxd. */
enum { TC_AUCTION, TC_TRICK_BIDS, TC_NAME_TRUMP, TC_CALL_CARD, TC_EXCHANGE, TC_ANNOUNCE, TC_PASS_CARDS };

typedef struct {
    const tc_stage *stage;
    int first_slot, made;
    Lanes turn;
} Turns;

INLINE void trace_word(const Deals *deals, Lanes moved, Lanes seat, Lanes word) {
    trace_move(deals->trace, moved & deals->is_live, seat, plus(word, all(deals->rules->deck_size)));
}

/* For a stage in which one seat says any one of its words. */
INLINE Lanes say_any_word(const Deals *deals, const Turns *turns) {
    const tc_stage *stage = turns->stage;
    Lanes index = decide(&deals->dice, turns->first_slot, all(stage->word_count));
    Lanes word = in_table(stage->words, stage->word_count, index);
    trace_word(deals, all(-1), turns->turn, word);
    return word;
}

INLINE Lanes choose_bid(const Deals *deals, const Turns *turns, Lanes rank, Lanes *was_bid) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    Lanes ends[TC_WORDS], count = all(0), word = all(stage->words[0]);
    for (int i = 0; i < stage->word_count; i++) {
        int offer = stage->words[i];
        Lanes is_legal = offer == rules->pass_word ? all(-1) : all(rules->rank[offer]) > rank;
        if (offer == stage->throw_in) {
            Set hand;
            copy_hand(deals, turns->turn, hand);
            is_legal = satisfies(&rules->throw_in, deals->width, hand, hand);
        } else if (rules->needs[offer] != TC_NONE) {
            is_legal &= was_bid[rules->needs[offer]];
        }
        ends[i] = count = minus(count, is_legal);
    }
    Lanes index = decide(&deals->dice, turns->first_slot + turns->made, count);
    for (int i = 1; i < stage->word_count; i++) word = where(ends[i - 1] > index, word, all(stage->words[i]));
    for (int i = 0; i < stage->word_count; i++) was_bid[stage->words[i]] |= word == all(stage->words[i]);
    return word;
}

INLINE void play_auction(Deals *deals, Turns *turns) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    const tc_start *start = deals->start;
    Lanes was_bid[TC_WORDS], is_bidding = all(-1);
    Lanes out = all(start->out_of_auction), top = all(start->top_bidder);
    Lanes rank = all(start->top_bidder == TC_NOBODY ? 0 : rules->rank[start->bids[start->top_bidder]]);
    for (int i = 0; i < stage->word_count; i++) was_bid[stage->words[i]] = all(0);
    for (int i = 0; i < turns->made; i++) was_bid[start->moves[i] - rules->deck_size] = all(-1);
    for (; any(is_bidding); turns->made++) {
        Lanes word = choose_bid(deals, turns, rank, was_bid), passes = word == all(rules->pass_word);
        trace_word(deals, is_bidding, turns->turn, word);
        deals->is_live &= ~(is_bidding & (word == all(stage->throw_in)));
        is_bidding &= deals->is_live;
        Lanes raises = is_bidding & ~passes;
        out |= seat_bit(turns->turn) & (passes | all(-stage->once));
        top = where(raises, turns->turn, top);
        rank = where(raises, in_table(rules->rank, rules->word_count, word), rank);
        for (int seat = 0; seat < deals->players; seat++)
            deals->bids[seat] = where(raises & (top == all(seat)), word, deals->bids[seat]);
        Lanes waiting = all((1 << deals->players) - 1) & ~(out | seat_bit(top));
        is_bidding &= (waiting != 0) & (all(stage->offer_count) > rank);
        turns->turn = next_of(waiting, turns->turn, deals->players);
    }
    Lanes all_passed = top == TC_NOBODY;
    deals->is_live &= ~all_passed | all(-stage->dealer_must_play);
    deals->soloist = where(all_passed, all(start->dealer), top);
    deals->takers = seat_bit(deals->soloist);
    deals->bids[start->dealer] = where(all_passed, all(stage->lowest_offer), deals->bids[start->dealer]);
    Lanes side = in_table(rules->stock_side, rules->word_count, of_seat(deals, deals->bids, deals->soloist));
    deals->stock_side = where(side == TC_NOBODY, deals->stock_side, side);
}

/* So far, by a mask of seats. */
INLINE Lanes tricks_bid(const Deals *deals, int seats) {
    const tc_rules *rules = deals->rules;
    Lanes total = all(0);
    for (int seat = 0; seat < deals->players; seat++)
        if ((seats >> seat) & 1)
            total = plus(total, in_table(rules->small_value, rules->word_count, deals->bids[seat]));
    return total;
}

INLINE void play_trick_bids(Deals *deals, Turns *turns) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    for (; turns->made < deals->players; turns->made++) {
        int seat = (deals->start->dealer + 1 + turns->made) % deals->players;
        Lanes unclaimed = all(rules->trick_count), count = all(stage->word_count), is_barred = all(0);
        if (stage->caps_side) count = minus(count, tricks_bid(deals, rules->allies[seat]));
        if (stage->dealer_may_not_even && seat == deals->start->dealer) {
            unclaimed = minus(unclaimed, tricks_bid(deals, -1));
            is_barred = (unclaimed > -1) & (count > 1);
        }
        Lanes index = decide(&deals->dice, turns->first_slot + turns->made, plus(count, is_barred));
        index = minus(index, is_barred & ~(unclaimed > index));
        deals->bids[seat] = in_table(stage->words, stage->word_count, index);
        trace_word(deals, all(-1), all(seat), deals->bids[seat]);
    }
}

INLINE void name_trump(Deals *deals, const Turns *turns) {
    deals->trump = in_table(deals->rules->small_value, deals->rules->word_count, say_any_word(deals, turns));
    if (turns->stage->leads) deals->first_leader = turns->turn;
}

INLINE void announce(Deals *deals, const Turns *turns) {
    const tc_stage *stage = turns->stage;
    Lanes speaks = say_any_word(deals, turns) != all(deals->rules->pass_word);
    deals->said[stage->words[stage->words[0] == deals->rules->pass_word]] = seat_bit(turns->turn) & speaks;
    if (stage->leads) deals->first_leader = where(speaks, turns->turn, deals->first_leader);
}

INLINE void call_card(Deals *deals, const Turns *turns) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    int width = deals->width;
    Set hand, choices, callable;
    copy_hand(deals, turns->turn, hand);
    for (int b = 0; b < width; b++) choices[b] = all(stage->cards[b]), callable[b] = all(0);
    for (int tier = 0; tier < stage->size; tier++) {
        Lanes missing = all(0);
        for (int b = 0; b < width; b++) missing |= choices[b] & ~hand[b];
        for (int b = 0; b < width; b++) choices[b] |= all(stage->tiers[tier][b]) & (missing == 0);
    }
    Lanes offer = of_seat(deals, deals->bids, turns->turn);
    for (int word = 0; word < rules->word_count; word++)
        for (int b = 0; b < width; b++) callable[b] |= all(rules->callable[word][b]) & (offer == all(word));
    for (int b = 0; b < width; b++) choices[b] &= callable[b];
    take_card(&deals->dice, turns->first_slot, width, choices, choices, &deals->called);
    trace_move(deals->trace, deals->is_live, turns->turn, deals->called);
    if (stage->names_trump) deals->trump = in_table(rules->suit, rules->deck_size, deals->called);
}

/* Nothing notes the discards, since at the end they are the cards that nobody took. */
INLINE void exchange(Deals *deals, Turns *turns) {
    const tc_stage *stage = turns->stage;
    int width = deals->width;
    Lanes exchanges = deals->stock_side == TC_NOBODY, card;
    Set hand, choices, last_resort;
    if (!any(exchanges)) return;
    deals->exchanger = where(exchanges, turns->turn, deals->exchanger);
    copy_hand(deals, turns->turn, hand);
    for (int b = 0; b < width; b++)
        hand[b] |= deals->hands[TC_STOCK][b], last_resort[b] = all(stage->last_resort[b]);
    for (; turns->made < stage->size; turns->made++) {
        for (int b = 0; b < width; b++) choices[b] = hand[b] & all(~stage->cards[b]);
        avoid(width, choices, last_resort, all(-1));
        take_card(&deals->dice, turns->first_slot + turns->made, width, choices, hand, &card);
        trace_move(deals->trace, exchanges & deals->is_live, turns->turn, card);
    }
    for (int seat = 0; seat < deals->players; seat++)
        for (int b = 0; b < width; b++)
            deals->hands[seat][b] = where(deals->exchanger == all(seat), hand[b], deals->hands[seat][b]);
}

/* A card that was laid down unseen before the start is any one of the hand's unknown cards. */
INLINE void pass_cards(Deals *deals, const Turns *turns) {
    const tc_start *start = deals->start;
    int players = deals->players, width = deals->width, steps = turns->stage->steps[start->dealer];
    Set passed[TC_SEATS], choices;
    for (int turn = 0, move = 0; turn < players && steps; turn++) {
        int giver = (start->dealer + 1 + turn) % players;
        Lanes *hand = deals->hands[giver], card;
        for (int b = 0; b < width; b++) passed[giver][b] = hand[b];
        for (; move < (turn + 1) * turns->stage->size; move++) {
            int is_past = move < turns->made;
            if (is_past && start->moves[move] != TC_NONE) {
                passed[giver][start->moves[move] / 8] |= all(1 << start->moves[move] % 8);
                continue;
            }
            for (int b = 0; b < width; b++)
                choices[b] = is_past ? hand[b] & all(~start->hands[giver][b]) : hand[b];
            take_card(&deals->dice, turns->first_slot + move, width, choices, hand, &card);
            trace_move(deals->trace, deals->is_live & all(-!is_past), all(giver), card);
        }
        for (int b = 0; b < width; b++) passed[giver][b] ^= hand[b];
    }
    for (int giver = 0; giver < players && steps; giver++)
        for (int b = 0; b < width; b++) deals->hands[(giver + steps) % players][b] |= passed[giver][b];
}

ROUTINE void play_stages(Deals *deals) {
    const tc_start *start = deals->start;
    for (int index = start->stage; index < deals->rules->stage_count; index++) {
        const tc_stage *stage = &deals->rules->stages[index];
        int has_begun = index == start->stage && !start->is_fresh;
        Turns turns = {stage, tc_stage_slot(index, 0), has_begun ? start->stage_moves : 0,
                       has_begun ? all(start->turn) : seat_in_role(deals, stage->role)};
        switch (stage->kind) {
        case TC_AUCTION: play_auction(deals, &turns); break;
        case TC_TRICK_BIDS: play_trick_bids(deals, &turns); break;
        case TC_NAME_TRUMP: name_trump(deals, &turns); break;
        case TC_CALL_CARD: call_card(deals, &turns); break;
        case TC_EXCHANGE: exchange(deals, &turns); break;
        case TC_ANNOUNCE: announce(deals, &turns); break;
        case TC_PASS_CARDS: pass_cards(deals, &turns); break;
        }
    }
    if (start->first_leader != TC_NOBODY) return;
    Lanes by_role = seat_in_role(deals, deals->rules->leader);
    deals->first_leader = where(deals->first_leader == TC_NOBODY, by_role, deals->first_leader);
}
