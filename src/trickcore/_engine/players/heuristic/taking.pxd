# The heuristic's cards, for a seat that wants tricks. A card is judged by what the trick is then likely to
# win or lose, less what the card is worth if kept.

from trickcore._engine.base.bits cimport Bits, both, count, first, is_empty, overlap, pop_first
from trickcore._engine.players.heuristic.outlook cimport (
    Outlook, Rival, holds_any, holds_group, points_in_trick, unseen_above
)
from trickcore._engine.rules.spec cimport RuleSpec, undiscardable
from trickcore._engine.rules.state cimport State, play_of, ranking_of
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ranking, Trick, lay, would_win


cdef inline float chance_kept(
    const Outlook* outlook, const Trick* trick, float is_ours, float pot
) noexcept nogil:
    """The chance that our side ends up with the trick."""
    cdef float chance = is_ours
    cdef const Rival* rival
    cdef float higher, may_trump, takes, rescued
    cdef int i
    if trick.led == NO_GROUP:
        return 0.3 if outlook.rival_count > 1 else 0
    cdef int group = outlook.ranking.group[trick.best]
    cdef Bits stronger = outlook.ranking.above[trick.best]
    cdef int unseen_stronger = count(both(stronger, outlook.unseen))
    for i in range(outlook.rival_count):
        rival = &outlook.rivals[i]
        higher = holds_any(rival, group, stronger, unseen_stronger)
        if outlook.is_free:
            # Nobody has to trump, and few do for a trick that is worth little.
            may_trump = min(max(pot / (3 * outlook.worth), <float>0.1), <float>1) if outlook.worth > 0 else 0
        else:
            may_trump = 1 if trick.led == TRUMP_GROUP else 1 - holds_group(outlook, rival, trick.led)
        if group == TRUMP_GROUP:
            takes = higher * may_trump
        else:
            takes = may_trump * holds_group(outlook, rival, TRUMP_GROUP)
            takes = higher + (1 - higher) * takes if outlook.is_free else min(higher + takes, <float>1)
        rescued = (1 - chance) * takes * <float>0.8
        chance += rival.is_partner * rescued - (1 - rival.is_partner) * (chance * takes)
    return chance


cdef inline float worth_kept(const Outlook* outlook, int group, int stronger, float points) noexcept nogil:
    """What a card should gain later, if that many unseen cards of its group are stronger."""
    cdef float standing = 1 - <float>stronger / (outlook.unseen_in[group] + 1)
    cdef float wins
    if group == NO_GROUP:
        return 2 * outlook.worth
    if outlook.is_free and group == TRUMP_GROUP:
        return <float>0.9 * points + outlook.worth * (<float>1.5 + <float>1.5 * standing)
    if outlook.is_free:
        return <float>0.1 * points + outlook.worth * <float>0.2 * standing
    if group == TRUMP_GROUP:
        wins = <float>0.45 + <float>0.55 * standing * standing
    else:
        wins = (<float>0.6 if outlook.unseen_in[group] > 3 else <float>0.3) / (1 + stronger)
    return (2 * wins - 1) * points + 4 * wins * outlook.worth


cdef inline int best_card(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal
) noexcept nogil:
    cdef const Ranking* ranking = outlook.ranking
    cdef float to_come = outlook.rival_count * outlook.worth * <float>0.7
    cdef float best_value = -1e30
    cdef float chance_if_beaten = -1
    cdef float value, chance, pot
    cdef int best = first(legal)
    cdef int previous = -1
    cdef int card, points, stronger, kind
    cdef bint wins
    cdef Trick trick
    while not is_empty(legal):
        card = pop_first(&legal)
        points = points_in_trick(spec, outlook.row, card)
        stronger = unseen_above(outlook, card)
        wins = would_win(ranking, &state.trick, card)
        kind = ((points * 128 + stronger) * 8 + ranking.group[card]) * 2 + wins
        if kind == previous:
            continue
        previous = kind
        pot = outlook.pot + points
        if wins or outlook.is_free or chance_if_beaten < 0:
            trick = state.trick
            lay(ranking, &trick, card)
            chance = chance_kept(outlook, &trick, 1 if wins else outlook.is_ours, pot)
            chance_if_beaten = chance_if_beaten if wins else chance
        else:
            chance = chance_if_beaten
        if outlook.is_free:
            # The later seats choose what to add, and whoever wins has the worse seat in the next trick.
            pot -= outlook.worth * <float>0.2
        else:
            pot += to_come
        value = (2 * chance - 1) * pot - worth_kept(outlook, ranking.group[card], stronger, points)
        if value > best_value:
            best_value, best = value, card
    return best


cdef inline int best_discard(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil:
    """Banks points that would be lost in play, and empties a short suit so as to trump it."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Bits hand = state.hands[state.turn]
    cdef Bits suit
    cdef float best_value = -1e30
    cdef float value
    cdef int best = first(legal)
    cdef int card
    while not is_empty(legal):
        card = pop_first(&legal)
        suit = both(hand, ranking.members[ranking.group[card]])
        if ranking.group[card] == TRUMP_GROUP:
            value = -ranking.power[card]
        else:
            value = points_in_trick(spec, play_of(spec, state), card) + <float>12 / count(suit)
            if overlap(suit, undiscardable(spec)):
                value -= 2
        if value > best_value:
            best_value, best = value, card
    return best


cdef inline int weakest_card(const RuleSpec* spec, const Outlook* outlook, Bits legal) noexcept nogil:
    cdef float least = 1e30
    cdef float value
    cdef int best = first(legal)
    cdef int card
    while not is_empty(legal):
        card = pop_first(&legal)
        value = worth_kept(
            outlook, outlook.ranking.group[card], unseen_above(outlook, card),
            points_in_trick(spec, outlook.row, card)
        )
        if value < least:
            least, best = value, card
    return best
