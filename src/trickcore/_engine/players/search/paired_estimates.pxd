# Candidate moves tried on the same sampled deals. Each is measured by its difference from the first, which
# is the favourite of a cheaper judge and is never dropped; luck that the moves share then cancels.

from libc.math cimport sqrt
from libc.string cimport memset

from trickcore._engine.players.search.outcome_bounds cimport Prospects, no_prospects
from trickcore._engine.rules.moves cimport MAX_CHOICES
from trickcore._engine.rules.outcome cimport Outcome, accumulate


cdef struct Candidate:
    int move
    bint is_dropped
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
    Prospects prospects


cdef struct Trials:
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


cdef inline void open_trials(Trials* trials, double prior_spread, double tie_break) noexcept nogil:
    memset(trials, 0, sizeof(Trials))
    trials.prior_spread = prior_spread
    trials.tie_break = tie_break


cdef inline void add_candidate(Trials* trials, int move, double prior) noexcept nogil:
    trials.candidates[trials.size].move = move
    trials.candidates[trials.size].prior = prior
    trials.candidates[trials.size].prospects = no_prospects()
    trials.size += 1
    trials.undropped += 1


cdef inline void record_trial(Trials* trials, const Outcome* outcomes, double weight) noexcept nogil:
    """Takes an outcome for each candidate that has not been dropped."""
    cdef Candidate* candidate
    cdef Outcome lead
    cdef double gain
    cdef int i
    accumulate(&trials.favourite, outcomes[0], weight)
    for i in range(trials.size):
        candidate = &trials.candidates[i]
        if not candidate.is_dropped:
            lead = outcomes[i]
            accumulate(&lead, outcomes[0], -1)
            if trials.stake:
                gain = lead.payoff / trials.stake
            else:
                gain = lead.chance + trials.tie_break * lead.points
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


cdef inline double noise(const Trials* trials, int index) noexcept nogil:
    """The variance of the candidate's mean gain."""
    cdef const Candidate* candidate = &trials.candidates[index]
    cdef double variance = variance_of(candidate, candidate.gain, candidate.squared_gain)
    cdef double share = share_of_a_trial(candidate)
    if index and not trials.is_open:
        # A few trials may agree by luck. Payoffs are not blurred, so among many moves some will.
        variance += share * (max(0.25, trials.size / 48.0) if trials.stake else 0.02)
    return variance * share


cdef inline double trust_in(const Trials* trials, int index) noexcept nogil:
    """How much of the gap between the mean gain and the prior to believe. Most moves are close but some are
    blunders, so a gap that noise cannot explain widens the prior."""
    cdef const Candidate* candidate = &trials.candidates[index]
    cdef double gap = candidate.gain / candidate.weight - candidate.prior
    cdef double unexplained = max(gap * gap - 4 * noise(trials, index), 0.0)
    cdef double variance = trials.prior_spread * trials.prior_spread + unexplained
    return variance / (variance + noise(trials, index))


cdef inline double estimate(const Trials* trials, int index) noexcept nogil:
    """The mean gain, drawn towards the prior as far as it is noisy."""
    cdef const Candidate* candidate = &trials.candidates[index]
    return candidate.prior + (candidate.gain / candidate.weight - candidate.prior) * trust_in(trials, index)


cdef inline int best_candidate(const Trials* trials) noexcept nogil:
    cdef int best = 0
    cdef int i
    for i in range(1, trials.size):
        if estimate(trials, i) > estimate(trials, best):
            best = i
    return best


cdef inline void drop_clear_losers(Trials* trials, double spent) noexcept nogil:
    """Drops the candidates that are clearly behind. As the share of the budget spent grows, less is clear."""
    cdef int best = best_candidate(trials)
    cdef double gap
    cdef int i
    for i in range(1, trials.size):
        gap = (3 - 2.5 * sqrt(spent)) * sqrt(noise(trials, i) + noise(trials, best))
        if not trials.candidates[i].is_dropped and estimate(trials, i) + gap < estimate(trials, best):
            trials.candidates[i].is_dropped = True
            trials.undropped -= 1


cdef inline void drop_long_shots(Trials* trials, double least) noexcept nogil:
    """Drops the candidates whose prior and whose estimate are both below that."""
    cdef Candidate* candidate
    cdef int i
    for i in range(1, trials.size):
        candidate = &trials.candidates[i]
        if not candidate.is_dropped and candidate.prior < least and estimate(trials, i) < least:
            candidate.is_dropped = True
            trials.undropped -= 1


cdef inline Outcome expected_outcome(const Trials* trials, int index) noexcept nogil:
    cdef const Candidate* candidate = &trials.candidates[index]
    cdef Outcome expected = Outcome(0, 0, 0)
    accumulate(&expected, trials.favourite, 1 / trials.candidates[0].weight)
    cdef Outcome favourite = expected
    accumulate(&expected, candidate.lead, 1 / candidate.weight)
    if trials.stake:
        expected.payoff = favourite.payoff + trials.stake * estimate(trials, index)
        expected.chance = favourite.chance + (expected.chance - favourite.chance) * trust_in(trials, index)
    else:
        expected.chance = favourite.chance + estimate(trials, index)
    return expected


cdef inline double size_of_a_win(const Trials* trials) noexcept nogil:
    """In payoff, beside a loss."""
    return trials.stake if trials.stake else 2


cdef inline double with_doubt(
    const Trials* trials, const Candidate* candidate, double variance
) noexcept nogil:
    """A few trials may all end alike by luck, so one more is taken to have missed by half a win."""
    cdef double miss = 0 if trials.is_open else size_of_a_win(trials) / 2
    return variance + miss * miss * share_of_a_trial(candidate)


cdef inline double error_of_lead(const Trials* trials, int index) noexcept nogil:
    """The standard error of the candidate's lead in payoff over the favourite."""
    cdef const Candidate* candidate = &trials.candidates[index]
    cdef double variance = variance_of(candidate, candidate.lead.payoff, candidate.squared_lead)
    return sqrt(with_doubt(trials, candidate, variance) * share_of_a_trial(candidate))


cdef inline double error_of_payoff(const Trials* trials, int index) noexcept nogil:
    """A payoff is the favourite's, from every trial, plus a lead from the trials until the move was
    dropped."""
    cdef const Candidate* candidate = &trials.candidates[index]
    cdef const Candidate* favourite = &trials.candidates[0]
    cdef double missed = max(share_of_a_trial(candidate) - share_of_a_trial(favourite), 0.0)
    cdef double own = variance_of(candidate, candidate.payoff, candidate.squared_payoff)
    if candidate.is_dropped:
        # Its few trials may all have ended alike by luck.
        own = max(own, variance_of(favourite, favourite.payoff, favourite.squared_payoff))
    cdef double lead = variance_of(candidate, candidate.lead.payoff, candidate.squared_lead)
    return sqrt(with_doubt(trials, favourite, own) * share_of_a_trial(favourite) + lead * missed)
