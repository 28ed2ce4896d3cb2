# A critic is wrong where it has seen little, and more trials do not mend that. So its word is checked against
# a round of playouts. They judge far less finely, and only what hardly depends on skill is held against it.
# The model is then set aside for this move.

from libc.math cimport sqrt
from libc.stdlib cimport free, malloc

from trickcore._engine.base.bits cimport UNKNOWN
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.players.search.paired_estimates cimport (
    PairedEstimates, Trials, best_candidate, expected_verdict, flattered_gain, variance_of
)
from trickcore._engine.players.search.rollouts cimport (
    AT_RANDOM, BY_QUICK_ALONE, WITH_HEURISTIC, Brief, compare_by_rollouts, glance_at_moves
)
from trickcore._engine.players.search.verdict cimport BY_HEURISTIC, BY_QUICK, Judge


cdef inline double best_clarity(
    const PairedEstimates* estimates, const PairedEstimates* glance, Judge judge
) noexcept nogil:
    """A move's clarity is its mean gain over the favourite, in deviations of that gain. A bid that is made
    every other time, beside one that never is, has 1. A small gain is never clear, since it may come of the
    plain players' habits."""
    cdef double habit = 0.08 * estimates.payoff_stake / glance.payoff_stake
    cdef double best = 0
    cdef const Trials* trials
    cdef double mean, variance
    cdef int i
    for i in range(1, glance.size):
        if glance.candidates[i].misleads:
            continue
        trials = &glance.candidates[i].by_judge[<int>judge]
        mean = trials.gain / trials.weight - flattered_gain(glance, i)
        variance = variance_of(trials, trials.gain, trials.squared_gain) + habit * habit
        best = max(best, mean / sqrt(variance))
    return best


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
        if expected_verdict(estimates, i).outcome.chance < (0.99 if i == best else 0.9):
            if always_wins(glance, estimates.candidates[i].move):
                return estimates.candidates[i].move
    return UNKNOWN


cdef inline int is_critic_refuted(
    const Brief* unaided, const PairedEstimates* estimates, PairedEstimates* glance, Watch* watch
) except -1 nogil:
    """By a move that is clearly better for Quick, if Heuristic sees a gain too; or by a win that it doubts,
    and that not even random play throws away."""
    cdef int favourite = estimates.candidates[best_candidate(estimates, -1)].move
    if not glance_at_moves(unaided, favourite, BY_QUICK_ALONE, glance, watch):
        return False
    if best_clarity(estimates, glance, BY_QUICK) > 0.75:
        if not glance_at_moves(unaided, favourite, WITH_HEURISTIC, glance, watch):
            return False
        if best_clarity(estimates, glance, BY_HEURISTIC) > 0.15:
            return True
    cdef int move = doubted_win(estimates, glance)
    if move == UNKNOWN or not glance_at_moves(unaided, favourite, AT_RANDOM, glance, watch):
        return False
    return always_wins(glance, move)


cdef inline bint estimate_moves(const Brief* brief, PairedEstimates* estimates, Watch* watch) except -1 nogil:
    """Returns False if memory runs out."""
    if not compare_by_rollouts(brief, estimates, watch):
        return False
    if not estimates.has_critic or brief.model == NULL:  # a user's network is taken at its word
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
