/* Melds, swaps and closings, in the general kernel. They are legal in that order. */
#ifndef TRICKCORE_ASIDES_H
#define TRICKCORE_ASIDES_H

#include "formula.h"
#include "seating.h"

enum { MOST_ASIDES = TC_MELDS + 2 };

/* The words that a seat may say before its card. */
typedef struct {
    int count;
    int words[MOST_ASIDES];
    Lanes is_legal[MOST_ASIDES];
} Asides;

/* What card play keeps for the melds. */
typedef struct {
    Lanes hopeful;          /* a mask of the seats that may still have one */
    Lanes barred[TC_MELDS]; /* and of those that have declared one of the same cards */
} Melding;

INLINE void bar_family(const Deals *deals, Melding *melding, int meld, Lanes seats) {
    const tc_rules *rules = deals->rules;
    Lanes family = by_row(deals, rules->melds[meld].family);
    for (int other = 0; other < rules->meld_count; other++)
        melding->barred[other] |= seats & (by_row(deals, rules->melds[other].family) == family);
}

/* A mask of the seats that begin card play with enough cards for it. */
INLINE Lanes seats_hoping_for(const Deals *deals, int width, const tc_holding *holding) {
    Lanes seats = seat_bit(deals->exchanger); /* whose spares may count too */
    for (int seat = 0; seat < deals->players; seat++)
        seats |= has_enough(deals, width, holding, deals->hands[seat]) & seat_bit(all(seat));
    return seats;
}

ROUTINE void open_melding(const Deals *deals, Melding *melding) {
    const tc_rules *rules = deals->rules;
    melding->hopeful = all(0);
    for (const tc_meld *meld = rules->melds; meld < rules->melds + rules->meld_count; meld++)
        melding->hopeful |= deals->width == 4 ? seats_hoping_for(deals, 4, &meld->holding)
                                              : seats_hoping_for(deals, deals->width, &meld->holding);
    for (int meld = 0; meld < rules->meld_count; meld++) melding->barred[meld] = all(0);
    for (int meld = 0; meld < rules->meld_count; meld++)
        if (deals->start->said[rules->first_meld + meld])
            bar_family(deals, melding, meld, deals->said[rules->first_meld + meld]);
}

INLINE int is_drawing(const Deals *deals) {
    return deals->tricks_done * deals->players < deals->rules->draw_count;
}

/* Whether any lane might have a word to say. */
INLINE int may_have_asides(const Deals *deals, const Melding *melding, int place, Lanes seat) {
    const tc_rules *rules = deals->rules;
    if (is_drawing(deals) && (rules->swap_word != TC_NONE || (rules->close_word != TC_NONE && !place)))
        return 1;
    if (!rules->meld_count || (deals->tricks_done && !rules->melds_in_any_trick)) return 0;
    return any(is_among(seat, melding->hopeful));
}

INLINE void offer_aside(Deals *deals, Asides *asides, int word, Lanes seat, Lanes is_legal) {
    tc_program when = deals->rules->when[word];
    if (when.size && any(is_legal)) is_legal &= is_among(seat, seats_meeting(deals, when));
    asides->words[asides->count] = word, asides->is_legal[asides->count] = is_legal;
    asides->count += any(is_legal);
}

INLINE void list_melds(Deals *deals, Melding *melding, int width, int place, Lanes seat, Lanes may_speak,
                       const Lanes *hand, const Lanes *playable, Asides *asides) {
    const tc_rules *rules = deals->rules;
    Lanes has_exchanged = seat == deals->exchanger, has_hope = all(0);
    Set counted;
    for (int b = 0; b < width; b++) counted[b] = hand[b] | (deals->spares[b] & has_exchanged);
    for (int i = 0; i < rules->meld_count; i++) {
        const tc_meld *meld = &rules->melds[i];
        if (deals->tricks_done && !meld->in_any_trick) continue;
        Lanes is_legal =
            has_enough(deals, width, &meld->holding, counted) & ~is_among(seat, melding->barred[i]);
        has_hope |= is_legal;
        if ((meld->on_lead && place) || !any(is_legal)) continue;
        is_legal &= may_speak & ~has_one_of(deals, width, hand, &meld->holding.without);
        if (meld->binds) is_legal &= has_one_of(deals, width, playable, &meld->holding.cards);
        offer_aside(deals, asides, rules->first_meld + i, seat, is_legal);
    }
    melding->hopeful &= ~seat_bit(seat) | has_hope;
}

INLINE Lanes card_to_swap(const Deals *deals) {
    return in_table(deals->rules->swap_for, deals->rules->deck_size, deals->turn_up);
}

INLINE Lanes can_swap(const Deals *deals, int width, int place, Lanes seat, const Lanes *hand) {
    Lanes limits = in_table(deals->rules->swap_limits, deals->rules->deck_size, deals->turn_up);
    Lanes lacks_trick =
        has_bit(limits, TC_SWAP_NEEDS_TRICK) & ((allies_of(deals, seat) & deals->have_won) == 0);
    Lanes lacks_lead = has_bit(limits, place ? TC_SWAP_ON_LEAD : 0);
    return has_card(width, hand, card_to_swap(deals)) & ~(lacks_trick | lacks_lead);
}

/* Leaves out any word that no lane may say. */
INLINE void list_asides(Deals *deals, const Seating *seating, Melding *melding, int width, int place,
                        Lanes seat, Lanes may_speak, const Lanes *playable, Asides *asides) {
    const tc_rules *rules = deals->rules;
    Set hand;
    cards_of_seat(seating, width, seating->in_play, seat, hand);
    if (any(is_among(seat, melding->hopeful)))
        list_melds(deals, melding, width, place, seat, may_speak, hand, playable, asides);
    if (!is_drawing(deals)) return;
    may_speak &= deals->closer == TC_NOBODY;
    if (rules->swap_word != TC_NONE)
        offer_aside(deals, asides, rules->swap_word, seat,
                    may_speak & can_swap(deals, width, place, seat, hand));
    if (rules->close_word != TC_NONE && !place)
        offer_aside(deals, asides, rules->close_word, seat, may_speak);
}

INLINE void swap_turn_up(Deals *deals, Seating *seating, Lanes swaps, Lanes seat) {
    Lanes card = card_to_swap(deals);
    give_card(seating, deals->players, deals->width, where(swaps, deals->turn_up, all(TC_NONE)), seat);
    for (int b = 0; b < deals->width; b++) {
        seating->seated[b] ^= only(card, b) & swaps;
        seating->in_play[b] ^= only(card, b) & swaps;
    }
    deals->stock[deals->rules->draw_count - 1] = deals->turn_up = where(swaps, card, deals->turn_up);
}

/* In the lanes in which nobody draws any more. The late duty has the second set of rows. */
INLINE void begin_late_duty(Deals *deals, Lanes is_due) {
    if (!deals->rules->has_late_duty) return;
    deals->row = plus(deals->row, is_due & (deals->row < TC_ROWS_PER_TRICK) & TC_ROWS_PER_TRICK);
    read_duties(deals);
}

INLINE void close_stock(Deals *deals, Lanes closes, Lanes seat) {
    deals->closer = where(closes, seat, deals->closer);
    for (int other = 0; other < deals->players; other++) {
        Lanes *points = &deals->points_at_closing[other], *tricks = &deals->tricks_at_closing[other];
        *points = where(closes, deals->counts.points[other], *points);
        *tricks = where(closes, deals->counts.tricks[other], *tricks);
    }
    begin_late_duty(deals, closes);
}

INLINE void declare_meld(Deals *deals, Melding *melding, int meld, Lanes declares, Lanes seat, Lanes *bound) {
    const tc_rules *rules = deals->rules;
    Lanes declarer = seat_bit(seat) & declares;
    deals->said[rules->first_meld + meld] |= declarer;
    if (rules->close_word != TC_NONE)
        deals->said_before_closing[meld] |= declarer & (deals->closer == TC_NOBODY);
    bar_family(deals, melding, meld, declarer);
    for (int b = 0; b < deals->width && rules->melds[meld].binds; b++)
        bound[b] |= byte_of(deals, &rules->melds[meld].holding.cards, b) & declares;
}

/* Between tricks, ends the deal in those of some lanes in which the rules' condition holds. */
INLINE void end_if_due(Deals *deals, Lanes lanes) {
    if (deals->start->may_end_early)
        deals->is_playing &= ~lanes | (seats_meeting(deals, deals->rules->ends_when) == 0);
}

/* `word` is TC_NONE in the lanes that say none. `bound` gets the cards of a meld that binds. */
ROUTINE void say_asides(Deals *deals, Seating *seating, Melding *melding, const Asides *asides, int place,
                        Lanes seat, Lanes word, Lanes *bound) {
    const tc_rules *rules = deals->rules;
    Lanes has_melded = all(0);
    trace_word(deals, word != TC_NONE, seat, word);
    for (int i = 0; i < asides->count; i++) {
        Lanes says = word == all(asides->words[i]);
        if (!any(says)) continue;
        if (asides->words[i] == rules->swap_word) {
            swap_turn_up(deals, seating, says, seat);
            melding->hopeful |= says;
        } else if (asides->words[i] == rules->close_word) {
            close_stock(deals, says, seat);
        } else {
            declare_meld(deals, melding, asides->words[i] - rules->first_meld, says, seat, bound);
            has_melded |= says;
        }
    }
    if (!place && any(has_melded)) end_if_due(deals, has_melded);
}

#endif
