"""The search for a side's total. It plays through the engine until the position fits an OpenDeal."""

from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from trickcore._engine.base.bits cimport is_empty
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.moves cimport NO_SUCH_CALL
from trickcore._engine.rules.score cimport total_at_stake, total_of_side
from trickcore._engine.rules.spec cimport (
    COUNTED_STOCK, EXCHANGE, MAX_CHOICES, MAX_PLAYERS, OVER, PLAYING, RETURNED_FOOL, THREES, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, draws_left, play_of, side_of
from trickcore._engine.rules.trick cimport Play
from trickcore._engine.solver.engine_moves cimport (
    distinct_moves, is_between_tricks, pop_likeliest, rank_moves
)
from trickcore._engine.solver.open_search cimport estimate_open_deal, search_open_deal
from trickcore._engine.solver.ordering cimport choose_weights
from trickcore._engine.solver.patterns cimport (
    FEWER_PATTERNS, MOST_PATTERNS, Patterns, clear_patterns, close_patterns
)
from trickcore._engine.solver.position cimport INFINITE, Entry, Solver, must_stop
from trickcore._engine.solver.renumbering cimport fits_open_deal
from trickcore._engine.solver.three_cards cimport has_small_hands
from trickcore._engine.solver.transpositions cimport (
    Transposition, first_node_of_conditions, forget_transpositions, key_of_play, note_bound, recall,
    with_terms
)


cdef inline bint totals_only_grow(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    if uses(spec, RETURNED_FOOL | THREES | EXCHANGE | COUNTED_STOCK):
        return False
    return is_empty(row.penalties) and row.points_per_trick >= 0 and row.last_trick >= 0


cdef int search_by_engine(Solver* solver, const State* state, int target, int* move) noexcept nogil:
    """For discards, other mechanisms, and tricks with too many cards in play for one word. It tries that move
    first if it is legal, and leaves the last one that it tried in its place."""
    cdef const RuleSpec* spec = solver.spec
    cdef bint maximises = side_of(state, state.turn) == 0
    cdef int best = -INFINITE if maximises else INFINITE
    cdef int ranked[MAX_CHOICES]
    cdef int size = rank_moves(
        spec, state, distinct_moves(solver, state, False), move[0], solver.sign > 0, ranked
    )
    cdef State after
    cdef int value
    solver.nodes += 1
    while size and (best >= target) != maximises and not must_stop(solver):
        move[0], size = pop_likeliest(ranked, size), size - 1
        after = state[0]
        play(spec, &after, move[0])
        value = bound_total(solver, &after, target)
        best = max(best, value) if maximises else min(best, value)
    return best


cdef int search_with_memory(Solver* solver, const State* state, int so_far, int target) noexcept nogil:
    """Between tricks. It remembers what is still to be gained, whatever the points so far, unless they may
    end the deal."""
    cdef const RuleSpec* spec = solver.spec
    cdef uint64_t key = key_of_play(spec, state, scramble(solver.sign))
    if may_end_early(spec, state):
        key = with_terms(spec, state, solver.first_condition, key + total_of_side(spec, state, 1))
        key = scramble(key) + so_far
    cdef Transposition known = recall(&solver.transpositions, scramble(key))
    if not known.lower < target - so_far <= known.upper:
        return so_far + (known.lower if known.lower >= target - so_far else known.upper)
    cdef int move = known.key & 255
    cdef int found = search_by_engine(solver, state, target, &move)
    if not solver.stopped:
        note_bound(
            &solver.transpositions, known, found - so_far, found >= target, move,
            spec.trick_count - state.tricks_done,
        )
    return found


cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    if state.phase == PLAYING and fits_open_deal(spec, state):
        return search_open_deal(solver, state, target)
    cdef int so_far = solver.sign * total_of_side(spec, state, 0)
    cdef int at_best = solver.sign * (solver.whole - total_of_side(spec, state, 1))
    cdef int move = NO_SUCH_CALL
    if state.phase == OVER:
        return at_best if solver.counts_side_1 else so_far
    if solver.has_transpositions and totals_only_grow(spec, state):
        if not min(so_far, at_best) < target <= max(so_far, at_best):
            return min(so_far, at_best) if min(so_far, at_best) >= target else max(so_far, at_best)
    if solver.has_transpositions and is_between_tricks(spec, state):
        return search_with_memory(solver, state, so_far, target)
    return search_by_engine(solver, state, target, &move)


cdef int likely_total(Solver* solver, const State* state) noexcept nogil:
    if state.phase == PLAYING and not draws_left(solver.spec, state) and fits_open_deal(solver.spec, state):
        return estimate_open_deal(solver, state)
    return total_at_stake(solver.spec, state) // 2


cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil:
    """It strides out from the guess, the faster the more points there are, and then halves the gap."""
    cdef bint maximises = state.phase != OVER and side_of(state, state.turn) == 0
    cdef int lower = -INFINITE
    cdef int upper = INFINITE
    cdef int target = guess
    cdef int at_stake = abs(total_at_stake(solver.spec, state))
    cdef int passes = 0
    cdef int stride
    while lower < upper and not solver.stopped:
        guess = bound_total(solver, state, target)
        stride = 1 + passes * at_stake // 80 + passes // 4
        passes += 1
        if (guess >= target) == maximises:
            solver.likely_move = solver.deal.card_id[solver.last_cutoff]
        if guess >= target:
            lower = guess
            target = guess + stride
        else:
            upper = guess
            target = guess + 1 - stride
        if lower > -INFINITE and upper < INFINITE:
            target = lower + (upper - lower + 1) // 2
    return lower


cdef bint reset_solver(
    Solver* solver, const RuleSpec* spec, int size_bits, bint has_transpositions
) noexcept nogil:
    cdef Patterns patterns = solver.patterns
    cdef int seat
    free(solver.entries)
    forget_transpositions(&solver.transpositions)
    memset(solver, 0, sizeof(Solver))
    solver.spec, solver.patterns, solver.has_transpositions = spec, patterns, has_transpositions
    solver.next_check, solver.sign, solver.row_of_alike = INT64_MAX, 1, -1
    solver.first_condition = first_node_of_conditions(spec)
    choose_weights(spec.usual, solver.weights)
    for seat in range(MAX_PLAYERS):
        solver.deal.seat_factor[seat] = scramble(seat) | 1
    if not has_small_hands(spec):
        return clear_patterns(
            &solver.patterns, <int>FEWER_PATTERNS if has_transpositions else <int>MOST_PATTERNS
        )
    close_patterns(&solver.patterns)
    solver.entry_mask = (<uint64_t>1 << size_bits) - 2
    solver.entries = <Entry*>calloc(<size_t>1 << size_bits, sizeof(Entry))
    return solver.entries != NULL


cdef Solver* new_solver(const RuleSpec* spec, int size_bits) noexcept nogil:
    cdef Solver* solver = <Solver*>calloc(1, sizeof(Solver))
    if solver != NULL and not reset_solver(solver, spec, size_bits, False):
        free_solver(solver)
        return NULL
    return solver


cdef void free_solver(Solver* solver) noexcept nogil:
    if solver != NULL:
        free(solver.entries)
        forget_transpositions(&solver.transpositions)
        close_patterns(&solver.patterns)
        free(solver)
