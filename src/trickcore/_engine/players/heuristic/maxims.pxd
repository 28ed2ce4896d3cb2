# What a card does for the rest of the hand, where seats must follow suit. These are a club player's maxims.
# Each merit is in average cards.

from trickcore._engine.base.bits cimport Bits, both, count, is_empty, overlap, pop_first
from trickcore._engine.players.heuristic.outlook cimport Outlook, unseen_above
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec
from trickcore._engine.rules.state cimport State, allied
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ranking


cdef struct SuitHeld:
    # The hand's cards in the group of one card.
    int length
    float surplus  # beyond the mean length of the other hands
    int stronger  # the unseen cards above that card
    int above_top  # and those above the highest of the others, if that is higher; otherwise -1
    float may_ruff  # how near the card's going brings the hand to trumping the suit


cdef inline SuitHeld suit_held(
    const RuleSpec* spec, const State* state, const Outlook* outlook, int card
) noexcept nogil:
    cdef const Ranking* ranking = outlook.ranking
    cdef int group = ranking.group[card]
    cdef Bits suit = both(state.hands[state.turn], ranking.members[group])
    cdef Bits higher = both(suit, ranking.above[card])
    cdef SuitHeld held
    cdef int above
    held.length, held.stronger, held.above_top = count(suit), unseen_above(outlook, card), -1
    held.surplus = held.length - <float>outlook.unseen_in[group] / (spec.players - 1)
    held.may_ruff = <float>overlap(state.hands[state.turn], ranking.members[TRUMP_GROUP]) / held.length
    while not is_empty(higher):
        above = unseen_above(outlook, pop_first(&higher))
        held.above_top = above if held.above_top < 0 else min(held.above_top, above)
    return held


cdef inline float merit_of_trump_lead(
    const State* state, const Outlook* outlook, SuitHeld trumps
) noexcept nogil:
    """Draw trumps with long or top ones, the more so as the soloist; and stop once they are drawn."""
    cdef int soloist = state.contract.soloist
    if not outlook.unseen_in[TRUMP_GROUP]:
        return <float>-3.5
    cdef float merit = <float>1.25 * trumps.surplus + (9 if not trumps.stronger else 0)
    if soloist == NOBODY:
        return merit
    if soloist == state.turn:
        return merit + 2
    cdef bint is_partner = not state.has_secret_sides and allied(state, state.turn, soloist)
    return merit + (<float>1.5 if is_partner else <float>-5.5)


cdef inline float merit_of_plain_lead(SuitHeld suit) noexcept nogil:
    """Lead a long suit, or a short one so as to trump it. Lead from a sequence, and not from under an ace."""
    cdef float merit = 3 * suit.surplus + 11 * suit.may_ruff
    if suit.above_top == suit.stronger:
        return merit + 3
    return merit - 3 if suit.above_top == 0 else merit


cdef inline float merit_of_card(
    const RuleSpec* spec, const State* state, const Outlook* outlook, int card, bint goes_ahead
) noexcept nogil:
    cdef int group = outlook.ranking.group[card]
    if state.trick.size and group == state.trick.led:  # do not rise with a card that may yet be beaten
        return <float>-0.75 if goes_ahead and outlook.rival_count and unseen_above(outlook, card) else 0
    if group == NO_GROUP or (state.trick.size and group == TRUMP_GROUP):
        return 0
    cdef SuitHeld held = suit_held(spec, state, outlook, card)
    if state.trick.size:  # throw from a short suit, but keep the guards of a high card
        return <float>2.5 * held.may_ruff - <float>0.9 * (0 < held.above_top == held.length - 1)
    return merit_of_trump_lead(state, outlook, held) if group == TRUMP_GROUP else merit_of_plain_lead(held)
