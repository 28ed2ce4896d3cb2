/* Melds and swaps, in the general kernel. */
#include "seating.h"

/* A turn at which some lanes may say a word, and then decide again. */
typedef struct {
    int slot, may_meld, may_swap;
    Lanes seat, is_deciding;
    Lanes card_count, index; /* the legal cards, and which of them each lane that has decided will play */
} AsideTurn;

INLINE int may_meld(const tc_rules *rules, int trick) { return !trick && rules->meld_count; }

INLINE int may_swap(const tc_rules *rules, int trick) {
    return rules->swap_word != TC_NONE && trick * rules->players < rules->draw_count;
}

INLINE void list_melds(const Deals *deals, const Seating *seating, const Lanes *hand, Lanes seat,
                       Lanes *is_legal) {
    const tc_rules *rules = deals->rules;
    Lanes declarers[32], has_exchanged = seat == deals->exchanger;
    Set counted; /* after an exchange, a card with no seat is a discard */
    for (int b = 0; b < deals->width; b++)
        counted[b] = hand[b] | (all(rules->last_resort[b]) & ~seating->seated[b] & has_exchanged);
    for (int meld = 0; meld < rules->meld_count; meld++) {
        declarers[meld] = all(0);
        declarers[rules->melds[meld].family] |= deals->said[rules->first_meld + meld];
    }
    for (int meld = 0; meld < rules->meld_count; meld++) {
        const tc_holding *holding = &rules->melds[meld];
        Lanes is_unsaid = (declarers[holding->family] & seat_bit(seat)) == 0;
        is_legal[meld] = satisfies(holding, deals->width, hand, counted) & is_unsaid;
    }
}

INLINE void swap_turn_up(Deals *deals, Seating *seating, Lanes swaps, Lanes seat, Lanes card) {
    give_card(seating, deals->players, deals->width, where(swaps, deals->turn_up, all(TC_NONE)), seat);
    for (int b = 0; b < deals->width; b++) {
        seating->seated[b] ^= only(card, b) & swaps;
        seating->in_play[b] ^= only(card, b) & swaps;
    }
    deals->stock[deals->rules->draw_count - 1] = deals->turn_up = where(swaps, card, deals->turn_up);
}

/* One decision in each lane that has not yet chosen its card. Returns whether any of them said a word. */
ROUTINE int decide_with_asides(Deals *deals, Seating *seating, AsideTurn *turn) {
    const tc_rules *rules = deals->rules;
    int melds = turn->may_meld ? rules->meld_count : 0;
    Lanes is_legal[32], count = turn->card_count, can_swap = all(0), to_give = all(TC_NONE);
    Set hand;
    if (melds || turn->may_swap) cards_of_seat(seating, deals->width, seating->in_play, turn->seat, hand);
    if (melds) list_melds(deals, seating, hand, turn->seat, is_legal);
    for (int meld = 0; meld < melds; meld++) count = minus(count, is_legal[meld]);
    if (turn->may_swap) {
        to_give = in_table(rules->swap_for, rules->deck_size, deals->turn_up);
        for (int b = 0; b < deals->width; b++) can_swap |= hand[b] & only(to_give, b);
        can_swap = (can_swap != 0) & ((allies_of(deals, turn->seat) & deals->have_won) != 0);
    }

    Lanes index = decide(&deals->dice, turn->slot, minus(count, can_swap));
    turn->index = where(turn->is_deciding, index, turn->index);
    turn->is_deciding &= ~(turn->card_count > index);
    if (!any(turn->is_deciding)) return 0;
    Lanes word = all(rules->swap_word);
    index = minus(index, turn->card_count);
    for (int meld = 0; meld < melds; meld++) {
        Lanes declares = turn->is_deciding & is_legal[meld] & (index == 0);
        deals->said[rules->first_meld + meld] |= seat_bit(turn->seat) & declares;
        word = where(declares, all(rules->first_meld + meld), word);
        index = plus(index, is_legal[meld]);
    }
    if (turn->may_swap) swap_turn_up(deals, seating, turn->is_deciding & (index == 0), turn->seat, to_give);
    trace_move(deals->trace, turn->is_deciding & deals->is_live, turn->seat,
               plus(word, all(rules->deck_size)));
    turn->slot += TC_SLOT_ASIDE;
    return 1;
}
