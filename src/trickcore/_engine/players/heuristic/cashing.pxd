# Closing the stock: a leader does so when its top cards alone should win the deal.

from trickcore._engine.base.bits cimport UNKNOWN, Bits, both, count, either, is_empty, pop_first, remove
from trickcore._engine.knowledge.visibility cimport known_cards, unplaced_cards
from trickcore._engine.players.heuristic.outlook cimport masters_among
from trickcore._engine.rules.asides cimport record_aside
from trickcore._engine.rules.closing cimport close_stock
from trickcore._engine.rules.fool cimport add_to_pile
from trickcore._engine.rules.spec cimport OVER, RuleSpec
from trickcore._engine.rules.state cimport (
    State, decider_of, note_winner, play_of, ranking_of, record_move, stock_left
)
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Play, Ranking


cdef inline Bits cards_against(const RuleSpec* spec, const State* state) noexcept nogil:
    """Those that another seat may hold."""
    cdef int viewer = decider_of(spec, state)
    cdef Bits cards = unplaced_cards(spec, state, viewer)
    cdef int seat
    for seat in range(spec.players):
        cards = cards if seat == state.turn else either(cards, known_cards(spec, state, viewer, seat))
    return cards


cdef inline Bits top_cards(const RuleSpec* spec, const State* state, Bits against) noexcept nogil:
    """The leader's winners, once nobody draws. A plain one counts only if the top trumps should draw the
    other hands' trumps first, of which the stock may hold one."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Bits trumps = ranking.members[TRUMP_GROUP]
    cdef Bits tops = masters_among(ranking, state.hands[state.turn], against)
    cdef int undrawn = count(both(against, trumps)) - count(both(tops, trumps))
    return tops if undrawn <= (stock_left(spec, state) > 2) else both(tops, trumps)


cdef inline int pop_cheapest(const Play* row, Bits* cards) noexcept nogil:
    cdef Bits left = cards[0]
    cdef int cheapest = pop_first(&left)
    cdef int card
    while not is_empty(left):
        card = pop_first(&left)
        cheapest = card if row.points[card] < row.points[cheapest] else cheapest
    remove(cards, cheapest)
    return cheapest


cdef inline bint wins_with(const RuleSpec* spec, State* sketch, Bits tops, Bits against) noexcept nogil:
    """Whether the leader would have won, were the deal to end after it had taken a trick with each."""
    cdef int seat = sketch.turn
    cdef Tally tally
    cdef int place, card
    while not is_empty(tops):
        for place in range(spec.players):
            card = pop_cheapest(play_of(spec, sketch), &against if place else &tops)
            record_move(sketch, card)
            add_to_pile(spec, sketch, seat, card)
        sketch.points[seat] += play_of(spec, sketch).points_per_trick
        note_winner(sketch, seat)
    sketch.phase = OVER
    tally_deal(spec, sketch, &tally)
    return tally.payoffs[seat] > 0


cdef inline bint should_close(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    """`meld` is one that it means to declare next, or UNKNOWN."""
    cdef Bits against = cards_against(spec, state)
    cdef Bits tops = top_cards(spec, state, against)
    cdef State sketch = state[0]
    close_stock(spec, &sketch)
    if meld != UNKNOWN:
        record_aside(spec, &sketch, meld)
    return not is_empty(tops) and wins_with(spec, &sketch, tops, against)


cdef inline Bits cards_to_cash(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil:
    """For a leader who has closed the stock: its top trumps, or else its other winners."""
    cdef Bits tops = both(top_cards(spec, state, cards_against(spec, state)), legal)
    cdef Bits trumps = both(tops, ranking_of(spec, state).members[TRUMP_GROUP])
    return legal if is_empty(tops) else tops if is_empty(trumps) else trumps
