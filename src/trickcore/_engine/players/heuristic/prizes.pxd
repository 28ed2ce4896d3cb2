# The heuristic's cards while a prize is at stake that outweighs the trick: a nil, or a moon.

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, both, count, either, first, is_empty, lowest_bit, minus, nothing, overlap, pop_first,
    same
)
from trickcore._engine.players.heuristic.ducking cimport safest_card
from trickcore._engine.players.heuristic.outlook cimport (
    Outlook, counters_of, later_tricks, masters_among, unseen_above
)
from trickcore._engine.players.heuristic.taking cimport weakest_card
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec
from trickcore._engine.rules.state cimport (
    State, allied, bid_of, cards_at, place_after, ranking_of, seat_at, seat_winning, side_of, table_of,
    tricks_won
)
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, points_of, would_win


cdef inline int unbroken_nils(const RuleSpec* spec, const State* state) noexcept nogil:
    """A mask of seats."""
    cdef int seats = 0
    cdef int seat
    for seat in range(spec.players if spec.tables.aims.has_nil else 0):
        if state.contract.bids[seat] != UNKNOWN and not bid_of(spec, state, seat):
            seats |= (not tricks_won(state, seat)) << seat
    return seats


cdef inline Bits cards_that_go_ahead(const RuleSpec* spec, const State* state, Bits cards) noexcept nogil:
    cdef Bits ahead = nothing()
    cdef int card
    while not is_empty(cards):
        card = pop_first(&cards)
        if would_win(ranking_of(spec, state), &state.trick, card):
            add(&ahead, card)
    return ahead


cdef inline int card_by_height(const Outlook* outlook, Bits cards, int sign) noexcept nogil:
    """A card is the higher, the smaller the share of its suit's unseen cards that beat it. A trump is chosen
    only if need be."""
    cdef float most = -1e30
    cdef int best = first(cards)
    cdef float value
    cdef int card, group
    while not is_empty(cards):
        card = pop_first(&cards)
        group = outlook.ranking.group[card]
        value = -sign * <float>unseen_above(outlook, card) / (outlook.unseen_in[group] + 1)
        value -= group >= TRUMP_GROUP
        if value > most:
            most, best = value, card
    return best


cdef inline int highest_card(const Outlook* outlook, Bits cards) noexcept nogil:
    return card_by_height(outlook, cards, 1)


cdef inline int lowest_card(const Outlook* outlook, Bits cards) noexcept nogil:
    return card_by_height(outlook, cards, -1)


cdef inline Bits in_suits_still_held(
    const State* state, const Outlook* outlook, int seat, Bits cards
) noexcept nogil:
    """Those that the seat may have to follow; or all, if there are none."""
    cdef Bits followed = cards
    cdef int group
    for group in range(NO_GROUP):
        if (state.voids[seat] >> group) & 1:
            followed = minus(followed, outlook.ranking.members[group])
    return cards if is_empty(followed) else followed


cdef inline int card_for_nil(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal
) noexcept nogil:
    """It keeps its own nil, covers a partner's, and leaves the trick to an opponent's. Otherwise UNKNOWN."""
    cdef int nils = unbroken_nils(spec, state)
    if not nils:
        return UNKNOWN
    cdef int allies = seats_on_side(spec, state.contract.sides, side_of(state, state.turn))
    cdef int winning = 1 << seat_winning(spec, state) if state.trick.size else 0
    cdef Bits ahead = cards_that_go_ahead(spec, state, legal)
    cdef int later = 0
    cdef int i
    if (nils >> state.turn) & 1:
        if same(ahead, legal) and outlook.rival_count:
            return lowest_card(outlook, legal)
        return safest_card(spec, state, outlook, legal if same(ahead, legal) else minus(legal, ahead))
    for i in range(outlook.rival_count):
        later |= 1 << seat_at(spec, state, state.turn, i + 1)
    if nils & allies & (winning | later) and is_empty(ahead):
        return weakest_card(spec, outlook, legal)
    if nils & allies & winning:
        return weakest_card(spec, outlook, ahead)
    if nils & allies & later:
        if not state.trick.size or overlap(ahead, outlook.ranking.members[state.trick.led]):
            return highest_card(outlook, ahead)
        return weakest_card(spec, outlook, ahead)  # any trump will do
    if nils & winning and not same(ahead, legal):
        return weakest_card(spec, outlook, minus(legal, ahead))
    if not nils & later:
        return UNKNOWN
    if not state.trick.size:
        return lowest_card(outlook, in_suits_still_held(state, outlook, lowest_bit(nils & later), legal))
    # The lower the best card on the table stays, the harder it is for the nil to go under it.
    if outlook.ranking.group[state.trick.best] != state.trick.led or not unseen_above(
        outlook, state.trick.best
    ):
        return UNKNOWN
    if same(ahead, legal):
        return lowest_card(outlook, legal)
    return weakest_card(spec, outlook, minus(legal, ahead))


cdef inline int moon_shooter(const RuleSpec* spec, const State* state) noexcept nogil:
    """The one seat that has taken anything that counts; or NOBODY."""
    cdef int shooter = NOBODY
    cdef int seat
    for seat in range(spec.players if spec.tables.aims.has_moon else 0):
        if overlap(state.piles[seat], counters_of(spec, state)):
            if shooter != NOBODY and not allied(state, seat, shooter):
                return NOBODY
            shooter = seat
    return shooter


cdef inline bint is_moon_worth_trying(
    const RuleSpec* spec, const State* state, const Outlook* outlook, int shooter
) noexcept nogil:
    """It needs the hand's cards to win. But the more points the side has, the less there is left to lose."""
    cdef Bits hand = state.hands[state.turn]
    cdef Bits hurting = counters_of(spec, state)
    cdef float taken = <float>count(both(state.piles[shooter], hurting)) / count(hurting)
    cdef float out = <float>count(both(hurting, outlook.unseen)) / count(hurting)
    cdef float winners = <float>1.3 * later_tricks(spec, outlook, hand)
    winners += <float>0.45 * count(masters_among(outlook.ranking, hand, outlook.unseen))
    cdef int whole = points_of(outlook.row, hurting)
    if whole:
        taken = <float>points_of(outlook.row, both(state.piles[shooter], hurting)) / whole
    return winners / count(hand) + <float>0.8 * taken - <float>0.35 * out > <float>0.72


cdef inline int card_for_moon(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal
) noexcept nogil:
    """It goes on for a moon of its own if that is worth trying. Once an opponent has half of the
    cards for one, it takes a trick with points, or keeps its high cards for that. Otherwise UNKNOWN."""
    cdef int shooter = moon_shooter(spec, state)
    if shooter == NOBODY:
        return UNKNOWN
    cdef Bits hurting = counters_of(spec, state)
    cdef bint is_ours = allied(state, state.turn, shooter)
    if is_ours and not is_moon_worth_trying(spec, state, outlook, shooter):
        return UNKNOWN
    if not is_ours and 2 * count(both(state.piles[shooter], hurting)) < count(hurting):
        return UNKNOWN
    cdef Bits ahead = cards_that_go_ahead(spec, state, legal)
    cdef Bits harmless = minus(legal, hurting)
    cdef Bits sure_points
    if is_ours:
        sure_points = masters_among(outlook.ranking, both(legal, hurting), outlook.unseen)
        if not state.trick.size and not overlap(hurting, outlook.unseen) and not is_empty(sure_points):
            return highest_card(outlook, sure_points)  # the last points are its own to take
        if not is_empty(ahead):
            return highest_card(outlook, ahead)
        return <int>UNKNOWN if is_empty(harmless) else weakest_card(spec, outlook, harmless)
    cdef bint has_played = place_after(spec, state, state.leader, shooter) < state.trick.size
    if has_played and seat_winning(spec, state) != shooter:  # any point in this trick ends the threat
        return <int>UNKNOWN if same(harmless, legal) else safest_card(
            spec, state, outlook, both(legal, hurting)
        )
    if state.trick.size and not is_empty(ahead):
        if overlap(hurting, either(cards_at(table_of(state), state.trick.size), ahead)):
            return highest_card(outlook, ahead)
    return weakest_card(spec, outlook, legal if is_empty(harmless) else harmless)
