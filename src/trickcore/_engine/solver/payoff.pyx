"""The search for a seat's payoff. It plays through the engine only until the side's total settles the
matter."""

from libc.stdint cimport INT32_MAX, uint64_t

from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.moves cimport NO_SUCH_CALL
from trickcore._engine.rules.outcome cimport payoff_from
from trickcore._engine.rules.score cimport total_of_side
from trickcore._engine.rules.spec cimport FORMULA, MAX_CHOICES, MAX_SCORE, OVER, PLAYING, RuleSpec, uses
from trickcore._engine.rules.state cimport State, allied, side_of
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.solver.engine_moves cimport (
    distinct_moves, is_between_tricks, pop_likeliest, rank_moves
)
from trickcore._engine.solver.position cimport Solver, must_stop
from trickcore._engine.solver.prospects cimport Prospects, payoff_at, survey_position, whole_payoff
from trickcore._engine.solver.search cimport bound_total
from trickcore._engine.solver.transpositions cimport (
    Transposition, key_of_play, note_bound, recall, with_terms
)


cdef enum:
    WIDEST_SPAN = 1024  # of the totals that are worth trying one by one
    UNSETTLED = -2147483647


cdef int bound_side(
    Solver* solver, const Prospects* prospects, const State* state, int sign, int target
) noexcept nogil:
    """As bound_total(), for the total of the prospects' side times the sign, which that side plays to
    raise."""
    cdef int whole = sign * prospects.stake
    solver.sign = sign
    if side_of(state, prospects.seat) == 0:
        return bound_total(solver, state, target)
    return whole - bound_total(solver, state, whole - target + 1)


cdef int settle_by_total(
    Solver* solver, Prospects* prospects, const State* state, int sign, int target
) noexcept nogil:
    """Returns a bound on the payoff, or UNSETTLED. Here totals are times the sign.

    If every total from `enough` up reaches the target, the side need only make sure of that many points. If
    no total below `needed` can, the other side need only hold it under that."""
    cdef int least = min(sign * prospects.fewest, sign * prospects.most)
    cdef int most = max(sign * prospects.fewest, sign * prospects.most)
    cdef int enough = most + 1
    cdef int needed = least
    cdef int reached = most
    cdef int total, bound
    while enough > least and payoff_at(prospects, state, sign * (enough - 1)).low >= target:
        enough -= 1
    while needed < enough and payoff_at(prospects, state, sign * needed).high < target:
        needed += 1
    if enough <= most:
        reached = least if enough == least else bound_side(solver, prospects, state, sign, enough)
        if reached >= enough:
            bound = INT32_MAX
            for total in range(min(reached, most), most + 1):
                bound = min(bound, payoff_at(prospects, state, sign * total).low)
            return bound
    if least < needed <= reached:
        reached = bound_side(solver, prospects, state, sign, needed)
    if needed == least or reached >= needed:
        return UNSETTLED
    bound = -INT32_MAX
    for total in range(least, max(reached, least) + 1):
        bound = max(bound, payoff_at(prospects, state, sign * total).high)
    return bound


cdef int settle(Solver* solver, Prospects* prospects, const State* state, int target) noexcept nogil:
    if state.phase != PLAYING or may_end_early(solver.spec, state):
        return UNSETTLED
    survey_position(prospects, state)
    if prospects.most - prospects.fewest > WIDEST_SPAN:
        return UNSETTLED
    cdef int found = settle_by_total(solver, prospects, state, 1, target)
    return settle_by_total(solver, prospects, state, -1, target) if found == UNSETTLED else found


cdef int try_moves(
    Solver* solver, Prospects* prospects, const State* state, int target, int* move
) noexcept nogil:
    """It tries that move first if it is legal, and leaves the last one that it tried in its place."""
    cdef const RuleSpec* spec = solver.spec
    cdef bint maximises = allied(state, state.turn, prospects.seat)
    cdef bint wants_points = not spec.tables.aims.avoids_tricks[state.contract.play]
    cdef int best = -INT32_MAX if maximises else INT32_MAX
    cdef int ranked[MAX_CHOICES]
    cdef int size = rank_moves(
        spec, state, distinct_moves(solver, state, True), move[0], wants_points, ranked
    )
    cdef State after
    cdef int value
    solver.nodes += 1
    while size and (best >= target) != maximises and not must_stop(solver):
        move[0], size = pop_likeliest(ranked, size), size - 1
        after = state[0]
        play(spec, &after, move[0])
        value = search_payoff(solver, prospects, &after, target, False)
        best = max(best, value) if maximises else min(best, value)
    return best


cdef int search_payoff(
    Solver* solver, Prospects* prospects, const State* state, int target, bint is_root
) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    cdef int move = NO_SUCH_CALL
    cdef Tally tally
    cdef int found
    if state.phase == OVER:
        tally_deal(spec, state, &tally)
        return whole_payoff(spec, &tally, prospects.seat)
    if not is_between_tricks(spec, state):
        found = settle(solver, prospects, state, target) if is_root else <int>UNSETTLED
        return try_moves(solver, prospects, state, target, &move) if found == UNSETTLED else found

    cdef uint64_t key = with_terms(spec, state, 0, key_of_play(spec, state, 0))
    if not uses(spec, FORMULA):
        key = scramble(key + total_of_side(spec, state, 0)) + total_of_side(spec, state, 1)
    cdef Transposition known = recall(&solver.transpositions, scramble(key))
    if not known.lower < target <= known.upper:
        return known.lower if known.lower >= target else known.upper
    move, found = known.key & 255, settle(solver, prospects, state, target)
    if found == UNSETTLED:
        found = try_moves(solver, prospects, state, target, &move)
    if not solver.stopped:
        note_bound(
            &solver.transpositions, known, found, found >= target, move, spec.trick_count - state.tricks_done
        )
    return found


cdef int bound_payoff(Solver* solver, Prospects* prospects, const State* state, int target) noexcept nogil:
    return search_payoff(solver, prospects, state, target, True)


cdef int exact_payoff(Solver* solver, Prospects* prospects, const State* state, int guess) noexcept nogil:
    """Payoffs may be few and far apart, so it strides out from the guess, and then halves the gap."""
    cdef int lower = -INT32_MAX
    cdef int upper = INT32_MAX
    cdef int target = guess
    cdef int stride = 1
    while lower < upper and not solver.stopped:
        guess = bound_payoff(solver, prospects, state, target)
        if guess >= target:
            lower, solver.likely_move = guess, solver.deal.card_id[solver.last_cutoff]
        else:
            upper = guess
        target = lower + stride if upper == INT32_MAX else upper + 1 - stride
        if lower > -INT32_MAX and upper < INT32_MAX:
            target = lower + (upper - lower + 1) // 2
        stride = min(4 * stride, <int>MAX_SCORE)
    return lower


cdef double payoff_of_answer(const RuleSpec* spec, const State* state, int seat, int answer) noexcept nogil:
    if uses(spec, FORMULA):
        return <double>answer / spec.players
    return payoff_from(spec, state, seat, answer > 0) if answer else 0.0
