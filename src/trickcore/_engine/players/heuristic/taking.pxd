# The heuristic's cards, for a seat that wants tricks. A card is judged by what the trick is then likely to
# win or lose, less what the card is worth if kept. The weights in this folder are rounded from those that did
# best, over many games at once, both in self-play and by the trained models' judgement of each move.

from trickcore._engine.base.bits cimport Bits, both, count, first, is_empty, overlap, pop_first
from trickcore._engine.players.heuristic.free_play cimport (
    chance_of_trumping, points_on_offer, worth_kept_freely, worth_of_winning
)
from trickcore._engine.players.heuristic.maxims cimport merit_of_card
from trickcore._engine.players.heuristic.outlook cimport (
    Outlook, Rival, holds_any, holds_group, note_liking, points_in_trick, unseen_above
)
from trickcore._engine.rules.outcome cimport chance_sets_payoff
from trickcore._engine.rules.score cimport whole_total
from trickcore._engine.rules.spec cimport AUCTION, LOWEST_WINS, RuleSpec, undiscardable, uses
from trickcore._engine.rules.state cimport State, allied, play_of, ranking_of
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ranking, Trick, lay, would_win


cdef inline float chance_kept(
    const RuleSpec* spec, const Outlook* outlook, const Trick* trick, float is_ours, float pot
) noexcept nogil:
    """The chance that our side ends up with the trick."""
    cdef float chance = is_ours
    cdef const Rival* rival
    cdef float higher, may_trump, takes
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
            may_trump = chance_of_trumping(outlook, pot, spec.players)
        else:
            may_trump = 1 if trick.led == TRUMP_GROUP else 1 - holds_group(outlook, rival, trick.led)
        if group == TRUMP_GROUP:
            takes = higher * may_trump
        else:
            takes = may_trump * holds_group(outlook, rival, TRUMP_GROUP)
            if outlook.is_free:  # a seat that could beat it in suit may not care to
                takes += (1 - takes) * <float>0.45 * higher
            else:
                takes = min(higher + takes, <float>1)
        takes *= 1 if rival.wants_trick else <float>0.15
        chance += takes * (rival.is_partner * (1 - chance) - (1 - rival.is_partner) * chance)
    return chance


cdef inline float worth_kept(const Outlook* outlook, int group, int stronger, float points) noexcept nogil:
    """What a card should gain later, if that many unseen cards of its group are stronger."""
    cdef float standing = 1 - <float>stronger / (outlook.unseen_in[group] + 1)
    cdef float wins
    if group == NO_GROUP:
        return <float>3.7 * outlook.worth
    if outlook.is_free:
        return worth_kept_freely(outlook, group, stronger, standing, points)
    if group == TRUMP_GROUP:
        wins = 1 + standing * standing
        return wins * (<float>0.8 * points + 5 * outlook.worth)
    wins = (<float>1.2 if outlook.unseen_in[group] > 3 else <float>0.6) / (1 + stronger)
    wins *= 1 if outlook.unseen_in[TRUMP_GROUP] else <float>1.65
    return (<float>0.55 * wins - <float>0.3) * points + (5 * wins + <float>0.3 * standing) * outlook.worth


cdef struct Needs:
    # The points that would win the deal.
    float ours
    float theirs


cdef inline Needs find_needs(const RuleSpec* spec, const State* state, const Outlook* outlook) noexcept nogil:
    """They are out of reach, unless two fixed sides play for the most points."""
    if not chance_sets_payoff(spec) or uses(spec, AUCTION | LOWEST_WINS):
        return Needs(1e30, 1e30)
    cdef float half = <float>(whole_total(spec, outlook.row) + 1) / 2
    cdef Needs needs = Needs(half, half)
    cdef int seat
    for seat in range(spec.players):
        if allied(state, seat, state.turn):
            needs.ours -= state.points[seat]
        else:
            needs.theirs -= state.points[seat]
    return needs


cdef inline int best_card(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal, float thrift
) noexcept nogil:
    """With a thrift below 1, it cares less to keep its good cards."""
    cdef const Ranking* ranking = outlook.ranking
    cdef Needs needs = find_needs(spec, state, outlook)
    cdef float best_value = -1e30
    cdef float chance_if_beaten = -1
    cdef float doubt = 0.7 if outlook.is_free else 1.7 if state.trick.size else 3
    cdef float value = 0
    cdef float chance, pot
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
            note_liking(outlook, card, value, doubt)
            continue
        previous = kind
        pot = outlook.pot + points
        if wins or outlook.is_free or chance_if_beaten < 0:
            trick = state.trick
            lay(ranking, &trick, card)
            chance = chance_kept(spec, outlook, &trick, 1 if wins else outlook.is_ours, pot)
            chance_if_beaten = chance_if_beaten if wins else chance
        else:
            chance = chance_if_beaten
        value = 5 * chance * (pot >= needs.ours) - 20 * (1 - chance) * (pot >= needs.theirs)
        if outlook.is_free:
            value = value * outlook.worth - points_on_offer(spec, outlook, &trick)
            pot += worth_of_winning(spec, state, outlook, card)
        else:
            value = (value + merit_of_card(spec, state, outlook, card, wins)) * outlook.worth
            pot += 3 * outlook.worth
        value -= 0 if state.trick.size else <float>0.2 * points
        value += (2 * chance - 1) * pot - thrift * worth_kept(outlook, ranking.group[card], stronger, points)
        note_liking(outlook, card, value, doubt)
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
