# Paired estimates of the candidate moves. A *trial* plays every candidate on the same sampled deal, and each
# is measured by its difference from the first, so the luck of that deal cancels. The first is the favourite
# of the heuristic or the model, and is never dropped.

from libc.math cimport sqrt
from libc.string cimport memset

from trickcore._engine.players.search.outcome_bounds cimport OutcomeBounds, no_bounds
from trickcore._engine.rules.outcome cimport Outcome, accumulate
from trickcore._engine.rules.spec cimport MAX_CHOICES


cdef struct Candidate:
    int move
    bint is_dropped
    bint misleads  # a partner, so no gain that the trials show for it is believed
    double prior  # the expected difference before any trial
    double weight
    double squared_weight
    double gain
    double squared_gain
    Outcome lead  # weighted sums of its differences from the favourite
    # Weighted sums of its own payoff, of that squared, and of the square of its lead in payoff.
    double payoff
    double squared_payoff
    double squared_lead
    OutcomeBounds bounds


cdef struct PairedEstimates:
    int size
    int undropped
    bint is_open  # nothing is hidden, so one trial tells all
    bint is_exact  # and each move was solved
    bint has_critic  # so the trials stopped short of real endings
    double prior_spread
    double tie_break  # what a point is worth beside a win
    double stake  # if above 0, a move is judged by its payoff, and this much counts as a win does
    const double* calibration  # a model's, or NULL
    Outcome favourite  # weighted sums
    Candidate candidates[MAX_CHOICES]


cdef inline void open_estimates(
    PairedEstimates* estimates, double prior_spread, double tie_break
) noexcept nogil:
    memset(estimates, 0, sizeof(PairedEstimates))
    estimates.prior_spread = prior_spread
    estimates.tie_break = tie_break


cdef inline void add_candidate(PairedEstimates* estimates, int move, double prior) noexcept nogil:
    estimates.candidates[estimates.size].move = move
    estimates.candidates[estimates.size].prior = prior
    estimates.candidates[estimates.size].bounds = no_bounds()
    estimates.size += 1
    estimates.undropped += 1


cdef inline void record_trial(
    PairedEstimates* estimates, const Outcome* outcomes, double weight
) noexcept nogil:
    """Takes an outcome for each candidate that has not been dropped."""
    cdef Candidate* candidate
    cdef Outcome lead
    cdef double gain
    cdef int i
    accumulate(&estimates.favourite, outcomes[0], weight)
    for i in range(estimates.size):
        candidate = &estimates.candidates[i]
        if not candidate.is_dropped:
            lead = outcomes[i]
            accumulate(&lead, outcomes[0], -1)
            if estimates.stake:
                gain = lead.payoff / estimates.stake
            else:
                gain = lead.chance + estimates.tie_break * lead.points
            candidate.weight += weight
            candidate.squared_weight += weight * weight
            candidate.gain += weight * gain
            candidate.squared_gain += weight * gain * gain
            accumulate(&candidate.lead, lead, weight)
            candidate.payoff += weight * outcomes[i].payoff
            candidate.squared_payoff += weight * outcomes[i].payoff * outcomes[i].payoff
            candidate.squared_lead += weight * lead.payoff * lead.payoff


cdef inline double variance_of(const Candidate* candidate, double total, double squares) noexcept nogil:
    """In one trial, from the candidate's weighted sums."""
    cdef double mean = total / candidate.weight
    return max(squares / candidate.weight - mean * mean, 0.0)


cdef inline double share_of_a_trial(const Candidate* candidate) noexcept nogil:
    """One over the number of equal trials that would tell as much."""
    return candidate.squared_weight / (candidate.weight * candidate.weight)


cdef inline double noise(const PairedEstimates* estimates, int index) noexcept nogil:
    """The variance of the candidate's mean gain."""
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef double variance = variance_of(candidate, candidate.gain, candidate.squared_gain)
    cdef double share = share_of_a_trial(candidate)
    if index and not estimates.is_open:
        # A few trials may agree by luck. Payoffs are not blurred, so among many moves some will.
        variance += share * (max(0.25, estimates.size / 48.0) if estimates.stake else 0.02)
    return variance * share


cdef inline double trust_in(const PairedEstimates* estimates, int index) noexcept nogil:
    """How much of the gap between the mean gain and the prior to believe. Most moves are close but some are
    blunders, so a gap that noise cannot explain widens the prior."""
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef double gap = candidate.gain / candidate.weight - candidate.prior
    cdef double unexplained = max(gap * gap - 4 * noise(estimates, index), 0.0)
    cdef double variance = estimates.prior_spread * estimates.prior_spread + unexplained
    return variance / (variance + noise(estimates, index))


cdef inline double estimate(const PairedEstimates* estimates, int index) noexcept nogil:
    """The mean gain, drawn towards the prior as far as it is noisy."""
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef double measured = candidate.gain / candidate.weight
    cdef double believed = candidate.prior + (measured - candidate.prior) * trust_in(estimates, index)
    return min(believed, candidate.prior) if candidate.misleads else believed


cdef inline int best_candidate(const PairedEstimates* estimates) noexcept nogil:
    cdef int best = 0
    cdef int i
    for i in range(1, estimates.size):
        if estimate(estimates, i) > estimate(estimates, best):
            best = i
    return best


cdef inline void drop_clear_losers(PairedEstimates* estimates, double spent) noexcept nogil:
    """Drops the candidates that are clearly behind. As the share of the budget spent grows, less is clear."""
    cdef int best = best_candidate(estimates)
    cdef double gap
    cdef int i
    for i in range(1, estimates.size):
        gap = (3 - 2.5 * sqrt(spent)) * sqrt(noise(estimates, i) + noise(estimates, best))
        if estimates.candidates[i].is_dropped:
            continue
        if estimate(estimates, i) + gap < estimate(estimates, best):
            estimates.candidates[i].is_dropped = True
            estimates.undropped -= 1


cdef inline void drop_long_shots(PairedEstimates* estimates, double least) noexcept nogil:
    """Drops the candidates whose prior and whose estimate are both below that."""
    cdef Candidate* candidate
    cdef int i
    for i in range(1, estimates.size):
        candidate = &estimates.candidates[i]
        if not candidate.is_dropped and candidate.prior < least and estimate(estimates, i) < least:
            candidate.is_dropped = True
            estimates.undropped -= 1


cdef inline Outcome expected_outcome(const PairedEstimates* estimates, int index) noexcept nogil:
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef Outcome expected = Outcome(0, 0, 0)
    accumulate(&expected, estimates.favourite, 1 / estimates.candidates[0].weight)
    cdef Outcome favourite = expected
    accumulate(&expected, candidate.lead, 1 / candidate.weight)
    if estimates.stake:
        expected.payoff = favourite.payoff + estimates.stake * estimate(estimates, index)
        expected.chance = favourite.chance + (expected.chance - favourite.chance) * trust_in(estimates, index)
    else:
        expected.chance = favourite.chance + estimate(estimates, index)
    return expected


cdef inline double size_of_a_win(const PairedEstimates* estimates) noexcept nogil:
    """In payoff, beside a loss."""
    return estimates.stake if estimates.stake else 2


cdef inline double with_doubt(
    const PairedEstimates* estimates, const Candidate* candidate, double variance
) noexcept nogil:
    """A few trials may all end alike by luck, so one more is taken to have missed by half a win."""
    cdef double miss = 0 if estimates.is_open else size_of_a_win(estimates) / 2
    return variance + miss * miss * share_of_a_trial(candidate)


cdef inline double error_of_lead(const PairedEstimates* estimates, int index) noexcept nogil:
    """The standard error of the candidate's lead in payoff over the favourite."""
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef double variance = variance_of(candidate, candidate.lead.payoff, candidate.squared_lead)
    return sqrt(with_doubt(estimates, candidate, variance) * share_of_a_trial(candidate))


cdef inline double error_of_payoff(const PairedEstimates* estimates, int index) noexcept nogil:
    """A payoff is the favourite's, from every trial, plus a lead from the trials until the move was
    dropped."""
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef const Candidate* favourite = &estimates.candidates[0]
    cdef double missed = max(share_of_a_trial(candidate) - share_of_a_trial(favourite), 0.0)
    cdef double own = variance_of(candidate, candidate.payoff, candidate.squared_payoff)
    if candidate.is_dropped:
        # Its few trials may all have ended alike by luck.
        own = max(own, variance_of(favourite, favourite.payoff, favourite.squared_payoff))
    cdef double lead = variance_of(candidate, candidate.lead.payoff, candidate.squared_lead)
    return sqrt(with_doubt(estimates, favourite, own) * share_of_a_trial(favourite) + lead * missed)
