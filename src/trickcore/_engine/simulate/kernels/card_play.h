/* Card play, in the general kernel. Every seat has a turn in every trick, so that the lanes stay in step. One
 * that sits out plays TC_NONE, which has no effect on the trick. */
#include "quick_cards.h"

/* A trick in progress. */
typedef struct {
    Seating seating;
    Tricks tricks;
    Melding melding;
    Aims aims; /* only for Quick */
    int place;
} Playing;

INLINE Lanes seat_to_play(const Deals *deals, const Playing *playing) {
    return seats_after(deals->leader, all(playing->place), deals->players);
}

INLINE int turns_so_far(const Deals *deals, const Playing *playing) {
    return deals->tricks_done * deals->players + playing->place;
}

INLINE void note_card(Deals *deals, Playing *playing, Shape shape, Lanes seat, Lanes card) {
    Lanes key = key_of(deals, shape, card);
    lay(&playing->tricks, playing->place, key);
    deals->played[turns_so_far(deals, playing)] = card;
    if (shape.is_quick && deals->quick->has_points) add_to_pot(deals, shape, &playing->aims, card);
    if (deals->rules->has_call) deals->takers |= seat_bit(seat) & (card == deals->called);
}

/* For a card that was on the table at the start. */
INLINE void replay_turn(Deals *deals, Playing *playing) {
    Lanes seat = seat_to_play(deals, playing), card = deals->played[turns_so_far(deals, playing)];
    give_card(&playing->seating, deals->players, deals->width, card, seat);
    for (int b = 0; b < deals->width; b++) playing->seating.table[b] |= only(card, b);
    note_card(deals, playing, (Shape){deals->width, 3, .is_quick = deals->quick != NULL}, seat, card);
}

/* A random one of the cards and the words. Returns the word, or TC_NONE where it is the card. */
INLINE Lanes decide_with_asides(const Deals *deals, int width, const Lanes *cards, const Asides *asides,
                                int slot, Lanes *card) {
    Set before;
    Lanes card_count = count_cards(width, cards, before), count = card_count, word = all(TC_NONE);
    for (int i = 0; i < asides->count; i++) count = minus(count, asides->is_legal[i]);
    Lanes index = decide(&deals->dice, slot, count), past = minus(index, card_count);
    for (int i = 0; i < asides->count; i++) {
        word = where(asides->is_legal[i] & (past == 0), all(asides->words[i]), word);
        past = plus(past, asides->is_legal[i]);
    }
    *card = take_nth(width, cards, before, index, NULL);
    return word;
}

/* A turn with all that may come into it. A lane that says a word decides again. */
INLINE void play_whole_turn(Deals *deals, Playing *playing, Shape shape) {
    int width = shape.width, place = playing->place, turn = turns_so_far(deals, playing);
    Lanes seat = seat_to_play(deals, playing), card = all(TC_NONE), chosen, word;
    Lanes is_deciding = ~is_among(seat, deals->sitting_out) & deals->is_playing;
    Set cards, bound;
    Asides asides;
    int may_be_bound = turn == deals->start->turns;
    for (int b = 0; b < width; b++) bound[b] = all(may_be_bound ? deals->start->bound[b] : 0);
    for (int slot = TC_SLOT_PLAY + turn;; slot += TC_SLOT_ASIDE, may_be_bound = 1) {
        /* A swap or a closing changes what is playable, and both need a stock. A meld only narrows it. */
        if (slot < TC_SLOT_ASIDE || is_drawing(deals)) {
            list_playable(deals, &playing->seating, &playing->tricks, shape, place && deals->rows.duties,
                          seat, cards);
            if (may_be_banned(deals->rules, deals->tricks_done, place))
                apply_bans(deals, &playing->seating, width, place, cards);
        }
        Lanes may_speak = may_be_bound ? is_deciding & ~prefer(width, cards, bound, all(-1)) : is_deciding;
        asides.count = 0;
        if (may_have_asides(deals, &playing->melding, place, seat))
            list_asides(deals, &playing->seating, &playing->melding, width, place, seat, may_speak, cards,
                        &asides);
        if (shape.is_quick && is_quicks_move(deals, slot)) {
            chosen = choose_card(deals, &playing->seating, &playing->tricks, &playing->aims, shape, place,
                                 seat, cards);
            word = choose_aside(deals, &asides, chosen);
            if (deals->slips) let_slip(deals, turn, &seat, cards, &chosen);
        } else {
            word = decide_with_asides(deals, width, cards, &asides, slot, &chosen);
        }
        card = where(is_deciding & (word == TC_NONE), chosen, card);
        if (!asides.count || !any(word != TC_NONE)) break;
        say_asides(deals, &playing->seating, &playing->melding, &asides, place, seat, word, bound);
        is_deciding = (word != TC_NONE) & deals->is_playing;
    }
    for (int b = 0; b < width; b++) playing->seating.table[b] |= only(card, b);
    trace_move(deals->trace, deals->is_live & (card != TC_NONE), seat, card);
    note_card(deals, playing, shape, seat, card);
}

/* Constant sizes unroll the loops. A turn stays out of line, since inside a loop a compiler copies all the
 * sets to the stack and back. */
ROUTINE void play_any_turn(Deals *restrict deals, Playing *restrict playing, int is_plain) {
    if (deals->width == 4 && is_plain)
        play_whole_turn(deals, playing, (Shape){4, 2, .has_one_ranking = 1, .is_plain = 1});
    else if (deals->width == 4) play_whole_turn(deals, playing, (Shape){4, 2});
    else if (deals->width == 5) play_whole_turn(deals, playing, (Shape){5, 3});
    else if (deals->width == 7) play_whole_turn(deals, playing, (Shape){7, 3});
    else play_whole_turn(deals, playing, any_shape(deals));
}

ROUTINE void play_quick_turn(Deals *restrict deals, Playing *restrict playing) {
    int width = deals->width;
    if (width == 4) play_whole_turn(deals, playing, (Shape){4, 2, .is_quick = 1});
    else if (deals->rows.count > 1) play_whole_turn(deals, playing, (Shape){width, 3, .is_quick = 1});
    else if (width == 5) play_whole_turn(deals, playing, (Shape){5, 3, .has_one_ranking = 1, .is_quick = 1});
    else if (width == 7) play_whole_turn(deals, playing, (Shape){7, 3, .has_one_ranking = 1, .is_quick = 1});
    else play_whole_turn(deals, playing, (Shape){TC_SET_BYTES, 3, .has_one_ranking = 1, .is_quick = 1});
}

INLINE int cards_in_hand(const Deals *deals) {
    return is_drawing(deals) ? deals->rules->hand_size : deals->rules->trick_count - deals->tricks_done;
}

INLINE void play_shaped_turn(Deals *deals, Playing *playing, int width, int seat_bits, int plain_bytes,
                             int must_follow, int only_follows) {
    Shape shape = {
        width, seat_bits, plain_bytes, .has_one_ranking = 1, .is_plain = 1, .only_follows = only_follows};
    Lanes seat = seat_to_play(deals, playing);
    Set cards, before;
    list_playable(deals, &playing->seating, &playing->tricks, shape, must_follow, seat, cards);
    Lanes count = count_cards(width, cards, before);
    int slot = TC_SLOT_PLAY + turns_so_far(deals, playing);
    Lanes index =
        must_follow ? roll(&deals->dice, slot, count) : roll_alike(&deals->dice, slot, cards_in_hand(deals));
    Lanes card = take_nth(width, cards, before, index, playing->seating.table);
    trace_move(deals->trace, deals->is_live, seat, card);
    note_card(deals, playing, shape, seat, card);
}

INLINE void play_sized_turn(Deals *deals, Playing *playing, int must_follow, int only_follows) {
    if (deals->width == 4) play_shaped_turn(deals, playing, 4, 2, 0, must_follow, only_follows);
    else if (deals->width == 5) play_shaped_turn(deals, playing, 5, 3, 0, must_follow, only_follows);
    else if (deals->width == 7) play_shaped_turn(deals, playing, 7, 3, 0, must_follow, only_follows);
    else if (deals->players <= 4 && deals->rules->first_trump_byte >= 7) /* the tarot games */
        play_shaped_turn(deals, playing, TC_SET_BYTES, 2, 7, must_follow, only_follows);
    else play_shaped_turn(deals, playing, TC_SET_BYTES, 3, 0, must_follow, only_follows);
}

/* Random turns of plain play, at which only the duty to follow matters: none, one that only follows, or any.
 */
ROUTINE void play_free_turn(Deals *restrict deals, Playing *restrict playing) {
    play_sized_turn(deals, playing, 0, 1);
}
ROUTINE void play_following_turn(Deals *restrict deals, Playing *restrict playing) {
    play_sized_turn(deals, playing, 1, 1);
}
ROUTINE void play_plain_turn(Deals *restrict deals, Playing *restrict playing) {
    play_sized_turn(deals, playing, 1, 0);
}

INLINE int is_play_plain(const Deals *deals) {
    const tc_rules *rules = deals->rules;
    if (deals->start->may_end_early || rules->close_word != TC_NONE || rules->has_late_duty) return 0;
    return deals->rows.count == 1 && deals->rows.has_one_duty &&
           !(deals->rows.duties & (TC_MUST_WIN | TC_JASS)) && !any(deals->sitting_out != 0);
}

INLINE void draw_cards(Deals *deals, Playing *playing, int first) {
    Lanes draws = deals->is_playing & (deals->closer == TC_NOBODY);
    for (int place = 0; place < deals->players; place++)
        give_card(&playing->seating, deals->players, deals->width,
                  where(draws, deals->stock[first + place], all(TC_NONE)),
                  seats_after(deals->leader, all(place), deals->players));
    playing->melding.hopeful = all(-(deals->rules->meld_count > 0));
    if (!is_drawing(deals)) begin_late_duty(deals, all(-1));
}

/* After a closing, the deal ends when the hands are empty. */
INLINE void end_if_played_out(Deals *deals, const Seating *seating) {
    Lanes has_cards = overlap(deals->width, seating->in_play, seating->in_play);
    deals->is_playing &= has_cards | (deals->closer == TC_NOBODY);
}

ROUTINE void finish_trick(Deals *restrict deals, Playing *restrict playing) {
    const tc_rules *rules = deals->rules;
    int players = deals->players, number = deals->tricks_done++, is_last = number == rules->trick_count - 1;
    Lanes best_place = playing->tricks.best_place;
    if (is_last && rules->is_french) {
        Lanes has_every_trick = (deals->have_won & ~allies_of(deals, deals->leader)) == 0;
        best_place &= ~(has_every_trick & (deals->played[number * players] == all(rules->excuse)));
    }
    deals->leader = seats_after(deals->leader, best_place, players);
    deals->winners[number] = where(deals->is_playing, deals->leader, all(TC_NOBODY));
    if (rules->returns_excuse) note_excuse(deals, &playing->seating);
    if (rules->reads_held) note_played(deals, &playing->seating);
    if (deals->width == TC_SET_BYTES && players <= 4)
        take_tricks(&playing->seating, 4, TC_SET_BYTES, deals->leader);
    else if (deals->width == 4) take_tricks(&playing->seating, 4, 4, deals->leader);
    else take_tricks(&playing->seating, players, deals->width, deals->leader);
    if (is_last) return;
    deals->have_won |= seat_bit(deals->winners[number]);
    count_for_conditions(deals, &playing->seating);
    if (rules->close_word != TC_NONE) end_if_played_out(deals, &playing->seating);
    end_if_due(deals, all(-1));
    if (number * players < rules->draw_count) draw_cards(deals, playing, number * players);
}

INLINE int has_more_than_duty(const Deals *deals, const Playing *playing) {
    return may_be_banned(deals->rules, deals->tricks_done, playing->place) ||
           may_have_asides(deals, &playing->melding, playing->place, seat_to_play(deals, playing));
}

ROUTINE void play_cards(Deals *deals) {
    const tc_rules *rules = deals->rules;
    const tc_start *start = deals->start;
    Playing playing;
    deals->leader = start->turns ? all(start->leader) : deals->first_leader;
    read_rows(deals);
    seat_deals(deals, &playing.seating);
    open_melding(deals, &playing.melding);
    count_for_conditions(deals, &playing.seating);
    int is_plain = is_play_plain(deals), only_follows = deals->rows.duties < TC_MUST_OVERTRUMP;
    int has_only_duty = !may_be_banned(rules, 0, 0) && !rules->meld_count && rules->swap_word == TC_NONE;
    int special_turn = start->is_fresh ? -1 : start->turns; /* it may be forced, or bound by a meld */
    while (deals->tricks_done < rules->trick_count && (is_plain || any(deals->is_playing))) {
        playing.tricks = new_tricks();
        if (deals->quick) read_aims(deals, &playing.aims);
        for (playing.place = 0; playing.place < deals->players; playing.place++) {
            int turn = turns_so_far(deals, &playing);
            if (turn < start->turns) replay_turn(deals, &playing);
            else if (deals->quick) play_quick_turn(deals, &playing);
            else if (!is_plain || turn == special_turn ||
                     (!has_only_duty && has_more_than_duty(deals, &playing)))
                play_any_turn(deals, &playing, is_plain);
            else if (!playing.place || !deals->rows.duties || cards_in_hand(deals) == 1)
                play_free_turn(deals, &playing);
            else if (only_follows) play_following_turn(deals, &playing);
            else play_plain_turn(deals, &playing);
        }
        finish_trick(deals, &playing);
    }
    count_at_end(deals, &playing.seating);
}
