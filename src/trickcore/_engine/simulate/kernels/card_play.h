/* Card play, in the general kernel. */
#include "asides.h"
#include "duties.h"

/* A trick in progress. */
typedef struct {
    Seating seating;
    Tricks tricks;
    int number, place;
} Playing;

/* The bytes of a set, the bits of a seat, and how many of a set's first bytes can hold no trump. */
typedef struct { int width, seat_bits, plain_bytes; } Shape;

INLINE Lanes seat_to_play(const Deals *deals, const Playing *playing) {
    return seats_after(deals->leader, all(playing->place), deals->players);
}

INLINE int plays_so_far(const Deals *deals, const Playing *playing) {
    return playing->number * deals->players + playing->place;
}

/* Writes the cards that the duty to follow allows, and counts them as count_cards() does. */
INLINE Lanes list_playable(const Deals *deals, const Playing *playing, Shape shape, Lanes seat, Lanes *cards,
                           Lanes *before) {
    const tc_rules *rules = deals->rules;
    int width = shape.width, bits = shape.seat_bits;
    const Seating *seating = &playing->seating;
    if (!playing->place || !rules->must_follow) {
        for (int b = 0; b < width; b++) cards[b] = byte_of_seat(seating, bits, seating->in_play, seat, b);
        return count_cards(width, cards, before);
    }
    Scan scan = new_scan(&playing->tricks, deals->trump);
    for (int b = 0; b < width; b++) {
        cards[b] = byte_of_seat(seating, bits, seating->in_play, seat, b);
        scan_byte(deals, &scan, cards[b], b, b >= shape.plain_bytes);
    }
    Lanes owed = owed_after(&scan);
    for (int b = 0; b < width; b++) cards[b] &= in_row(rules->allowed[b], owed);
    if (rules->must_overtrump) overtrump(rules, width, &playing->tricks, owed == scan.trumps, cards);
    return count_cards(width, cards, before);
}

INLINE void note_card(Deals *deals, Playing *playing, int width, Lanes seat, Lanes card) {
    Lanes key = in_table(deals->rules->key, 8 * width, card);
    lay(&playing->tricks, playing->place, key, deals->trump);
    deals->played[plays_so_far(deals, playing)] = card;
    deals->excuse_owner = where(key == 0, seat, deals->excuse_owner);
    if (deals->rules->has_call) deals->takers |= seat_bit(seat) & (card == deals->called);
}

/* For a card that was on the table at the start. */
INLINE void replay_turn(Deals *deals, Playing *playing) {
    Lanes seat = seat_to_play(deals, playing), card = deals->played[plays_so_far(deals, playing)];
    give_card(&playing->seating, deals->players, deals->width, card, seat);
    for (int b = 0; b < deals->width; b++) playing->seating.table[b] |= only(card, b);
    note_card(deals, playing, deals->width, seat, card);
}

/* A turn with all that may come into it. */
ROUTINE void play_any_turn(Deals *deals, Playing *playing) {
    const tc_rules *rules = deals->rules;
    int width = deals->width, number = playing->number, slot = TC_SLOT_PLAY + plays_so_far(deals, playing);
    Lanes seat = seat_to_play(deals, playing);
    AsideTurn turn = {slot, may_meld(rules, number), may_swap(rules, number), seat, all(-1), all(0), all(0)};
    Set cards, before;
    do {
        turn.card_count = list_playable(deals, playing, (Shape){width, 3, 0}, seat, cards, before);
        if (may_be_banned(rules, number, playing->place)) {
            apply_bans(deals, &playing->seating, number, playing->place, cards);
            turn.card_count = count_cards(width, cards, before);
        }
    } while (decide_with_asides(deals, &playing->seating, &turn));
    Lanes card = take_nth(width, cards, before, turn.index, playing->seating.table);
    trace_move(deals->trace, deals->is_live, seat, card);
    note_card(deals, playing, width, seat, card);
}

INLINE void play_shaped_turn(Deals *deals, Playing *playing, Shape shape) {
    Lanes seat = seat_to_play(deals, playing);
    Set cards, before;
    Lanes count = list_playable(deals, playing, shape, seat, cards, before);
    Lanes index = decide(&deals->dice, TC_SLOT_PLAY + plays_so_far(deals, playing), count);
    Lanes card = take_nth(shape.width, cards, before, index, playing->seating.table);
    trace_move(deals->trace, deals->is_live, seat, card);
    note_card(deals, playing, shape.width, seat, card);
}

/* A turn at which only the duty to follow matters. Constant sizes unroll the loops. It stays out of line,
 * since inside a loop a compiler copies all the sets to the stack and back. */
ROUTINE void play_usual_turn(Deals *restrict deals, Playing *restrict playing) {
    if (deals->width == 5) play_shaped_turn(deals, playing, (Shape){5, 3, 0});
    else if (deals->width == 7) play_shaped_turn(deals, playing, (Shape){7, 3, 0});
    else if (deals->players <= 4 && deals->rules->first_trump_byte >= 7) /* the tarot games */
        play_shaped_turn(deals, playing, (Shape){TC_SET_BYTES, 2, 7});
    else play_shaped_turn(deals, playing, (Shape){TC_SET_BYTES, 3, 0});
}

ROUTINE void finish_trick(Deals *restrict deals, Playing *restrict playing) {
    const tc_rules *rules = deals->rules;
    int players = deals->players, number = playing->number, is_last = number == rules->trick_count - 1;
    Lanes best_place = playing->tricks.best_place;
    if (is_last && rules->is_french) {
        Lanes has_every_trick = (deals->have_won & ~allies_of(deals, deals->leader)) == 0;
        best_place &= ~(has_every_trick & (deals->played[number * players] == all(rules->excuse)));
    }
    Lanes winner = deals->leader = deals->winners[number] = seats_after(deals->leader, best_place, players);
    if (deals->width == TC_SET_BYTES) take_tricks(&playing->seating, players, TC_SET_BYTES, winner);
    else take_tricks(&playing->seating, players, deals->width, winner);
    if (!is_last) deals->have_won |= seat_bit(winner);
    for (int place = 0; place < players && number * players < rules->draw_count; place++)
        give_card(&playing->seating, players, deals->width, deals->stock[number * players + place],
                  seats_after(winner, all(place), players));
}

ROUTINE void play_cards(Deals *deals) {
    const tc_rules *rules = deals->rules;
    const tc_start *start = deals->start;
    Playing playing;
    deals->leader = start->plays ? all(start->leader) : deals->first_leader;
    Lanes trumps = plus(deals->trump, all(TC_TRUMPS));
    for (int b = 0; b < deals->width; b++)
        deals->owed_trumps[b] = in_row(rules->members[b], trumps) & all(-rules->must_trump);
    seat_deals(deals, &playing.seating);
    playing.number = start->plays / deals->players;
    for (; playing.number < rules->trick_count; playing.number++) {
        int has_asides = may_meld(rules, playing.number) || may_swap(rules, playing.number);
        playing.tricks = new_tricks();
        for (playing.place = 0; playing.place < deals->players; playing.place++) {
            if (plays_so_far(deals, &playing) < start->plays) replay_turn(deals, &playing);
            else if (has_asides || may_be_banned(rules, playing.number, playing.place))
                play_any_turn(deals, &playing);
            else play_usual_turn(deals, &playing);
        }
        finish_trick(deals, &playing);
    }
    gather_piles(deals, &playing.seating);
}
