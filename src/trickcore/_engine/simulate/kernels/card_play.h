/* Card play, in the general kernel. */
#include "asides.h"
#include "tricks.h"

/* Narrows a hand to what the duty to follow allows. */
INLINE void follow(const tc_rules *rules, int width, const Tricks *tricks, Lanes trump, Lanes *cards) {
    Lanes trumps = plus(trump, all(TC_TRUMPS)), owed = where(tricks->led == TRUMP_GROUP, trumps, tricks->led);
    Lanes followers = all(0), trumpers = all(0), beaters = all(0);
    for (int b = 0; b < width; b++) followers |= cards[b] & in_row(rules->members[b], owed);
    Lanes otherwise = all(TC_ANY_CARD);
    if (rules->must_trump) {
        for (int b = 0; b < width; b++)
            if (rules->may_be_trumps[b]) trumpers |= cards[b] & in_row(rules->members[b], trumps);
        otherwise = where(trumpers == 0, otherwise, trumps);
    }
    owed = where(followers == 0, otherwise, owed);
    for (int b = 0; b < width; b++) cards[b] &= in_row(rules->allowed[b], owed);
    if (!rules->must_overtrump) return;

    Set stronger;
    Lanes to_beat = minus(higher(tricks->best_key, all(TC_SUIT_TRUMP)), all(TC_SUIT_TRUMP));
    for (int b = 0; b < width; b++) {
        int size = rules->may_be_trumps[b] ? rules->highest_key - TC_SUIT_TRUMP + 1 : 0;
        stronger[b] = in_table(rules->stronger[b], size, to_beat);
        beaters |= cards[b] & stronger[b];
    }
    Lanes is_free = (owed != trumps) | (beaters == 0);
    for (int b = 0; b < width; b++) cards[b] &= stronger[b] | is_free | all(rules->excuses[b]);
}

ROUTINE void apply_bans(const Deals *deals, const Seating *seating, int number, int place, Lanes *cards) {
    const tc_rules *rules = deals->rules;
    int width = deals->width;
    Set played, banned;
    for (int b = 0; b < width; b++) played[b] = seating->taken[b] | (seating->in_play[b] ^ seating->held[b]);
    for (const tc_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++) {
        Lanes is_in_force = ~overlaps(width, played, ban->until);
        if ((ban->is_on_lead ? place : number) || !any(is_in_force)) continue;
        for (int b = 0; b < width; b++) banned[b] = all(ban->cards[b]);
        if (ban->is_on_called_suit) {
            Lanes suit = in_table(rules->suit, rules->deck_size, deals->called);
            for (int b = 0; b < width; b++) banned[b] = in_row(rules->printed[b], suit) & ~only(deals->called, b);
        }
        avoid(width, cards, banned, is_in_force);
    }
    for (int b = 0; b < width && !number && !place && rules->opening_card != TC_NONE; b++)
        cards[b] = only(all(rules->opening_card), b);
}

INLINE Lanes play_card(Deals *deals, Seating *seating, int width, const Tricks *tricks, int number, int place,
                       Lanes seat) {
    const tc_rules *rules = deals->rules;
    int players = deals->players, slot = TC_SLOT_PLAY + number * players + place;
    int may_meld = !number && rules->meld_count;
    int may_swap = rules->swap_word != TC_NONE && number * players < rules->draw_count;
    int may_be_banned = (rules->ban_count || rules->opening_card != TC_NONE) && !(number && place);
    AsideTurn turn;
    if (may_meld || may_swap) turn = (AsideTurn){slot, may_meld, may_swap, seat, all(-1), all(0), all(0)};
    for (;;) {
        Set cards, before;
        Lanes index;
        cards_of_seat(seating, players, width, seating->held, seat, cards);
        if (place && rules->must_follow) follow(rules, width, tricks, deals->trump, cards);
        if (may_be_banned) {
            Set unbanned; /* a copy, so that the original can stay in registers */
            for (int b = 0; b < width; b++) unbanned[b] = cards[b];
            apply_bans(deals, seating, number, place, unbanned);
            for (int b = 0; b < width; b++) cards[b] = unbanned[b];
        }
        Lanes count = count_cards(width, cards, before);
        if (may_meld || may_swap) {
            turn.card_count = count;
            if (decide_with_asides(deals, seating, &turn)) continue;
            index = turn.index;
        } else {
            index = decide(&deals->dice, slot, count);
        }
        return take_nth(width, cards, before, index, seating->held);
    }
}

INLINE void play_tricks(Deals *deals, int width) {
    const tc_rules *rules = deals->rules;
    const tc_start *start = deals->start;
    int players = deals->players;
    Lanes leader = start->plays ? all(start->leader) : deals->first_leader;
    Seating seating;
    seat_deals(deals, &seating);
    for (int number = start->plays / players; number < rules->trick_count; number++) {
        int is_last = number == rules->trick_count - 1;
        Tricks tricks = new_tricks();
        for (int place = 0; place < players; place++) {
            Lanes seat = seats_after(leader, all(place), players), *card = &deals->played[number * players + place];
            if (number * players + place >= start->plays) {
                *card = play_card(deals, &seating, width, &tricks, number, place, seat);
                trace_move(deals->trace, deals->is_live, seat, *card);
            }
            Lanes key = in_table(rules->key, 8 * width, *card);
            lay(&tricks, place, key, deals->trump);
            deals->excuse_owner = where(key == 0, seat, deals->excuse_owner);
            if (is_last) deals->excuse_is_last |= key == 0;
            if (rules->has_call) deals->takers |= seat_bit(seat) & (*card == deals->called);
        }
        if (is_last && rules->is_french) {
            Lanes has_every_trick = (deals->have_won & ~allies_of(deals, leader)) == 0;
            tricks.best_place &= ~(has_every_trick & (deals->played[number * players] == all(rules->excuse)));
        }
        leader = deals->winners[number] = seats_after(leader, tricks.best_place, players);
        take_tricks(&seating, players, width, leader);
        for (int seat = 0; seat < players; seat++)
            deals->tricks[seat] = minus(deals->tricks[seat], leader == all(seat));
        if (!is_last) deals->have_won |= seat_bit(leader);
        for (int place = 0; place < players && number * players < rules->draw_count; place++)
            give_card(&seating, players, width, deals->stock[number * players + place],
                      seats_after(leader, all(place), players));
    }
    gather_piles(deals, &seating);
}

/* A constant width lets the compiler unroll the loops over bytes. */
ROUTINE void play_cards(Deals *deals) {
    if (deals->width == 5) play_tricks(deals, 5);
    else if (deals->width == 7) play_tricks(deals, 7);
    else play_tricks(deals, TC_SET_BYTES);
}
