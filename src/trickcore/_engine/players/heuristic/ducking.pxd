# The heuristic's cards, for a seat that does not want the trick. A card is judged by the danger in keeping
# it, less what the trick is likely to cost.

from trickcore._engine.base.bits cimport (
    Bits, both, count, either, first, has, is_empty, minus, only, overlap, pop_first
)
from trickcore._engine.players.heuristic.outlook cimport (
    Outlook, Rival, counters_of, holds_any, holds_group, note_liking, points_in_trick, unseen_above
)
from trickcore._engine.rules.spec cimport DISCARDING, PLAYING, TRICK_BIDS, RuleSpec, uses
from trickcore._engine.rules.state cimport State, all_piles
from trickcore._engine.rules.trick cimport FOLLOW_SUIT, NO_GROUP, TRUMP_GROUP, Trick, lay, would_win


cdef inline float chance_stuck(
    const RuleSpec* spec, const Outlook* outlook, const Trick* trick
) noexcept nogil:
    """The chance that nobody beats the winning card. A seat that is short of its bid wants to."""
    cdef int group = outlook.ranking.group[trick.best]
    cdef Bits stronger = outlook.ranking.above[trick.best]
    cdef Bits weaker = minus(outlook.ranking.members[group], stronger)
    cdef int above = unseen_above(outlook, trick.best)
    cdef float chance = 1
    cdef const Rival* rival
    cdef float eagerness, can_duck, is_void, takes
    cdef int i
    for i in range(outlook.rival_count):
        rival = &outlook.rivals[i]
        eagerness = <float>0.7 if uses(spec, TRICK_BIDS) and rival.wants_trick else <float>0.2
        is_void = 1 - holds_group(outlook, rival, trick.led)
        takes = holds_any(rival, group, stronger, above)
        if group == trick.led and not outlook.is_free:
            can_duck = holds_any(rival, group, weaker, outlook.unseen_in[group] - above)
            takes *= 1 - can_duck * (1 - eagerness)
        else:
            takes *= eagerness * (1 if outlook.is_free else is_void)
        if group != TRUMP_GROUP:
            is_void *= 1 if outlook.row.follow > FOLLOW_SUIT else eagerness
            takes += is_void * holds_group(outlook, rival, TRUMP_GROUP)
        chance *= max(1 - takes, <float>0)
    return chance


cdef inline float danger_kept(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits costly, int card
) noexcept nogil:
    """What a card should cost later: its own points and a trick's, if it is forced to win one.

    A costly card changes that for the rest of its suit. While the queen of spades is out, the ace may catch
    it. The jack cannot, and is a card to keep, since it lets the hand follow suit in safety."""
    cdef int group = outlook.ranking.group[card]
    cdef Bits suit = both(state.hands[state.turn], outlook.ranking.members[group])
    cdef int guards = count(minus(suit, outlook.ranking.above[card])) - 1
    cdef float standing = 1 - <float>unseen_above(outlook, card) / max(outlook.unseen_in[group], 1)
    cdef float wins = standing * standing / (1 + <float>0.33 * guards)
    cdef float cost = points_in_trick(spec, outlook.row, card) + <float>7.5 * spec.players * outlook.worth
    cdef Bits others = both(outlook.ranking.members[group], minus(costly, only(card)))
    cdef int other
    if group == NO_GROUP:
        return -outlook.worth
    if group == TRUMP_GROUP:
        wins = <float>1.8 + 4 * standing
    elif not outlook.unseen_in[group]:  # nobody else can lead it
        wins *= <float>0.2
    if not guards and count(suit) > 1:  # the lowest card is the way out of its suit
        wins -= <float>0.35
    # A suit that is nearly empty will soon let the hand throw anything away.
    wins += (<float>0.8 if state.phase == PLAYING else <float>0.2) / count(suit)
    while not is_empty(others):
        other = pop_first(&others)
        if has(outlook.ranking.above[card], other):
            wins = <float>0.5 * wins * (state.phase == PLAYING) - <float>0.9 * has(suit, other)
        else:
            cost += <float>0.15 * points_in_trick(spec, outlook.row, other)
    return wins * cost


cdef inline float cost_to_come(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits costly, const Trick* trick
) noexcept nogil:
    """What the later seats should add to a trick that they can lose."""
    cdef Bits under = minus(outlook.ranking.members[trick.led], outlook.ranking.above[trick.best])
    cdef Bits cards = both(
        both(under, outlook.unseen), either(counters_of(spec, state), outlook.row.penalties)
    )
    cdef float may_come = <float>0.5 * outlook.rival_count / (spec.players - 1)
    cdef float on_a_void = (10 if overlap(costly, outlook.unseen) else 5) * outlook.worth
    cdef float cost = 0
    cdef int i
    for i in range(outlook.rival_count if outlook.row.deck_points else 0):
        cost += on_a_void * (1 - holds_group(outlook, &outlook.rivals[i], trick.led))
    while outlook.row.deck_points and not is_empty(cards):
        cost += may_come * points_in_trick(spec, outlook.row, pop_first(&cards))
    return cost


cdef inline float merit_of_ducking_lead(
    const State* state, const Outlook* outlook, Bits costly, int card
) noexcept nogil:
    """In average cards. Be rid of a trump, or of a short suit. Draw out a costly card that the hand cannot
    catch."""
    cdef int group = outlook.ranking.group[card]
    cdef Bits held = both(state.hands[state.turn], outlook.ranking.members[group])
    cdef Bits lurking = both(both(costly, outlook.unseen), outlook.ranking.members[group])
    cdef float merit = <float>7.5 / count(held) + 15 * (group == TRUMP_GROUP)
    if not is_empty(lurking) and not overlap(held, outlook.ranking.above[first(lurking)]):
        merit += 27
    return merit


cdef inline int card_to_be_rid_of(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal
) noexcept nogil:
    """To pass on or to discard. A discard's points still count, and small ones do little harm in hand."""
    cdef Bits costly = spec.tables.aims.costly[state.contract.play]
    cdef float best_value = -1e30
    cdef float value
    cdef int best = first(legal)
    cdef int card
    while not is_empty(legal):
        card = pop_first(&legal)
        value = danger_kept(spec, state, outlook, costly, card)
        if state.phase == DISCARDING or not has(costly, card):
            value -= <float>0.8 * points_in_trick(spec, outlook.row, card)
        if value > best_value:
            best_value, best = value, card
    return best


cdef inline int safest_card(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal
) noexcept nogil:
    cdef Bits costly = minus(spec.tables.aims.costly[state.contract.play], all_piles(spec, state))
    # A trick costs more than its points: the later it is, the harder to lose the lead again.
    cdef float cost_of_trick = <float>13 * state.tricks_done / spec.trick_count
    cost_of_trick = (cost_of_trick + (0 if outlook.row.deck_points else <float>5.5)) * outlook.worth
    cdef float best_value = -1e30
    cdef float value, cost
    cdef int best = first(legal)
    cdef int card, points
    cdef Trick trick
    while not is_empty(legal):
        card = pop_first(&legal)
        points = points_in_trick(spec, outlook.row, card)
        value = danger_kept(spec, state, outlook, costly, card)
        if would_win(outlook.ranking, &state.trick, card):
            trick = state.trick
            lay(outlook.ranking, &trick, card)
            cost = outlook.pot + points + cost_to_come(spec, state, outlook, costly, &trick) + cost_of_trick
            cost *= <float>7.5 if outlook.row.deck_points else 10
            value -= chance_stuck(spec, outlook, &trick) * cost
            if not state.trick.size:
                value += outlook.worth * merit_of_ducking_lead(state, outlook, costly, card) - 2 * points
        else:
            value += 4 * points * (1 - 3 * outlook.is_ours)
        note_liking(outlook, card, value, 8)
        if value > best_value:
            best_value, best = value, card
    return best
