# Which moves the solver tries where it plays through the engine, and in what order.

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, both, count, either, first, has, is_empty, minus, nothing, only, overlap,
    pop_first, remove
)
from trickcore._engine.rules.asides cimport has_just_spoken
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, has_moves, pop_move
from trickcore._engine.rules.spec cimport HELD_CARDS, PLAYING, RuleSpec, seat_after, uses
from trickcore._engine.rules.state cimport (
    State, all_piles, allied, first_in_play, play_of, ranking_of, seat_winning, table_of, trick_size
)
from trickcore._engine.rules.swaps cimport legal_swaps
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Play, Ranking, Trick, lay, playable
from trickcore._engine.solver.ordering cimport pop_highest
from trickcore._engine.solver.position cimport INFINITE, Solver


cdef inline void split_kinds(Bits* alike, Bits cards) noexcept nogil:
    """No card of the set is like one outside it."""
    cdef int card
    for card in range(CARD_COUNT if not is_empty(cards) else 0):
        alike[card] = both(alike[card], cards) if has(cards, card) else minus(alike[card], cards)


cdef inline void find_alike(const RuleSpec* spec, int index, Bits* alike) noexcept nogil:
    """For each card, those that the row of that index tells from it only by their power."""
    cdef const Play* row = &spec.tables.plays[index]
    cdef Bits swapped = nothing()
    cdef Bits left
    cdef int i, card, other
    for i in range(spec.deck_size):
        card = spec.move_of[i]
        alike[card] = left = row.ranking.members[row.ranking.group[card]]
        while not is_empty(left):
            other = pop_first(&left)
            if row.points[other] != row.points[card]:
                remove(&alike[card], other)
        if spec.tables.swap_for[card] != UNKNOWN:
            swapped = either(swapped, only(spec.tables.swap_for[card]))
    while not is_empty(swapped):
        split_kinds(alike, only(pop_first(&swapped)))
    split_kinds(alike, spec.pips)
    split_kinds(alike, row.top_trump)
    for i in range(row.ban_count):
        split_kinds(alike, row.bans[i].cards)
        split_kinds(alike, row.bans[i].until)
    for i in range(spec.meld_count):
        split_kinds(alike, spec.tables.melds[i][index].cards)
        split_kinds(alike, spec.tables.melds[i][index].without)
    for i in range(spec.tables.node_count):
        split_kinds(alike, spec.tables.nodes[i].cards[index])


cdef inline Bits distinct_cards(Solver* solver, const State* state, Bits cards) noexcept nogil:
    """Keeps the highest of each run of like cards, between which lie only cards that have been taken."""
    cdef const RuleSpec* spec = solver.spec
    cdef const Ranking* ranking = ranking_of(spec, state)
    if uses(spec, HELD_CARDS) and (spec.draw_count or may_end_early(spec, state)):
        return cards  # which trumps a seat comes to play may matter
    if solver.row_of_alike != state.contract.play:
        find_alike(spec, state.contract.play, solver.alike)
        solver.row_of_alike = state.contract.play
    cdef Bits live = minus(spec.deck, all_piles(spec, state))
    cdef Bits left = cards
    cdef Bits kept = cards
    cdef Bits twins, between
    cdef int card, twin
    while not is_empty(left):
        card = pop_first(&left)
        twins = both(both(cards, solver.alike[card]), ranking.above[card])
        while not is_empty(twins):
            twin = pop_first(&twins)
            between = minus(minus(ranking.above[card], ranking.above[twin]), only(twin))
            if not overlap(between, live):
                remove(&kept, card)
    return kept


cdef inline Moves distinct_moves(Solver* solver, const State* state, bint needs_melds) noexcept nogil:
    """A meld changes no later move and no points, unless it can end the deal."""
    cdef const RuleSpec* spec = solver.spec
    cdef Moves legal = legal_moves(spec, state)
    if not needs_melds and not may_end_early(spec, state):
        legal.calls = both(legal.calls, legal_swaps(spec, state))
    if state.phase == PLAYING and count(legal.cards) > 1:
        legal.cards = distinct_cards(solver, state, legal.cards)
    return legal


cdef inline int promise_of(
    const RuleSpec* spec, const State* state, bint wants_points, int card
) noexcept nogil:
    """By who takes the trick, if each later seat takes it from the other side when it can."""
    cdef const Play* row = play_of(spec, state)
    cdef Trick trick = state.trick
    cdef int seat = state.turn
    cdef int points = row.points[card] + row.points_per_trick
    cdef int i, reply
    cdef Bits able
    for i in range(trick.size):
        points += row.points[table_of(state)[i]]
    lay(&row.ranking, &trick, card)
    cdef bint is_ours = trick.best == card or allied(state, seat, seat_winning(spec, state))
    for _ in range(trick.size, trick_size(spec, state) if trick.power else 0):
        seat = first_in_play(spec, state, seat_after(spec, seat, 1))
        able = row.ranking.above[trick.best]
        if row.ranking.group[trick.best] != TRUMP_GROUP:
            able = either(able, row.ranking.members[TRUMP_GROUP])
        able = both(able, playable(row, &trick, state.hands[seat]))
        if allied(state, seat, state.turn) != is_ours and not is_empty(able):
            reply, is_ours = first(able), not is_ours
            lay(&row.ranking, &trick, reply)
    cdef int stake = 4 * points + 2 if wants_points else -4 * points - 30
    cdef int cost = row.ranking.power[card] + (row.ranking.group[card] == TRUMP_GROUP) * row.points[card]
    return (stake if is_ours else -stake) * 2 + (-cost if wants_points else cost)


cdef inline int rank_moves(
    const RuleSpec* spec, const State* state, Moves moves, int favourite, bint wants_points, int* ranked
) noexcept nogil:
    """Writes each in the low byte of a number that is higher for a likelier one, and returns how many. The
    favourite comes first, and a word before a card, but for a closing."""
    cdef int size = 0
    cdef int move, promise
    while has_moves(moves):
        move = pop_move(&moves)
        promise = -INFINITE if move == spec.close_move else INFINITE
        if move < FIRST_CALL and state.phase == PLAYING:
            promise = promise_of(spec, state, wants_points, move)
        ranked[size] = (2 * INFINITE if move == favourite else promise) * 256 + move
        size += 1
    return size


cdef inline int pop_likeliest(int* ranked, int size) noexcept nogil:
    return pop_highest(ranked, size) & 255


cdef inline bint is_between_tricks(const RuleSpec* spec, const State* state) noexcept nogil:
    """And the leader has said nothing yet."""
    return state.phase == PLAYING and not state.trick.size and not has_just_spoken(spec, state)
