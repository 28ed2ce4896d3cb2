/* What narrows a hand in the general kernel: the duty to follow, the bans and the opening card. */
#include "seating.h"
#include "tricks.h"

/* What a scan of the hand has found. */
typedef struct { Lanes led, trumps, followers, trumpers; } Scan;

/* `led` and `trumps` are columns of tc_rules.members. */
INLINE Scan new_scan(const Tricks *tricks, Lanes trump) {
    Lanes trumps = plus(trump, all(TC_TRUMPS));
    return (Scan){where(tricks->led == TRUMP_GROUP, trumps, tricks->led), trumps, all(0), all(0)};
}

INLINE void scan_byte(const Deals *deals, Scan *scan, Lanes cards, int b, int may_have_trumps) {
    scan->followers |= cards & in_row(deals->rules->members[b], scan->led);
    if (may_have_trumps) scan->trumpers |= cards & deals->owed_trumps[b];
}

/* The column of the cards that the hand must play from. */
INLINE Lanes owed_after(const Scan *scan) {
    return where(scan->followers == 0, where(scan->trumpers == 0, all(TC_ANY_CARD), scan->trumps), scan->led);
}

/* In the lanes that must trump, keeps the trumps that would win, if there are any. */
INLINE void overtrump(const tc_rules *rules, int width, const Tricks *tricks, Lanes must_trump,
                      Lanes *cards) {
    Lanes to_beat = minus(higher(tricks->best_key, all(TC_SUIT_TRUMP)), all(TC_SUIT_TRUMP)), beaters = all(0);
    Set stronger = {0};
    for (int b = 0; b < width; b++) {
        if (b < rules->first_trump_byte) continue;
        stronger[b] = in_table(rules->stronger[b], rules->highest_key - TC_SUIT_TRUMP + 1, to_beat);
        beaters |= cards[b] & stronger[b];
    }
    Lanes is_free = ~must_trump | (beaters == 0);
    for (int b = 0; b < width; b++)
        if (b >= rules->first_trump_byte) cards[b] &= stronger[b] | is_free | all(rules->excuses[b]);
}

INLINE int may_be_banned(const tc_rules *rules, int number, int place) {
    return (rules->ban_count || rules->opening_card != TC_NONE) && !(number && place);
}

INLINE void apply_bans(const Deals *deals, const Seating *seating, int number, int place, Lanes *cards) {
    const tc_rules *rules = deals->rules;
    int width = deals->width;
    Set played, banned;
    for (int b = 0; b < width; b++)
        played[b] = (seating->seated[b] & ~seating->in_play[b]) | seating->table[b];
    for (const tc_ban *ban = rules->bans; ban < rules->bans + rules->ban_count; ban++) {
        Lanes is_in_force = ~overlaps(width, played, ban->until);
        if ((ban->is_on_lead ? place : number) || !any(is_in_force)) continue;
        for (int b = 0; b < width; b++) banned[b] = all(ban->cards[b]);
        if (ban->is_on_called_suit) {
            Lanes suit = in_table(rules->suit, rules->deck_size, deals->called);
            for (int b = 0; b < width; b++)
                banned[b] = in_row(rules->printed[b], suit) & ~only(deals->called, b);
        }
        avoid(width, cards, banned, is_in_force);
    }
    for (int b = 0; b < width && !number && !place && rules->opening_card != TC_NONE; b++)
        cards[b] = only(all(rules->opening_card), b);
}
