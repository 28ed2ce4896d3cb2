"""The search for a side's total. It plays through the engine until the position fits an OpenDeal."""

from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free

from trickcore._engine.base.bits cimport both, is_empty
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.asides cimport plays_before_aside
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport (
    FIRST_CALL, NO_SUCH_CALL, Moves, has_move, has_moves, moves_of, pop_move, without_move
)
from trickcore._engine.rules.score cimport seats_on_side, total_of
from trickcore._engine.rules.spec cimport (
    COUNTED_STOCK, EXCHANGE, MAX_PLAYERS, OVER, PLAYING, RETURNED_FOOL, THREES, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, discards_of, play_count, play_of, side_of
from trickcore._engine.rules.swaps cimport legal_swaps
from trickcore._engine.rules.trick cimport Play, Trick, lay
from trickcore._engine.solver.open_search cimport search_open_deal
from trickcore._engine.solver.ordering cimport choose_weights
from trickcore._engine.solver.patterns cimport close_patterns, open_patterns
from trickcore._engine.solver.position cimport INFINITE, TRANSPOSITIONS, Entry, Solver, must_stop, remember
from trickcore._engine.solver.renumbering cimport fits_open_deal
from trickcore._engine.solver.three_cards cimport has_small_hands
from trickcore._engine.solver.transpositions cimport has_transpositions, transposition_key


cdef Moves moves_to_search(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Moves legal = legal_moves(spec, state)
    if may_end_early(spec, state):
        return legal
    return moves_of(legal.cards, both(legal.calls, legal_swaps(spec, state)))


cdef inline bint totals_only_grow(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    if uses(spec, RETURNED_FOOL | THREES | EXCHANGE | COUNTED_STOCK):
        return False
    return is_empty(row.penalties) and row.points_per_trick >= 0 and row.last_trick >= 0


cdef inline int total_of_side(const RuleSpec* spec, const State* state, int side) noexcept nogil:
    return total_of(spec, state, seats_on_side(spec, state.contract.sides, side), discards_of(spec, state))


cdef inline bint has_just_spoken(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.aside_count and plays_before_aside(state, state.aside_count - 1) == play_count(spec, state)


cdef inline int pop_likeliest(const RuleSpec* spec, const State* state, Moves* moves) noexcept nogil:
    """A word before a card. Then the cards that would win the trick so far, richest first, and the poorest of
    the others."""
    cdef const Play* row = play_of(spec, state)
    cdef Moves left = moves[0]
    cdef int most = -INFINITE
    cdef int best = NO_SUCH_CALL
    cdef Trick trick
    cdef int move, promise
    while has_moves(left):
        move, promise, trick = pop_move(&left), INFINITE, state.trick
        if move < FIRST_CALL:
            lay(&row.ranking, &trick, move)
            promise = row.points[move] + 1 if trick.best == move else -row.points[move]
        elif move == spec.close_move:
            promise = 1 - INFINITE
        if promise > most:
            most, best = promise, move
    moves[0] = without_move(moves[0], best)
    return best


cdef int search_by_engine(Solver* solver, const State* state, int target, int* move) noexcept nogil:
    """For discards, other mechanisms, and tricks with too many cards in play for one word. It tries that move
    first if it is legal, and leaves the last one that it tried in its place."""
    cdef const RuleSpec* spec = solver.spec
    cdef bint maximises = side_of(state, state.turn) == 0
    cdef int best = -INFINITE if maximises else INFINITE
    cdef Moves moves = moves_to_search(spec, state)
    cdef State after
    cdef int value
    solver.nodes += 1
    while has_moves(moves) and (best >= target) != maximises and not must_stop(solver):
        if has_move(moves, move[0]):
            moves = without_move(moves, move[0])
        else:
            move[0] = pop_likeliest(spec, state, &moves) if state.phase == PLAYING else pop_move(&moves)
        after = state[0]
        play(spec, &after, move[0])
        value = bound_total(solver, &after, target)
        best = max(best, value) if maximises else min(best, value)
    return best


cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    if state.phase == PLAYING and fits_open_deal(spec, state):
        return search_open_deal(solver, state, target)
    cdef int least = total_of_side(spec, state, 0)
    cdef int most = solver.whole - total_of_side(spec, state, 1)
    if state.phase == OVER:
        return most if solver.counts_side_1 else least
    cdef int move = NO_SUCH_CALL
    if not may_end_early(spec, state) or not totals_only_grow(spec, state):
        return search_by_engine(solver, state, target, &move)
    if not least < target <= most:
        return least if least >= target else most
    if solver.has_transpositions and solver.transpositions == NULL:
        solver.transpositions = <Entry*>calloc(TRANSPOSITIONS, sizeof(Entry))
        solver.has_transpositions = solver.transpositions != NULL  # without the memory it is only slower
    if not solver.has_transpositions or state.trick.size or has_just_spoken(spec, state):
        return search_by_engine(solver, state, target, &move)

    cdef uint64_t key = transposition_key(spec, state)
    cdef Entry* pair = &solver.transpositions[(key >> 20) & (TRANSPOSITIONS - 2)]
    cdef const Entry* known = &pair[pair[0].key != key]
    if known.key == key:
        least, most, move = known.lower, known.upper, known.lead
        if not least < target <= most:
            return least if least >= target else most
    cdef int found = search_by_engine(solver, state, target, &move)
    if not solver.stopped:
        least, most = (found, most) if found >= target else (least, found)
        remember(pair, key, least, most, move, spec.trick_count - state.tricks_done)
    return found


cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil:
    cdef bint maximises = state.phase != OVER and side_of(state, state.turn) == 0
    cdef int lower = -INFINITE
    cdef int upper = INFINITE
    cdef int target = guess
    cdef int passes = 0
    while lower < upper and not solver.stopped:
        guess = bound_total(solver, state, target)
        passes += 1
        if (guess >= target) == maximises:
            solver.likely_move = solver.deal.card_id[solver.last_cutoff]
        if guess >= target:
            lower = guess
            target = guess + passes
        else:
            upper = guess
            target = guess + 1 - passes
        if lower > -INFINITE and upper < INFINITE:
            target = lower + (upper - lower + 1) // 2
    return lower


cdef Solver* new_solver(const RuleSpec* spec, int size_bits) noexcept nogil:
    """A solver with no limit, or NULL if memory runs out. A table that cannot grow has 2**size_bits
    entries."""
    cdef Solver* solver = <Solver*>calloc(1, sizeof(Solver))
    cdef int seat
    if solver == NULL:
        return NULL
    solver.spec = spec
    solver.next_check = INT64_MAX
    choose_weights(spec.usual.follow, solver.weights)
    for seat in range(MAX_PLAYERS):
        solver.deal.seat_factor[seat] = scramble(seat) | 1
    if has_small_hands(spec):
        solver.entry_mask = (<uint64_t>1 << size_bits) - 2
        solver.entries = <Entry*>calloc(<size_t>1 << size_bits, sizeof(Entry))
    solver.has_transpositions = has_transpositions(spec)
    if solver.entries == NULL if has_small_hands(spec) else not open_patterns(&solver.patterns):
        free_solver(solver)
        return NULL
    return solver


cdef void free_solver(Solver* solver) noexcept nogil:
    if solver != NULL:
        free(solver.entries)
        free(solver.transpositions)
        close_patterns(&solver.patterns)
        free(solver)
