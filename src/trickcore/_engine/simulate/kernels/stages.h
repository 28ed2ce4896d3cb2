/* The stages, in the general kernel. */
#include "auction.h"

/* In the order of their bits in mechanisms.pxd. */
enum {
    TC_AUCTION, TC_TRICK_BIDS, TC_NAME_TRUMP, TC_CALL_CARD, TC_EXCHANGE, TC_ANNOUNCE, TC_PASS_CARDS,
    TC_DECLARE, TC_DEAL_MORE
};

/* So far, by a mask of seats. */
INLINE Lanes tricks_bid(const Deals *deals, Lanes seats) {
    const tc_rules *rules = deals->rules;
    Lanes total = all(0);
    for (int seat = 0; seat < deals->players; seat++)
        total = plus(total, in_table(rules->small_value, rules->word_count, deals->bids[seat]) &
                                includes(seats, seat));
    return total;
}

INLINE void play_trick_bids(Deals *deals, Turns *turns) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    Lanes is_legal[TC_WORDS];
    for (; turns->made < deals->players; turns->made++) {
        int seat = (deals->start->dealer + 1 + turns->made) % deals->players;
        Lanes count = all(stage->word_count), barred = all(TC_NONE);
        turns->turn = all(seat);
        if (stage->caps_side) count = minus(count, tricks_bid(deals, allies_of(deals, turns->turn)));
        if (stage->dealer_may_not_even && seat == deals->start->dealer)
            barred = where(count > 1, minus(all(rules->trick_count), tricks_bid(deals, all(-1))), barred);
        for (int i = 0; i < stage->word_count; i++) is_legal[i] = (count > all(i)) & (barred != all(i));
        Lanes word = choose_word(deals, turns, all(TC_NOBODY), is_legal);
        deals->bids[seat] = where(turns->happens, word, deals->bids[seat]);
        trace_word(deals, turns->happens, turns->turn, word);
    }
}

/* One seat says one word. It may pass where the stage allows that, or where no word's condition holds. */
INLINE void declare(Deals *deals, const Turns *turns) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    Lanes is_legal[TC_WORDS], has_word = all(0);
    for (int i = 0; i < stage->word_count; i++) {
        tc_program when = rules->when[stage->words[i]];
        is_legal[i] = when.size ? is_among(turns->turn, seats_meeting(deals, when)) : all(-1);
        if (stage->words[i] != rules->pass_word) has_word |= is_legal[i];
    }
    for (int i = 0; i < stage->word_count; i++)
        if (stage->words[i] == rules->pass_word) is_legal[i] = ~has_word | all(-stage->may_pass);
    Lanes word = choose_word(deals, turns, all(TC_NOBODY), is_legal),
          speaks = turns->happens & (word != all(rules->pass_word));
    trace_word(deals, turns->happens, turns->turn, word);
    for (int i = 0; i < stage->word_count && stage->is_heard_by_formulas; i++)
        deals->said[stage->words[i]] |= seat_bit(turns->turn) & speaks & (word == all(stage->words[i]));
    take_effect(deals, speaks, turns->turn, word);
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
    Lanes card = choose_stage_card(deals, turns, choices, hand);
    trace_move(deals->trace, deals->is_live & turns->happens, turns->turn, card);
    deals->called = where(turns->happens, card, all(TC_NONE));
    Lanes named = with_trump(deals, in_table(rules->suit, rules->deck_size, card));
    if (stage->names_trump) deals->row = where(turns->happens, named, deals->row);
}

INLINE Lanes is_stock_given_away(const Deals *deals) {
    if (!deals->has_soloist) return all(0);
    Lanes offer = of_seat(deals, deals->bids, deals->soloist);
    return in_table(deals->rules->stock_side, deals->rules->word_count, offer) != TC_NOBODY;
}

/* Nothing notes the face-down discards, since at the end they are the cards that nobody took. */
INLINE void exchange(Deals *deals, Turns *turns) {
    const tc_stage *stage = turns->stage;
    int width = deals->width;
    Lanes exchanges = turns->happens & ~is_stock_given_away(deals);
    Set hand, taken, choices, last_resort;
    if (!any(exchanges)) return;
    deals->exchanger = where(exchanges, turns->turn, deals->exchanger);
    deals->stock_side = where(exchanges, all(TC_NOBODY), deals->stock_side);
    if (stage->keeps_discards) deals->keeper = deals->exchanger;
    copy_hand(deals, turns->turn, hand);
    for (int b = 0; b < width; b++) {
        if (!stage->takes_turn_up) hand[b] |= deals->hands[TC_STOCK][b];
        if (deals->rules->turns_up) hand[b] |= only(deals->turn_up, b);
        taken[b] = hand[b], last_resort[b] = all(stage->last_resort[b]);
    }
    for (; turns->made < stage->size; turns->made++) {
        for (int b = 0; b < width; b++) choices[b] = hand[b] & all(~stage->cards[b]);
        for (int b = 0; b < width && deals->rules->has_turn_up; b++) choices[b] &= ~only(deals->turn_up, b);
        avoid(width, choices, last_resort, all(-1));
        Lanes card = choose_stage_card(deals, turns, choices, hand);
        trace_move(deals->trace, exchanges & deals->is_live, turns->turn, card);
    }
    for (int b = 0; b < width; b++) deals->spares[b] |= (taken[b] ^ hand[b]) & last_resort[b];
    for (int seat = 0; seat < deals->players; seat++)
        for (int b = 0; b < width; b++)
            deals->hands[seat][b] = where(deals->exchanger == all(seat), hand[b], deals->hands[seat][b]);
}

/* A card that was laid down unseen before the start is any one of the hand's unknown cards. */
INLINE void pass_cards(Deals *deals, Turns *turns) {
    const tc_start *start = deals->start;
    int players = deals->players, width = deals->width, steps = turns->stage->steps[start->dealer];
    int made_before = turns->made;
    Set passed[TC_SEATS], choices, hand;
    turns->made = 0;
    for (int turn = 0; turn < players && steps; turn++) {
        int giver = (start->dealer + 1 + turn) % players;
        Lanes card;
        for (int b = 0; b < width; b++) passed[giver][b] = hand[b] = deals->hands[giver][b];
        for (; turns->made < (turn + 1) * turns->stage->size; turns->made++) {
            int is_past = turns->made < made_before, known = is_past ? start->moves[turns->made] : TC_NONE;
            if (known != TC_NONE) {
                passed[giver][known / 8] |= all(1 << known % 8);
                continue;
            }
            for (int b = 0; b < width; b++)
                choices[b] = is_past ? hand[b] & all(~start->hands[giver][b]) : hand[b];
            if (is_past) take_card(&deals->dice, slot_of(turns), width, choices, hand, &card);
            else card = choose_stage_card(deals, turns, choices, hand);
            trace_move(deals->trace, deals->is_live & turns->happens & all(-!is_past), all(giver), card);
        }
        for (int b = 0; b < width; b++) {
            passed[giver][b] = (passed[giver][b] ^ hand[b]) & turns->happens;
            deals->hands[giver][b] &= ~passed[giver][b];
        }
    }
    for (int giver = 0; giver < players && steps; giver++)
        for (int b = 0; b < width; b++) deals->hands[(giver + steps) % players][b] |= passed[giver][b];
}

INLINE void deal_card(Deals *deals, int turn, Lanes card) {
    Lanes *hand = deals->hands[(deals->start->dealer + 1 + turn) % deals->players];
    for (int b = 0; b < deals->width; b++) hand[b] |= only(card, b);
}

/* The seat that gets the turn-up takes one card fewer, so the seats after it begin one card sooner. */
INLINE void deal_more(Deals *deals, const Turns *turns) {
    int players = deals->players, size = turns->stage->size;
    Lanes takers_turn = all(players);
    if (turns->stage->takes_turn_up)
        takers_turn = seats_after(turns->turn, all(players - 1 - deals->start->dealer), players);
    for (int turn = 0; turn < players; turn++) {
        Lanes is_later = all(turn) > takers_turn, is_taker = takers_turn == all(turn);
        for (int i = turn * size; i < (turn + 1) * size; i++) {
            Lanes card = i < deals->rules->stock_used ? deals->stock[i] : all(TC_NONE);
            if (turn) card = where(is_later, deals->stock[i - 1], card);
            deal_card(deals, turn, i + 1 < (turn + 1) * size ? card : where(is_taker, deals->turn_up, card));
        }
    }
}

INLINE Turns open_stage(Deals *deals, int index) {
    const tc_start *start = deals->start;
    const tc_stage *stage = &deals->rules->stages[index];
    if (index == start->stage && !start->is_fresh)
        return (Turns){stage, index, 1, start->stage_moves, all(start->opener), all(start->turn), all(-1)};
    Lanes opener = seat_in_role(deals, stage->role);
    return (Turns){stage, index, 0, 0, opener, opener,
                   stage->when.size ? seats_meeting(deals, stage->when) != 0 : all(-1)};
}

ROUTINE void play_stages(Deals *deals) {
    const tc_rules *rules = deals->rules;
    if (deals->start->first_leader != TC_NOBODY && deals->start->stage == rules->stage_count) return;
    count_before_play(deals);
    for (int index = deals->start->stage; index < rules->stage_count; index++) {
        Turns turns = open_stage(deals, index);
        switch (turns.stage->kind) {
        case TC_AUCTION: play_auction(deals, &turns); break;
        case TC_TRICK_BIDS: play_trick_bids(deals, &turns); break;
        case TC_CALL_CARD: call_card(deals, &turns); break;
        case TC_EXCHANGE: exchange(deals, &turns); break;
        case TC_PASS_CARDS: pass_cards(deals, &turns); break;
        case TC_DEAL_MORE: deal_more(deals, &turns); break;
        case TC_NAME_TRUMP: case TC_ANNOUNCE: case TC_DECLARE: declare(deals, &turns); break;
        }
    }
    Lanes by_role = seat_in_role(deals, rules->leader);
    deals->first_leader = where(deals->first_leader == TC_NOBODY, by_role, deals->first_leader);
    if (rules->may_sit_out)
        deals->first_leader = first_of(~deals->sitting_out, deals->first_leader, deals->players);
}
