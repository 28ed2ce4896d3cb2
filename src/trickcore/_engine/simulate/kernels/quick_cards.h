/* Quick's card play, in the general kernel. It restates players/quick/card_choice.pxd. */
#ifndef TRICKCORE_QUICK_CARDS_H
#define TRICKCORE_QUICK_CARDS_H

#include "asides.h"
#include "duties.h"

/* What Quick keeps during a trick. */
typedef struct {
    Lanes duckers, nils; /* masks of seats */
    Lanes pot;
} Aims;

INLINE const tc_card_values *values_for(const Deals *deals, const tc_ranking *ranking) {
    return &deals->quick->values[ranking - deals->rules->rankings];
}

INLINE Lanes first_by(const tc_order *order, int width, const Lanes *cards) {
    return in_table(order->card_at, 8 * width, highest_of(width, cards, order->nibble_place));
}

/* Gives that card to the lanes of the mask. */
INLINE void pick_first(const Deals *deals, Shape shape, int order, const Lanes *cards, Lanes lanes,
                       Lanes *card) {
    Lanes first;
    if (!any(lanes)) return;
    BY_RANKING(deals, shape, first, first_by(&values_for(deals, ranking)->orders[order], shape.width, cards));
    *card = where(lanes, first, *card);
}

INLINE Lanes sum_of_bytes(int width, const Lanes *set) {
    Lanes sum = all(0);
    for (int b = 0; b < width; b++) sum = plus(sum, set[b]);
    return sum;
}

INLINE void read_aims(Deals *deals, Aims *aims) {
    const tc_quick *quick = deals->quick;
    int words = deals->rules->word_count;
    aims->duckers = by_row(deals, quick->avoids_tricks) != 0, aims->nils = aims->pot = all(0);
    if (!quick->has_trick_bids) return;
    count_tricks(deals);
    for (int seat = 0; seat < deals->players; seat++) {
        Lanes bid = deals->bids[seat], won = deals->counts.tricks[seat],
              bit = all(1 << seat) & (bid != TC_NONE);
        Lanes ducks = (won >= in_table(quick->ducks_from, words, bid)) &
                      (won <= in_table(quick->ducks_up_to, words, bid));
        aims->duckers = (aims->duckers & ~bit) | (ducks & bit);
        aims->nils |= bit & (won == 0) & (in_table(quick->is_nil, words, bid) != 0);
    }
}

INLINE void add_to_pot(const Deals *deals, Shape shape, Aims *aims, Lanes card) {
    Lanes worth;
    BY_RANKING(deals, shape, worth,
               in_table((const uint8_t *)values_for(deals, ranking)->worth, 8 * shape.width, card));
    aims->pot = plus(aims->pot, worth);
}

INLINE Lanes known_allies(const Deals *deals, int width, Lanes seat, const Lanes *hand) {
    if (!deals->rules->has_call) return allies_of(deals, seat);
    return where(has_card(width, hand, deals->called), deals->takers | seat_bit(seat),
                 allies_of(deals, seat));
}

INLINE Lanes highest_rank_in(const Deals *deals, Shape shape, Lanes byte, int b) {
    Lanes rank;
    BY_RANKING(deals, shape, rank, highest_in_byte(byte, ranking->nibble_rank, b));
    return rank;
}

INLINE void list_plain_masters(const Deals *deals, Shape shape, const Lanes *unseen, Lanes *masters) {
    const uint8_t(*printed)[16] = deals->rules->printed;
    for (int b = 0; b < shape.width; b++) masters[b] = all(0);
    for (int suit = 0; suit < 4; suit++) {
        Lanes top = all(0);
        for (int b = 0; b < shape.width; b++)
            if (printed[b][suit])
                top = higher(top,
                             highest_rank_in(deals, shape,
                                             unseen[b] & all(printed[b][suit]) & ~deals->rows.trumps[b], b));
        for (int b = 0; b < shape.width; b++)
            if (printed[b][suit])
                masters[b] |=
                    stronger_than(deals, shape, top, b) & all(printed[b][suit]) & ~deals->rows.trumps[b];
    }
}

/* Returns the highest rank that is unseen in the group, or 0. */
INLINE Lanes list_masters(const Deals *deals, Shape shape, const Lanes *unseen, const Lanes *group,
                          Lanes *masters) {
    Lanes top = all(0);
    for (int b = 0; b < shape.width; b++)
        top = higher(top, highest_rank_in(deals, shape, unseen[b] & group[b], b));
    for (int b = 0; b < shape.width; b++) masters[b] = stronger_than(deals, shape, top, b) & group[b];
    return top;
}

/* Each of these two narrows the cards, and returns a mask of the lanes that should play the highest. */

INLINE Lanes narrow_leads(const Deals *deals, Shape shape, const Situation *now, Lanes allies,
                          const Lanes *unseen, Lanes *cards) {
    Lanes cashes = now->has_duty & ~now->ducks, draws_trumps = cashes & is_among(deals->soloist, allies);
    Set masters;
    if (any(draws_trumps)) {
        draws_trumps &= list_masters(deals, shape, unseen, deals->rows.trumps, masters) != 0;
        prefer(shape.width, cards, masters, draws_trumps);
    }
    if (any(cashes)) {
        list_plain_masters(deals, shape, unseen, masters);
        prefer(shape.width, cards, masters, cashes);
    }
    return now->covers & ~now->ducks;
}

INLINE Lanes narrow_replies(const Deals *deals, Shape shape, const Tricks *tricks, Situation *now,
                            Lanes is_nil_later, const Lanes *unseen, Lanes *cards, Lanes *is_rich) {
    int width = shape.width;
    Lanes is_trumped = is_trump(tricks->best_key), rank = rank_of(tricks->best_key);
    Lanes column = column_of(deals, tricks->led), is_ruffed = is_trumped & (tricks->led != TRUMP_GROUP);
    Set led, winners, masters, wanted;
    for (int b = 0; b < width; b++) {
        Lanes trumps = deals->rows.trumps[b];
        led[b] = members_of(deals, shape, column, b);
        winners[b] = (stronger_than(deals, shape, rank, b) & where(is_trumped, trumps, led[b])) |
                     (trumps & ~is_trumped);
    }
    Lanes looks_ahead = now->has_duty & ~now->is_last & ~now->ducks & (tricks->led != NO_GROUP);
    now->is_best_safe = is_trumped & (is_ruffed | ~now->has_duty), now->has_sure_winner = all(0);
    if (any(looks_ahead)) {
        now->is_best_safe |= looks_ahead & (rank > list_masters(deals, shape, unseen, led, masters));
        for (int b = 0; b < width; b++) masters[b] &= winners[b];
        now->has_sure_winner = looks_ahead & overlap(width, cards, masters);
    }
    Plan plan = plan_reply(deals->quick, now);
    for (int b = 0; b < width; b++)
        wanted[b] = where(plan.takes, winners[b] & (plan.may_trump | ~deals->rows.trumps[b]), ~winners[b]);
    Lanes got_its_way = prefer(width, cards, wanted, all(-1));
    if (any(now->has_sure_winner)) prefer(width, cards, masters, plan.takes & now->has_sure_winner);
    *is_rich = plan.feeds | (plan.takes & got_its_way & now->is_last);
    return got_its_way & (now->ducks | (plan.takes & is_nil_later));
}

INLINE Lanes choose_card(const Deals *deals, const Seating *seating, const Tricks *tricks, const Aims *aims,
                         Shape shape, int place, Lanes seat, const Lanes *legal) {
    const tc_quick *quick = deals->quick;
    int width = shape.width;
    Set hand, unseen, cards, whim;
    for (int b = 0; b < width; b++) {
        hand[b] = byte_of_seat(seating, shape.seat_bits, seating->in_play, seat, b), cards[b] = legal[b];
        unseen[b] = ~(hand[b] | byte_played(seating, b));
    }
    Lanes allies = known_allies(deals, width, seat, hand), is_rich = all(0), is_high, card = all(0);
    Lanes later = in_row(quick->later[place], deals->leader) & ~deals->sitting_out;
    Lanes winning = place ? seat_bit(seat_winning(deals, tricks)) : all(0);
    Lanes allied_nils = aims->nils & allies;
    Situation now = {.pot = aims->pot, .has_duty = deals->rows.duty != 0};
    now.ducks = (is_among(seat, aims->duckers) & (aims->pot > -1)) |
                ((aims->nils & ~allies & (place ? winning : later)) != 0);
    now.covers = (allied_nils & (later | winning)) != 0;
    now.is_ally_winning = (allies & winning) != 0, now.is_last = (later & ~allies) == 0;
    if (!place) {
        is_high = narrow_leads(deals, shape, &now, allies, unseen, cards);
    } else {
        is_high =
            narrow_replies(deals, shape, tricks, &now, (allied_nils & later) != 0, unseen, cards, &is_rich);
    }
    is_rich &= avoid(width, cards, deals->rows.trumps, ~is_high) & all(-quick->has_points);
    int slot = TC_SLOT_PLAY + deals->tricks_done * deals->players + place;
    Lanes suit = suit_on_a_whim(luck_at(&deals->luck, &deals->dice, slot, sum_of_bytes(width, hand)));
    for (int b = 0; b < width; b++) whim[b] = in_row(deals->rules->printed[b], suit) & all(quick->small[b]);
    prefer(width, cards, whim, ~(is_high | is_rich));
    pick_first(deals, shape, TC_CHEAPEST, cards, ~(is_high | is_rich), &card);
    pick_first(deals, shape, TC_RICHEST, cards, is_rich, &card);
    pick_first(deals, shape, TC_HIGHEST, cards, is_high, &card);
    return card;
}

/* Now and then, a random one of the legal cards takes the place of the chosen one. */
ROUTINE void let_slip(const Deals *deals, int turn, const Lanes *seat, const Lanes *legal, Lanes *card) {
    Set before;
    Lanes slips = all(deals->slips) > roll_alike(&deals->dice, TC_SLOT_SLIP + TC_SLOT_PLAY + turn, 100);
    Lanes index = roll(&deals->dice, TC_SLOT_PLAY + turn, count_cards(deals->width, legal, before));
    slips &= ~is_among(*seat, all(deals->careful_seats));
    *card = where(slips, take_nth(deals->width, legal, before, index, NULL), *card);
}

/* The word that it says before that card, or TC_NONE. */
INLINE Lanes choose_aside(const Deals *deals, const Asides *asides, Lanes card) {
    const tc_rules *rules = deals->rules;
    Lanes word = all(TC_NONE), most = all(0);
    for (int i = 0; i < asides->count; i++) {
        int meld = asides->words[i] - rules->first_meld;
        Lanes appeal = all(0);
        if (asides->words[i] == rules->swap_word) {
            appeal =
                (in_table(deals->quick->is_worth_taking, rules->deck_size, deals->turn_up) != 0) & TC_NEVER;
        } else if (asides->words[i] != rules->close_word) {
            Set cards;
            appeal = by_row(deals, deals->quick->meld_appeal[meld]);
            name_cards(deals, deals->width, &rules->melds[meld].holding.cards, cards);
            if (rules->melds[meld].can_wait) appeal &= has_card(deals->width, cards, card);
        }
        appeal &= asides->is_legal[i];
        word = where(appeal > most, all(asides->words[i]), word);
        most = higher(most, appeal);
    }
    return word;
}

#endif
