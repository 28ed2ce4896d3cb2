/* What narrows a hand in the general kernel: the duty to follow, the bans and the opening card. */
#ifndef TRICKCORE_DUTIES_H
#define TRICKCORE_DUTIES_H

#include "rows.h"
#include "seating.h"

/* What a scan of the hand has found. `led` and `trumps` are columns. */
typedef struct { Lanes led, trumps, followers, trumpers; } Scan;

INLINE Lanes seat_winning(const Deals *deals, const Tricks *tricks) {
    return seats_after(deals->leader, tricks->best_place, deals->players);
}

/* The column of the cards that the hand must play from. */
INLINE Lanes owed_after(const Deals *deals, Shape shape, const Scan *scan, const Tricks *tricks, Lanes seat) {
    Lanes cannot_trump = scan->trumpers == 0, duty = deals->rows.duty;
    if (!shape.only_follows && deals->rows.duties & TC_SPARES_PARTNER)
        cannot_trump |= has_bit(duty, TC_SPARES_PARTNER) & allied(deals, seat, seat_winning(deals, tricks));
    Lanes owed = where(scan->followers == 0, ~cannot_trump & scan->trumps, scan->led);
    return shape.is_plain ? owed : owed & has_bit(duty, TC_MUST_FOLLOW);
}

/* The cards are of one group. Where they must beat the best card, keeps those that would, if there are any.
 */
INLINE void keep_winners(const Deals *deals, Shape shape, const Scan *scan, const Tricks *tricks, Lanes owed,
                         Lanes *cards) {
    const tc_rules *rules = deals->rules;
    int may_win_in_suit = !shape.is_plain && deals->rows.duties & TC_MUST_WIN;
    Lanes is_trumped = is_trump(tricks->best_key), beaters = all(0);
    Lanes must_beat = is_trumped & (owed == scan->trumps) & has_bit(deals->rows.duty, TC_MUST_OVERTRUMP);
    if (may_win_in_suit)
        must_beat |= ~is_trumped & (owed == scan->led) & has_bit(deals->rows.duty, TC_MUST_WIN);
    Set stronger;
#pragma GCC unroll 4 /* the rare ranks above 16 would otherwise keep this a loop */
    for (int b = shape.plain_bytes; b < shape.width; b++) {
        stronger[b] = stronger_than(deals, shape, rank_of(tricks->best_key), b);
        beaters |= cards[b] & stronger[b];
    }
    Lanes is_free = ~must_beat | (beaters == 0);
    for (int b = shape.plain_bytes; b < shape.width; b++)
        cards[b] &= stronger[b] | is_free | all(rules->excuses[b]);
}

/* Narrows the hands of the lanes that play Jass. */
ROUTINE void follow_in_jass(const Deals *deals, const Tricks *tricks, Lanes *cards) {
    const tc_rules *rules = deals->rules;
    Shape shape = any_shape(deals);
    Lanes is_trumped = is_trump(tricks->best_key), led = column_of(deals, tricks->led);
    Lanes is_jass = has_bit(deals->rows.duty, TC_JASS) & (tricks->led != NO_GROUP);
    Set following, plain;
    for (int b = 0; b < shape.width; b++) {
        following[b] = members_of(deals, shape, led, b) & ~byte_of(deals, &rules->top_trump, b);
        plain[b] = ~(deals->rows.trumps[b] | all(rules->excuses[b]));
    }
    Lanes follows = overlap(shape.width, cards, following);
    Lanes sheds = ~follows & is_trumped & (tricks->led != TRUMP_GROUP) & overlap(shape.width, cards, plain);
    Lanes is_free = ~(is_jass & (follows | sheds)), to_beat = rank_of(tricks->best_key) & is_trumped;
    for (int b = 0; b < shape.width; b++) {
        Lanes always =
            (deals->rows.trumps[b] & stronger_than(deals, shape, to_beat, b)) | all(rules->excuses[b]);
        cards[b] &= where(follows, following[b], plain[b]) | always | is_free;
    }
}

/* Writes the seat's cards that the duty to follow allows. */
INLINE void list_playable(const Deals *deals, const Seating *seating, const Tricks *tricks, Shape shape,
                          int must_follow, Lanes seat, Lanes *cards) {
    int width = shape.width, bits = shape.seat_bits, duties = deals->rows.duties;
    if (!must_follow) {
        for (int b = 0; b < width; b++) cards[b] = byte_of_seat(seating, bits, seating->in_play, seat, b);
        return;
    }
    Scan scan = {column_of(deals, tricks->led), trump_column(deals), all(0), all(0)};
    for (int b = 0; b < width; b++) {
        cards[b] = byte_of_seat(seating, bits, seating->in_play, seat, b);
        scan.followers |= cards[b] & members_of(deals, shape, scan.led, b);
        if (b >= shape.plain_bytes) scan.trumpers |= cards[b] & deals->rows.owed_trumps[b];
    }
    Lanes owed = owed_after(deals, shape, &scan, tricks, seat);
    for (int b = 0; b < width; b++)
        cards[b] &= has_one_ranking(deals, shape)
                        ? in_row(deals->rows.rankings[0]->allowed[b], owed)
                        : members_of(deals, shape, owed, b) | all(deals->rules->excuses[b]);
    if (!shape.only_follows && duties & TC_MUST_OVERTRUMP)
        keep_winners(deals, shape, &scan, tricks, owed, cards);
    if (!shape.is_plain && duties & TC_JASS) follow_in_jass(deals, tricks, cards);
}

INLINE int may_be_banned(const tc_rules *rules, int number, int place) {
    return (rules->ban_count || rules->opening_card != TC_NONE) && !(number && place);
}

INLINE void apply_bans(const Deals *deals, const Seating *seating, int width, int place, Lanes *cards) {
    const tc_rules *rules = deals->rules;
    int number = deals->tricks_done;
    Set played, banned;
    for (int b = 0; b < width; b++) played[b] = byte_played(seating, b);
    for (const tc_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++) {
        if (ban->is_on_lead ? place : number) continue;
        Lanes is_in_force = ~has_one_of(deals, width, played, &ban->until);
        if (!any(is_in_force)) continue;
        name_cards(deals, width, &ban->cards, banned);
        if (ban->is_on_called_suit) {
            Lanes suit = in_table(rules->suit, rules->deck_size, deals->called);
            is_in_force &= deals->called != TC_NONE;
            for (int b = 0; b < width; b++)
                banned[b] = in_row(rules->printed[b], suit) & ~only(deals->called, b);
        }
        avoid(width, cards, banned, is_in_force);
    }
    for (int b = 0; b < width && !number && !place && rules->opening_card != TC_NONE; b++)
        cards[b] = only(all(rules->opening_card), b);
}

#endif
