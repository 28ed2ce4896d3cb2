/* The auction, in the general kernel. */
#include "turns.h"

typedef struct {
    Lanes is_open;           /* a mask of the lanes that are still bidding */
    Lanes out, top, rank;    /* the seats that have passed; the highest bidder, and its offer's rank */
    Lanes bidders[TC_WORDS]; /* by offer, where anything asks: a seat or TC_NOBODY */
    Lanes allowed[TC_WORDS]; /* by word with a condition, a mask of the seats that meet it */
} Bidding;

INLINE Lanes standing_bid(const Deals *deals, const Bidding *bidding) {
    return of_seat(deals, deals->bids, bidding->top);
}

INLINE Lanes holder_in_duel(const Deals *deals, const Turns *turns, const Bidding *bidding) {
    return first_of(~bidding->out, turns->opener, deals->players);
}

INLINE Lanes is_stuck(const Deals *deals, const tc_stage *stage, const Bidding *bidding) {
    return (bidding->top == TC_NOBODY) & (deals->passed_rounds == all(stage->rounds - 1)) &
           (count_bits(bidding->out) == all(deals->players - 1));
}

INLINE Lanes may_throw_in(const Deals *deals, Lanes seat) {
    const tc_holding *holding = &deals->rules->throw_in;
    Set hand;
    copy_hand(deals, seat, hand);
    return has_enough(deals, deals->width, holding, hand) &
           ~has_one_of(deals, deals->width, hand, &holding->without);
}

/* By place among the stage's words. */
INLINE void list_bids(const Deals *deals, const Turns *turns, const Bidding *bidding, Lanes *is_legal) {
    const tc_rules *rules = deals->rules;
    const tc_stage *stage = turns->stage;
    Lanes has_bid = bidding->top != TC_NOBODY, must_answer = all(0), has_offer = all(0);
    int pass = 0;
    if (stage->hold != TC_NONE)
        must_answer = has_bid & (turns->turn == holder_in_duel(deals, turns, bidding));
    Lanes to_beat = where(must_answer, all(TC_NONE), bidding->rank);
    for (int i = 0; i < stage->word_count; i++) is_legal[i] = all(stage->ranks[i]) > to_beat;
    for (const uint8_t *place = stage->unusual; place < stage->unusual + stage->unusual_count; place++) {
        int i = *place, word = stage->words[i], doubles = word - stage->first_double;
        if (word == rules->pass_word) pass = i, is_legal[i] = all(-1);
        else if (word == stage->hold) is_legal[i] = must_answer;
        else if (word == stage->throw_in) is_legal[i] = may_throw_in(deals, turns->turn);
        else if (!stage->ranks[i])
            is_legal[i] = has_bid & (deals->doubles == all(doubles)) &
                          (allied(deals, turns->turn, bidding->top) == all(-doubles));
        if (rules->needs[word] != TC_NONE) is_legal[i] &= bidding->bidders[rules->needs[word]] != TC_NOBODY;
        if (rules->when[word].size) is_legal[i] &= is_among(turns->turn, bidding->allowed[word]);
    }
    if (!stage->last_is_stuck) return;
    for (int i = 0; i < stage->word_count; i++)
        if (stage->ranks[i]) has_offer |= is_legal[i];
    is_legal[pass] = ~(is_stuck(deals, stage, bidding) & has_offer);
}

INLINE void raise_bid(Deals *deals, const tc_stage *stage, Bidding *bidding, Lanes raises, Lanes seat,
                      Lanes offer) {
    const tc_rules *rules = deals->rules;
    bidding->top = where(raises, seat, bidding->top);
    bidding->rank = where(raises, in_table(rules->rank, rules->word_count, offer), bidding->rank);
    for (int other = 0; other < deals->players; other++)
        deals->bids[other] = where(raises & (seat == all(other)), offer, deals->bids[other]);
    offer = where(raises, offer, all(TC_NONE));
    for (int i = 0; i < stage->word_count && stage->notes_bidders; i++) {
        Lanes *bidder = &bidding->bidders[stage->words[i]];
        *bidder = where(offer == all(stage->words[i]), seat, *bidder);
    }
}

/* Each of these three takes a word for the open lanes, and returns who speaks next or TC_NOBODY. */

INLINE Lanes speak_in_turn(Deals *deals, const Turns *turns, Bidding *bidding, Lanes word) {
    const tc_stage *stage = turns->stage;
    Lanes passes = word == all(deals->rules->pass_word);
    bidding->out |= seat_bit(turns->turn) & (passes | all(-stage->once));
    raise_bid(deals, stage, bidding, bidding->is_open & ~passes, turns->turn, word);
    Lanes waiting = every_seat(deals->players) & ~(bidding->out | seat_bit(bidding->top));
    Lanes goes_on = (waiting != 0) & (all(stage->first_bid_wins ? 1 : stage->offer_count) > bidding->rank);
    return where(goes_on, next_of(waiting, turns->turn, deals->players), all(TC_NOBODY));
}

INLINE Lanes speak_in_duel(Deals *deals, const Turns *turns, Bidding *bidding, Lanes word) {
    int players = deals->players;
    Lanes passes = word == all(deals->rules->pass_word), holds = word == all(turns->stage->hold);
    Lanes seat = turns->turn, bidder = bidding->top, holder = holder_in_duel(deals, turns, bidding);
    raise_bid(deals, turns->stage, bidding, bidding->is_open & ~passes, seat,
              where(holds, standing_bid(deals, bidding), word));
    bidding->out |= seat_bit(seat) & passes;
    Lanes passed = count_bits(bidding->out), goes_on = plus(all(players), bidder != TC_NOBODY) > passed;
    Lanes challenger = seats_after(turns->opener, plus(passed, all(1)), players);
    Lanes next = where(holds, bidder, where(seat == holder, all(TC_NOBODY), holder));
    return where(passes, where(goes_on, challenger, all(TC_NOBODY)), next);
}

INLINE Lanes speak_on_ladder(Deals *deals, const Turns *turns, Bidding *bidding, Lanes word) {
    const tc_stage *stage = turns->stage;
    Lanes passes = word == all(deals->rules->pass_word), doubles = all(0);
    for (int i = 0; i < stage->doubles; i++)
        doubles |= bidding->is_open & (word == all(stage->first_double + i));
    Lanes raises = bidding->is_open & ~passes & ~doubles;
    raise_bid(deals, stage, bidding, raises, turns->turn, word);
    deals->doubles = minus(deals->doubles, doubles) & ~raises;
    bidding->out = (bidding->out | seat_bit(turns->turn)) & passes;
    Lanes has_ended = count_bits(bidding->out) == plus(all(deals->players), bidding->top != TC_NOBODY);
    return where(has_ended, all(TC_NOBODY), seats_after(turns->turn, all(1), deals->players));
}

/* In a duel, the first seat waits to be challenged. */
INLINE Lanes first_to_speak(const Deals *deals, const Turns *turns) {
    return seats_after(turns->opener, all(turns->stage->hold != TC_NONE), deals->players);
}

/* Returns whether any lane has begun another round. */
INLINE int speak(Deals *deals, Turns *turns, Bidding *bidding, Lanes word) {
    const tc_stage *stage = turns->stage;
    deals->is_live &= ~(bidding->is_open & (word == all(stage->throw_in)));
    bidding->is_open &= deals->is_live;
    Lanes next = stage->is_ladder          ? speak_on_ladder(deals, turns, bidding, word)
                 : stage->hold != TC_NONE ? speak_in_duel(deals, turns, bidding, word)
                                          : speak_in_turn(deals, turns, bidding, word);
    Lanes has_ended = bidding->is_open & (next == TC_NOBODY),
          all_passed = has_ended & (bidding->top == TC_NOBODY);
    Lanes starts_again = all_passed & (all(stage->rounds - 1) > deals->passed_rounds);
    deals->is_live &= ~all_passed | starts_again | all(-stage->dealer_must_play);
    deals->passed_rounds = minus(deals->passed_rounds, starts_again);
    bidding->is_open &= ~has_ended | starts_again;
    bidding->out &= ~starts_again;
    turns->turn = where(next == TC_NOBODY, first_to_speak(deals, turns), next);
    return stage->rounds > 1 && any(starts_again);
}

INLINE Lanes first_of_strain(const Deals *deals, const tc_stage *stage, const Bidding *bidding) {
    const tc_rules *rules = deals->rules;
    Lanes strain = in_table(rules->selects, rules->word_count, standing_bid(deals, bidding)) & 0x7F;
    Lanes side = allies_of(deals, bidding->top), first = bidding->top, lowest = all(TC_NONE);
    for (int i = 0; i < stage->word_count; i++) {
        int word = stage->words[i];
        Lanes fits = is_among(bidding->bidders[word], side) & (strain == all(rules->selects[word] & 0x7F)) &
                     (lowest > all(rules->rank[word]));
        first = where(fits, bidding->bidders[word], first);
        lowest = where(fits, all(rules->rank[word]), lowest);
    }
    return first;
}

INLINE void close_auction(Deals *deals, const tc_stage *stage, const Bidding *bidding) {
    const tc_rules *rules = deals->rules;
    Lanes all_passed = bidding->top == TC_NOBODY;
    Lanes offer = where(all_passed, all(stage->lowest_offer), standing_bid(deals, bidding));
    Lanes soloist = stage->first_of_strain ? first_of_strain(deals, stage, bidding) : bidding->top;
    soloist = deals->soloist = where(all_passed, all(deals->start->dealer), soloist);
    deals->takers = allies_of(deals, soloist);
    deals->has_soloist = 1;
    for (int seat = 0; seat < deals->players; seat++)
        deals->bids[seat] = where(soloist == all(seat), offer, deals->bids[seat]);
    Lanes side = in_table(rules->stock_side, rules->word_count, offer);
    deals->stock_side = where(side == TC_NOBODY, deals->stock_side, side ^ side_of(deals, soloist));
    take_effect(deals, all(-1), soloist, offer);
}

ROUTINE void play_auction(Deals *deals, Turns *turns) {
    const tc_stage *stage = turns->stage;
    const tc_start *start = deals->start;
    Lanes is_legal[TC_WORDS];
    Bidding bidding;
    bidding.is_open = turns->happens, bidding.out = all(start->out_of_auction),
    bidding.top = all(start->top_bidder);
    bidding.rank =
        all(start->top_bidder == TC_NOBODY ? 0 : deals->rules->rank[start->bids[start->top_bidder]]);
    for (int i = 0; i < stage->word_count && stage->notes_bidders; i++)
        bidding.bidders[stage->words[i]] = all(start->bidders[stage->words[i]]);
    if (!turns->has_begun) turns->turn = first_to_speak(deals, turns);
    for (int is_new_round = 1; any(bidding.is_open); turns->made++) {
        for (int i = 0; i < stage->word_count && stage->has_conditions; i++) {
            tc_program when = deals->rules->when[stage->words[i]];
            if (when.size && (is_new_round || stage->conditions_read_bids))
                bidding.allowed[stage->words[i]] = seats_meeting(deals, when);
        }
        list_bids(deals, turns, &bidding, is_legal);
        Lanes word = choose_word(deals, turns, bidding.top, is_legal);
        trace_word(deals, bidding.is_open, turns->turn, word);
        is_new_round = speak(deals, turns, &bidding, word);
    }
    close_auction(deals, stage, &bidding);
}
