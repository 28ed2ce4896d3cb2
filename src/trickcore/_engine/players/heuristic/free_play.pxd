# What a card is worth where nobody need follow suit. A trick can then be had at will, with a trump. So the
# play turns on the few rich plain cards: to bring one's own home, and to catch the others'.

from trickcore._engine.base.bits cimport Bits, both, count, minus, only
from trickcore._engine.players.heuristic.outlook cimport FreePlay, Outlook, Rival, rich_cards
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Trick, points_of


cdef inline float chance_of_trumping(const Outlook* outlook, float pot, int players) noexcept nogil:
    """Few seats spend a trump on a trick that is worth little."""
    if outlook.worth <= 0:
        return 0
    return min(max(pot / (2 * players * outlook.worth) + <float>0.1, <float>0), <float>1)


cdef inline float worth_kept_freely(
    const Outlook* outlook, int group, int stronger, float standing, float points
) noexcept nogil:
    cdef const FreePlay* free = &outlook.free
    cdef float cards, safety
    if group == TRUMP_GROUP:
        # With no third seat to overtrump, a small trump does as well as a high one.
        cards = (
            free.trump_premium + <float>1.4 * (not stronger) + (0 if free.is_duel else <float>2.7 * standing)
        )
        return (<float>0.85 if free.is_duel else <float>1.3) * points + cards * outlook.worth
    # A plain card comes home on a lead of its own suit.
    safety = (
        free.safety + <float>0.6 * outlook.unseen_in[group] * outlook.per_unseen - <float>0.1 * (stronger > 0)
    )
    return safety * points + (<float>0.75 * standing - <float>0.6 * (points > 0)) * outlook.worth


cdef inline float worth_of_winning(
    const RuleSpec* spec, const State* state, const Outlook* outlook, int card
) noexcept nogil:
    """Beside the cards on the table. The later seats add something; but the winner has to lead, which is no
    place for a hand with rich cards."""
    cdef Bits rich = minus(both(state.hands[state.turn], rich_cards(spec, state)), only(card))
    cdef float cost_of_lead = <float>0.3 if outlook.free.is_duel else <float>0.5 * count(rich)
    return (<float>0.7 * outlook.rival_count - cost_of_lead) * outlook.worth


cdef inline float points_on_offer(
    const RuleSpec* spec, const Outlook* outlook, const Trick* trick
) noexcept nogil:
    """What the last seat should gain by beating a plain card in its own suit. So the suit to lead is one
    whose rich cards are gone."""
    if not outlook.rival_count or not trick.power or outlook.ranking.group[trick.best] == TRUMP_GROUP:
        return 0
    cdef const Rival* last = &outlook.rivals[outlook.rival_count - 1]
    cdef int points = points_of(outlook.row, both(outlook.ranking.above[trick.best], outlook.unseen))
    return <float>1.35 * spec.tables.aims.sign * points * (1 - last.lacks) * (1 - last.is_partner)
