# A critic is wrong where it has seen little, and more trials do not mend that. So its word is checked against
# a round of playouts. They judge far less finely, and only what hardly depends on skill is held against it.
# The model is then set aside for this move.

from libc.stdlib cimport free, malloc

from trickcore._engine.base.bits cimport UNKNOWN
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.players.search.paired_estimates cimport (
    PairedEstimates, Trials, best_candidate, expected_verdict, variance_of
)
from trickcore._engine.players.search.rollouts cimport (
    AT_RANDOM, BY_QUICK_ALONE, WITH_HEURISTIC, Brief, compare_by_rollouts, glance_at_moves
)
from trickcore._engine.players.search.verdict cimport BY_HEURISTIC, BY_QUICK, Judge


cdef inline bint has_clear_winner(const PairedEstimates* glance, Judge judge) noexcept nogil:
    """Whether some move beats the favourite on most deals: its mean gain is not far short of that gain's
    deviation. A bid that is made every other time, beside one that never is, has a ratio of 1."""
    cdef const Trials* trials
    cdef double mean
    cdef int i
    for i in range(1, glance.size):
        trials = &glance.candidates[i].by_judge[<int>judge]
        mean = 0 if glance.candidates[i].misleads else trials.gain / trials.weight
        if mean > 1e-3 and mean * mean > 0.6 * variance_of(trials, trials.gain, trials.squared_gain):
            return True
    return False


cdef inline bint always_wins(const PairedEstimates* glance, int move) noexcept nogil:
    cdef int i
    for i in range(glance.size):
        if glance.candidates[i].move == move:
            return glance.candidates[i].bounds.least.chance == 1
    return False


cdef inline int doubted_win(const PairedEstimates* estimates, const PairedEstimates* glance) noexcept nogil:
    """A move that won every playout, though the critic doubts that it will; or UNKNOWN."""
    cdef int best = best_candidate(estimates, -1)
    cdef int i
    for i in range(estimates.size):
        if expected_verdict(estimates, i).outcome.chance < (0.98 if i == best else 0.9):
            if always_wins(glance, estimates.candidates[i].move):
                return estimates.candidates[i].move
    return UNKNOWN


cdef inline int is_critic_refuted(
    const Brief* unaided, const PairedEstimates* estimates, PairedEstimates* glance, Watch* watch
) except -1 nogil:
    """By a better move, if both plain players see one; or by a win that it doubts, and that not even random
    play throws away."""
    cdef int favourite = estimates.candidates[best_candidate(estimates, -1)].move
    if not glance_at_moves(unaided, favourite, BY_QUICK_ALONE, glance, watch):
        return False
    if has_clear_winner(glance, BY_QUICK) and glance_at_moves(
        unaided, favourite, WITH_HEURISTIC, glance, watch
    ):
        if has_clear_winner(glance, BY_HEURISTIC):
            return True
    cdef int move = doubted_win(estimates, glance)
    if move == UNKNOWN or not glance_at_moves(unaided, favourite, AT_RANDOM, glance, watch):
        return False
    return always_wins(glance, move)


cdef inline bint estimate_moves(const Brief* brief, PairedEstimates* estimates, Watch* watch) except -1 nogil:
    """Returns False if memory runs out."""
    if not compare_by_rollouts(brief, estimates, watch):
        return False
    if not estimates.has_critic:
        return True
    cdef PairedEstimates* glance = <PairedEstimates*>malloc(sizeof(PairedEstimates))
    cdef Brief unaided = brief[0]
    unaided.model = NULL
    try:
        if glance != NULL and is_critic_refuted(&unaided, estimates, glance, watch):
            return compare_by_rollouts(&unaided, estimates, watch)
        return glance != NULL
    finally:
        free(glance)
