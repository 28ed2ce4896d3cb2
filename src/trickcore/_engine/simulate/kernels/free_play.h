/* The short kernel for games with no stage and no duty to follow. A hand is a sorted list of cards. */
#include "quick_plan.h"

/* order[i] is a random one of the numbers that order[0] to order[i - 1] left. Each draw is an index among
 * those; undoing the removals from the last to the first turns it into a number. */
INLINE void shuffle_numbers(const tc_dice *dice, int size, Lanes *order) {
    Lanes below[TC_CARDS];
    for (int i = 0; i < size; i++) below[i] = plus(roll_alike(dice, TC_SLOT_SHUFFLE + i, size - i), all(-1));
    for (int i = size; i % 8; i++) below[i] = all(0);
    for (int first = 0; first < size; first += 8) {
        Lanes cards[8]; /* several at once, since each is one long chain */
        for (int j = 0; j < 8; j++) cards[j] = plus(below[first + j], all(1));
#pragma GCC unroll 8
        for (int i = 6; i >= 0; i--)
            for (int j = i + 1; j < 8; j++) cards[j] = minus(cards[j], cards[j] > below[first + i]);
        for (int i = first - 1; i >= 0; i--)
            for (int j = 0; j < 8; j++) cards[j] = minus(cards[j], cards[j] > below[i]);
        for (int j = 0; j < 8; j++) order[first + j] = cards[j];
    }
}

INLINE void insert_sorted(Lanes *hand, int size, Lanes card) {
    for (int i = 0; i < size; i++) {
        Lanes held = hand[i];
        hand[i] = lower(held, card);
        card = higher(held, card);
    }
    hand[size] = card;
}

INLINE Lanes remove_at(Lanes *hand, int size, Lanes index) {
    Lanes card = hand[0];
    for (int i = 1; i < size; i++) {
        Lanes later = index > all(i - 1);
        card = where(later, hand[i], card);
        hand[i - 1] = where(later, hand[i - 1], hand[i]);
    }
    return card;
}

/* The hands are in playing order. A card on the table at the start goes back to the end of its hand. */
typedef struct {
    Lanes hands[TC_CARDS], stock[TC_CARDS], trump;
    Lanes choices[TC_CARDS]; /* by cards played, a place in the hand */
} FreeDeals;

ROUTINE void deal_lists(const tc_rules *rules, const tc_start *start, const tc_dice *dice, FreeDeals *deals) {
    const tc_pool *pool = &start->pool;
    int players = rules->players, on_table = start->turns % players, sizes[TC_SEATS] = {0};
    Lanes order[TC_CARDS], *hands[TC_SEATS];
    shuffle_numbers(dice, pool->size, order);
    for (int i = 0; i < pool->size && !start->is_fresh; i++)
        order[i] = in_table(pool->cards, pool->size, order[i]);
    deals->trump = all(start->row);
    if (start->is_fresh && rules->has_turn_up) {
        int shown = rules->turns_up ? pool->size - 1 : (start->dealer + 1) * rules->hand_size - 1;
        deals->trump = in_table(rules->suit, pool->size, order[shown]);
    }

    for (int place = 0; place < players; place++) {
        int seat = (start->leader + place) % players;
        hands[seat] = &deals->hands[place * rules->hand_size];
        for (int b = 0; b < TC_SET_BYTES; b++)
            for (unsigned left = start->hands[seat][b]; left; left &= left - 1)
                hands[seat][sizes[seat]++] = all(8 * b + __builtin_ctz(left));
    }
    const Lanes *next = order;
    int known_from = start->drawn;
    for (const struct tc_gap *gap = pool->gaps; gap < pool->gaps + pool->gap_count; gap++)
        for (int i = 0; i < gap->room; i++) {
            if (gap->place == TC_STOCK) deals->stock[known_from++] = *next++;
            else insert_sorted(hands[gap->place], sizes[gap->place]++, *next++);
        }
    for (int i = known_from; i < rules->draw_count; i++) deals->stock[i] = all(start->stock[i]);
    for (int place = 0; place < on_table; place++) {
        int seat = (start->leader + place) % players;
        hands[seat][sizes[seat]] = all(start->played[start->turns - on_table + place]);
    }
}

/* Any card may be played, so every choice can be drawn before the play, in one tight loop. */
ROUTINE void draw_choices(const tc_rules *rules, const tc_start *start, tc_dice dice, Lanes *choices) {
    int players = rules->players, first = start->turns, forced = dice.forced_slot - TC_SLOT_PLAY;
    for (int held = rules->hand_size; held; held--) {
        int end = (rules->trick_count - held + 1) * players;
        for (int play = held < rules->hand_size ? end - players : 0; play < first && play < end; play++)
            choices[play] = all(held - 1);
        for (; first < end; first++)
            choices[first] = held > 1 ? roll_alike(&dice, TC_SLOT_PLAY + first, held) : all(0);
    }
    if (forced >= 0) choices[forced] = all(dice.forced_index);
}

/* After a trick, the hands turn until its winner's is first. */
INLINE void rotate_hands(Lanes *hands, int stride, int used, int players, Lanes steps) {
    for (int step = 1; step < players; step *= 2) {
        Lanes turns = (steps & all(step)) == all(step);
        for (int i = 0; i < used; i++) {
            Lanes turned[TC_SEATS];
            for (int place = 0; place < players; place++)
                turned[place] =
                    where(turns, hands[(place + step) % players * stride + i], hands[place * stride + i]);
            for (int place = 0; place < players; place++) hands[place * stride + i] = turned[place];
        }
    }
}

typedef struct {
    const tc_rules *rules;
    const tc_ranking *ranking;
    tc_trace *trace;
    const Lanes *choices;
    const tc_quick *quick; /* or NULL */
    const tc_dice *dice;
    Luck luck;
    int played_before; /* the start */
    Lanes points[TC_SEATS], leader, trump;
} FreeTables;

/* Quick's card, as a place in the hand. The general kernel narrows a set step by step. Here each step is a
 * bit of a card's class, the first step's highest. In these rules every seat wants every trick. */
INLINE Lanes choose_from_list(const FreeTables *tables, const Tricks *tricks, Lanes pot, int players,
                              int rows, const Lanes *hand, int held, int play) {
    const tc_quick *quick = tables->quick;
    const tc_order *orders = quick->values->orders;
    int place = play % players;
    Lanes allies = in_row(tables->rules->allies, seats_after(tables->leader, all(place), players));
    Situation now = {.pot = pot, .is_best_safe = is_trump(tricks->best_key)};
    now.is_ally_winning = is_among(seats_after(tables->leader, tricks->best_place, players), allies);
    now.is_last = (in_row(quick->later[place], tables->leader) & ~allies) == 0;
    Plan plan = plan_reply(quick, &now);
    Lanes hand_sum = all(0), choice = all(0), best_class = all(-1), best_place = all(0);
    for (int i = 0; i < held; i++) hand_sum = plus(hand_sum, in_row(BIT_AT, hand[i] & 7));
    Lanes whim = suit_on_a_whim(luck_at(&tables->luck, tables->dice, TC_SLOT_PLAY + play, hand_sum));
    for (int i = 0; i < held; i++) {
        Lanes key = promote(in_table(tables->ranking->key, 16 * rows, hand[i]), tables->trump),
              is_plain = ~is_trump(key);
        Lanes is_wanted = all(0), is_rich = all(0),
              order = in_table(orders[TC_CHEAPEST].place, 16 * rows, hand[i]);
        if (place) {
            Lanes wins = would_win(tricks, key);
            is_wanted = where(plan.takes, wins & (plan.may_trump | is_plain), ~wins);
            is_rich =
                is_plain & (plan.feeds | (plan.takes & is_wanted & now.is_last)) & all(-quick->has_points);
            order = where(is_rich, in_table(orders[TC_RICHEST].place, 16 * rows, hand[i]), order);
        }
        Lanes is_whim = ~is_rich & (in_table(quick->suit_if_small, 16 * rows, hand[i]) == whim);
        Lanes class = (is_wanted & 4) | (is_plain & 2) | (is_whim & 1);
        Lanes is_better = (class > best_class) | ((class == best_class) & (order > best_place));
        choice = where(is_better, all(i), choice);
        best_class = where(is_better, class, best_class), best_place = where(is_better, order, best_place);
    }
    return choice;
}

INLINE void play_free_trick(FreeTables *tables, int players, int hand_size, int rows, int is_quick,
                            Lanes *hands, int held, int number) {
    const tc_rules *rules = tables->rules;
    const tc_ranking *ranking = tables->ranking;
    int is_last = held == 1 && number == rules->trick_count - 1;
    Lanes won = all(rules->points_per_trick + is_last * rules->last_trick);
    Lanes pot = all(0);
    Tricks tricks = new_tricks();
    for (int place = 0; place < players; place++) {
        int play = number * players + place, is_laid = play < tables->played_before;
        Lanes *hand = &hands[place * hand_size], choice = tables->choices[play];
        if (is_quick && held > 1 && !is_laid && TC_SLOT_PLAY + play != tables->dice->forced_slot)
            choice = choose_from_list(tables, &tricks, pot, players, rows, hand, held, play);
        Lanes card = remove_at(hand, held, choice);
        if (is_quick)
            pot = plus(pot, in_table((const uint8_t *)tables->quick->values->worth, 16 * rows, card));
        lay(&tricks, place, promote(in_table(ranking->key, 16 * rows, card), tables->trump));
        won = plus(won, in_table(ranking->points, 16 * rows, card));
        if (tables->trace)
            trace_move(tables->trace, all(!is_laid), seats_after(tables->leader, all(place), players), card);
    }
    rotate_hands(hands, hand_size, held - 1, players, tricks.best_place);
    tables->leader = seats_after(tables->leader, tricks.best_place, players);
    for (int seat = 0; seat < players; seat++)
        tables->points[seat] = plus(tables->points[seat], won & (tables->leader == all(seat)));
}

INLINE void play_free_games(const tc_rules *rules, int players, int hand_size, int rows, int is_quick,
                            const tc_start *start, const FreeDeals *deals, tc_block *block) {
    FreeTables tables;
    Lanes hands[TC_CARDS], totals[TC_SEATS];
    int number = start->turns / players, drawing_tricks = rules->draw_count / players;
    int most_held = number > drawing_tricks ? rules->trick_count - number : hand_size;
    tables.rules = rules, tables.ranking = rules->rankings;
    tables.quick = block->quick, tables.dice = &block->dice;
    tables.luck = (Luck){block->quick_key, block->steady_lanes};
    tables.trace = block->trace, tables.choices = deals->choices;
    tables.played_before = start->turns, tables.leader = all(start->leader), tables.trump = deals->trump;
    for (int place = 0; place < players; place++) {
        tables.points[place] = all(start->points[place]);
        for (int i = 0; i < hand_size; i++)
            hands[place * hand_size + i] = i < most_held ? deals->hands[place * hand_size + i] : all(0);
    }

    for (; number < drawing_tricks; number++) {
        play_free_trick(&tables, players, hand_size, rows, is_quick, hands, hand_size, number);
        for (int place = 0; place < players; place++)
            insert_sorted(&hands[place * hand_size], hand_size - 1, deals->stock[number * players + place]);
    }
    for (int held = hand_size; held; held--)
        if (held <= most_held)
            play_free_trick(&tables, players, hand_size, rows, is_quick, hands, held, number++);

    for (int seat = 0; seat < players; seat++) {
        totals[seat] = minus(sum_over(all(rules->allies[seat]), players, tables.points), all(rules->least));
        store(block->totals[seat], totals[seat]);
    }
    store(block->winners, best_seats(rules, players, totals));
}

/* Constant sizes let the compiler keep the hands in registers. */
INLINE void play_sized_games(const tc_rules *rules, int is_quick, const tc_start *start,
                             const FreeDeals *deals, tc_block *block) {
    int rows = (rules->deck_size + 15) / 16, is_usual = rules->hand_size == 3 && rows == 3;
    if (is_usual && rules->players == 2) play_free_games(rules, 2, 3, 3, is_quick, start, deals, block);
    else if (is_usual && rules->players == 4) play_free_games(rules, 4, 3, 3, is_quick, start, deals, block);
    else play_free_games(rules, rules->players, rules->hand_size, rows, is_quick, start, deals, block);
}

ROUTINE void play_quick_games(const tc_rules *rules, const tc_start *start, const FreeDeals *deals,
                              tc_block *block) {
    play_sized_games(rules, 1, start, deals, block);
}

static TARGET void free_play(const tc_rules *rules, const tc_start *start, tc_block *block) {
    FreeDeals deals;
    deal_lists(rules, start, &block->dice, &deals);
    draw_choices(rules, start, block->dice, deals.choices);
    if (block->quick) play_quick_games(rules, start, &deals, block);
    else play_sized_games(rules, 0, start, &deals, block);
}
