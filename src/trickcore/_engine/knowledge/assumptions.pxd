# What a caller knows beyond its view, such as a partner's signal. It is about where cards are now, and it
# takes the same form as what the view proves.

from trickcore._engine.base.bits cimport Bits, either, minus, overlap
from trickcore._engine.knowledge.visibility cimport unplaced_cards
from trickcore._engine.rules.places cimport MAX_PLACES, THE_STOCK, Knowledge, Place
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State, ranking_of, show
from trickcore._engine.rules.trick cimport NO_GROUP, Ranking


cdef struct Assumptions:
    # By place, among the cards whose place the view does not know.
    Bits held[MAX_PLACES]
    Bits lacked[MAX_PLACES]


cdef inline void assume(const Assumptions* assumed, Knowledge* knowledge) noexcept nogil:
    """A card that is held in the stock has no position there, so it is ruled out of the other places."""
    cdef Place* place
    cdef int i
    for i in range(MAX_PLACES):
        place = &knowledge.places[i]
        place.lacking = either(place.lacking, assumed.lacked[i])
        if i != THE_STOCK:
            place.lacking = either(place.lacking, assumed.held[THE_STOCK])
            place.known = either(place.known, assumed.held[i])
            knowledge.pool = minus(knowledge.pool, assumed.held[i])


cdef inline void show_as_seen(
    const RuleSpec* spec, const Assumptions* assumed, int viewer, State* view
) noexcept nogil:
    """For a player, which reads a view's known cards and voids. No history leads to the result."""
    cdef const Ranking* ranking = ranking_of(spec, view)
    cdef Bits possible
    cdef int seat, group
    for seat in range(spec.players):
        view.hands[seat] = either(view.hands[seat], assumed.held[seat])
        show(view, assumed.held[seat])
    for seat in range(spec.players):
        possible = minus(unplaced_cards(spec, view, viewer), assumed.lacked[seat])
        for group in range(NO_GROUP):
            if overlap(ranking.members[group], assumed.lacked[seat]):
                view.voids[seat] |= (not overlap(ranking.members[group], possible)) << group
