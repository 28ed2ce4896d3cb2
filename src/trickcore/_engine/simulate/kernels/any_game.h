/* The general kernel: a whole game in each lane, from the deal to the score. A hand is a set. */
#include "card_play.h"
#include "stages.h"

static TARGET void any_game(const tc_rules *rules, const tc_start *start, tc_block *block) {
    Deals deals;
    Lanes totals[TC_SEATS];
    open_deals(&deals, rules, start, block);
    play_stages(&deals);
    play_cards(&deals);
    for (int seat = 0; seat < rules->players; seat++) {
        totals[seat] = total_of(&deals, allies_of(&deals, all(seat)));
        store(block->totals[seat], where(deals.is_live, totals[seat], all(-rules->least)));
    }
    Lanes winners = rules->score.size ? score_deals(&deals, block) : winners_on_points(&deals, totals);
    store(block->winners, winners & deals.is_live);
}
