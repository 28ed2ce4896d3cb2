"""Proves which results a move can no longer lead to. What is not proved stays possible.

One proof is the score: the points and tricks taken, with those that are sure to be. The other, near the end,
is to try every line. There a hidden card is chosen only when it is played, from those that the view allows,
so one search covers all the deals that fit.
"""

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, both, count, either, is_empty, minus, nothing, overlap, pop_first, remove
)
from trickcore._engine.knowledge.assumptions cimport Assumptions, assume
from trickcore._engine.knowledge.deduction cimport find_knowledge, measure_places
from trickcore._engine.knowledge.sampler cimport can_be_placed
from trickcore._engine.knowledge.visibility cimport known_sides
from trickcore._engine.rules.bans cimport ruled_out_by_play
from trickcore._engine.rules.closing cimport may_yet_close
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.fool cimport add_to_pile
from trickcore._engine.rules.formula_limits cimport formula_limits
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.melds cimport may_yet_meld
from trickcore._engine.rules.outcome cimport outcome_of
from trickcore._engine.rules.places cimport Knowledge
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.score_limits cimport chance_limit, has_contract, total_limits
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    FORMULA, FRENCH_FOOL, MAX_PLAYERS, OVER, PLAYING, SHOWN_DRAWS, RuleSpec, uses
)
from trickcore._engine.rules.state cimport (
    State, all_piles, cards_at, decider_of, draws_left, plays_left, ranking_of, seat_winning, sits_out,
    table_of
)
from trickcore._engine.rules.swaps cimport may_yet_swap
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ranking

cdef enum:
    CARDS_OF_AN_ENDING = 16  # this also bounds the search's depth, and so its stack
    MOST_LINES = 1000
    WORK_OF_A_NODE = 4


cdef struct Line:
    # A view some moves on.
    State state
    Knowledge knowledge
    double limits[2]


cdef struct Search:
    const RuleSpec* spec
    int seat
    OutcomeBounds* bounds
    int nodes
    int lines_left


cdef void widen_limits(const RuleSpec* spec, const State* state, int seat, double* limits) noexcept nogil:
    cdef int fewest[MAX_PLAYERS]
    cdef int most[MAX_PLAYERS]
    total_limits(spec, state, fewest, most)
    if uses(spec, FORMULA):
        formula_limits(spec, state, spec.tables.score, fewest, most)
    limits[0] = min(limits[0], chance_limit(spec, state, fewest, most, seat, False))
    limits[1] = max(limits[1], chance_limit(spec, state, fewest, most, seat, True))


cdef void result_limits(const RuleSpec* spec, const State* state, int seat, double* limits) noexcept nogil:
    cdef uint8_t sides[MAX_PLAYERS]
    cdef State settled
    cdef int partner, takers
    limits[0], limits[1] = 1, 0
    if state.phase == OVER:
        limits[0] = limits[1] = outcome_of(spec, state, seat).chance
    elif not has_contract(spec, state):
        limits[0], limits[1] = 0, 1
    elif not state.has_secret_sides:
        widen_limits(spec, state, seat, limits)
    else:
        known_sides(spec, state, seat, sides)
        settled = state[0]
        # The soloist is its own partner if it is alone.
        takers = seats_on_side(spec, sides, 0)
        for partner in range(spec.players):
            form_sides(spec, state.contract.soloist, partner, settled.contract.sides)
            if sides[partner] != 1 and not takers & seats_on_side(spec, settled.contract.sides, 1):
                widen_limits(spec, &settled, seat, limits)


cdef inline Bits beating(const Ranking* ranking, int card) noexcept nogil:
    """The cards that would take a trick from this one."""
    if ranking.group[card] == TRUMP_GROUP:
        return ranking.above[card]
    return either(ranking.above[card], ranking.members[TRUMP_GROUP])


cdef Bits sure_to_be_taken(const RuleSpec* spec, const State* view, int seat) noexcept nogil:
    """The seat's trumps that no other seat can beat; and the table, if no card that is out beats its card."""
    cdef const Ranking* ranking = ranking_of(spec, view)
    cdef Bits others = minus(spec.deck, either(all_piles(spec, view), view.hands[seat]))
    cdef Bits trumps = both(view.hands[seat], ranking.members[TRUMP_GROUP])
    cdef Bits table = minus(cards_at(table_of(view), view.trick.size), spec.excuse)
    cdef Bits sure = nothing()
    cdef int card
    while not is_empty(trumps):
        card = pop_first(&trumps)
        if not overlap(ranking.above[card], others):
            add(&sure, card)
    if view.trick.led != NO_GROUP and seat == seat_winning(spec, view):
        if not overlap(beating(ranking, view.trick.best), minus(others, table)):
            return either(sure, table)
    return sure


cdef void proven_limits(const RuleSpec* spec, const State* view, int seat, double* limits) noexcept nogil:
    """Like result_limits(), with the cards that are sure to be taken counted as taken. None is, while a
    trump may be swapped away or an excuse may take the last trick."""
    cdef State ahead = view[0]
    cdef Bits cards
    cdef int taker
    if view.phase == PLAYING and not uses(spec, FRENCH_FOOL) and not may_yet_swap(spec, view):
        for taker in range(spec.players):
            cards = nothing() if sits_out(view, taker) else sure_to_be_taken(spec, view, taker)
            while not is_empty(cards):
                add_to_pile(spec, &ahead, taker, pop_first(&cards))
    result_limits(spec, &ahead, seat, limits)


cdef bint extend(const Search* search, Line* line, int card) noexcept nogil:
    """Plays a card, and returns whether any deal allows it."""
    cdef const RuleSpec* spec = search.spec
    cdef State* state = &line.state
    cdef Bits* lacking = &line.knowledge.places[state.turn].lacking
    cdef int seat
    lacking[0] = either(lacking[0], ruled_out_by_play(spec, state, card))
    remove(&line.knowledge.pool, card)
    play(spec, state, card)
    for seat in range(spec.players):
        remove(&state.hands[seat], UNKNOWN)
    measure_places(spec, state, &line.knowledge)
    if not can_be_placed(&line.knowledge):
        return False
    if not state.trick.size:
        proven_limits(spec, state, search.seat, line.limits)
    return True


cdef inline Bits may_be_played(const RuleSpec* spec, const Line* line) noexcept nogil:
    cdef const State* state = &line.state
    cdef Bits known = state.hands[state.turn]
    if count(known) == hand_size_of(spec, state, state.turn):
        return legal_moves(spec, state).cards
    return either(known, minus(line.knowledge.pool, line.knowledge.places[state.turn].lacking))


cdef inline bint may_bring_news(const OutcomeBounds* bounds, const Line* line) noexcept nogil:
    return line.limits[0] < bounds.least.chance or line.limits[1] > bounds.most.chance


cdef bint try_every_line(Search* search, const Line* line) noexcept nogil:
    """Notes the endings that have a new result. Returns False if it had to give up."""
    cdef Line after
    if line.state.phase == OVER:
        note_ending(search.bounds, outcome_of(search.spec, &line.state, search.seat))
    if not may_bring_news(search.bounds, line):
        search.lines_left -= 1
        return True
    cdef Bits cards = may_be_played(search.spec, line)
    while not is_empty(cards) and may_bring_news(search.bounds, line):
        if search.lines_left <= 0:
            return False
        search.nodes += 1
        after = line[0]
        if extend(search, &after, pop_first(&cards)) and not try_every_line(search, &after):
            return False
    return True


cdef inline bint is_short_ending(const RuleSpec* spec, const State* view) noexcept nogil:
    """Whether every line can be tried. That search plays only cards, so it cannot be used while an
    aside is possible. It treats a draw as unseen, so it cannot be used before a draw that is shown either: it
    would wrongly hold the new card to the hand's old voids."""
    if view.phase != PLAYING or (uses(spec, SHOWN_DRAWS) and draws_left(spec, view)):
        return False
    if may_yet_meld(spec, view) or may_yet_swap(spec, view) or may_yet_close(spec, view):
        return False
    return plays_left(spec, view) <= CARDS_OF_AN_ENDING


cdef bint search_ending(
    Search* search, const State* view, const Assumptions* assumed, int card, const double* limits
) noexcept nogil:
    """Returns whether it has tried every line."""
    cdef Line line
    line.state = view[0]
    line.limits[0], line.limits[1] = limits[0], limits[1]
    find_knowledge(search.spec, view, &line.knowledge)
    # What a hand is assumed to lack would not bind its later draws.
    if assumed != NULL and not draws_left(search.spec, view):
        assume(assumed, &line.knowledge)
    return extend(search, &line, card) and try_every_line(search, &line)


cdef int widen_bounds(
    const RuleSpec* spec, const State* view, const Assumptions* assumed, int move, OutcomeBounds* bounds
) noexcept nogil:
    cdef Search search = Search(spec, decider_of(spec, view), bounds, 0, MOST_LINES)
    cdef double limits[2]
    cdef State after = view[0]
    play(spec, &after, move)
    proven_limits(spec, &after, decider_of(spec, view), limits)
    bounds.ends_deal = after.phase == OVER
    if not (is_short_ending(spec, view) and search_ending(&search, view, assumed, move, limits)):
        allow_chance(bounds, limits[0])
        allow_chance(bounds, limits[1])
    if bounds.most.chance > 0:
        bounds.hope = WON_ON_THE_SCORE if limits[0] == 1 else ALIVE
    else:
        bounds.hope = LOST_ON_THE_SCORE if limits[1] == 0 else LOST_IN_EVERY_LINE
    return WORK_OF_A_NODE * search.nodes
