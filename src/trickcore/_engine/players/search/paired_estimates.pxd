# Paired estimates of the candidate moves. In a *trial*, one judge plays every candidate on the same sampled
# deal. Each is measured by its difference from the first, so the luck of that deal cancels. The first is the
# favourite of the heuristic or the model, and is never dropped.
#
# More trials cure a judge's noise but not its bias. So a judge has a *credit*: the number of unbiased trials
# that its word is worth, however many it makes. With a credit of 100, 100 trials count as 50, and 900 as 90.

from libc.math cimport sqrt
from libc.stdint cimport uint16_t
from libc.string cimport memset

from trickcore._engine.players.search.outcome_bounds cimport OutcomeBounds, no_bounds
from trickcore._engine.players.search.verdict cimport (
    BY_SOLVER, JUDGES, Judge, Verdict, add_verdict, no_verdict
)
from trickcore._engine.rules.outcome cimport Outcome
from trickcore._engine.rules.spec cimport MAX_CHOICES


cdef enum:
    TELLING_DEFEATS = 5  # see follow_the_solver()


cdef enum Figure:
    # What the moves are ranked by.
    WIN_CHANCE
    PAYOFF
    MATCH_CHANCE


cdef struct Trials:
    # Of one candidate. All but the first two are weighted sums.
    double weight
    double squared_weight
    double gain  # over the favourite, with a win as 1
    double squared_gain
    Verdict own
    Verdict lead  # over the favourite
    double squared_payoff
    double squared_chance
    double payoff_by_chance
    double squared_lead  # in payoff


cdef struct Candidate:
    int move
    bint is_dropped
    bint misleads  # a partner or the playouts, so no gain that the trials show for it is believed
    int lower_bid  # if it is a jump that could wait, the index of the bid to make first; otherwise -1
    double prior  # the expected gain before any trial
    # By how much playouts are known to overrate it: in payoff, or in the log of its odds of winning.
    double excess_payoff
    double excess_log_odds
    Trials by_judge[<int>JUDGES]
    # These three follow from those, by pool_trials().
    Trials trials  # with weights that add up to the number that they count as
    double trust
    double estimate  # of its gain
    OutcomeBounds bounds
    uint16_t solved_wins[MAX_CHOICES]  # by other candidate, the solved deals in which this one did better


cdef struct PairedEstimates:
    int size
    int undropped
    bint is_open  # nothing is hidden, so one trial tells all
    bint is_exact  # and each move was solved
    bint has_model
    bint has_critic  # so the trials stopped short of real endings
    double credits[<int>JUDGES]
    double prior_spread
    Figure figure
    double stake  # how much of that figure counts as a win does
    double payoff_stake  # likewise, of the payoff
    double worth_of_a_point  # beside a win
    double worth_of_payoff  # likewise, in a match
    double match_by_chance, match_by_payoff  # see match_slopes.pxd
    const double* calibration  # or NULL
    Candidate candidates[MAX_CHOICES]


cdef inline void add_candidate(PairedEstimates* estimates, int move, double prior) noexcept nogil:
    cdef Candidate* candidate = &estimates.candidates[estimates.size]
    memset(candidate, 0, sizeof(Candidate))
    candidate.move, candidate.prior, candidate.bounds = move, prior, no_bounds()
    candidate.lower_bid = -1
    estimates.size += 1
    estimates.undropped += 1


cdef inline double gain_of(const PairedEstimates* estimates, const Verdict* lead) noexcept nogil:
    cdef double gain = estimates.worth_of_a_point * lead.outcome.points
    if estimates.figure == MATCH_CHANCE:
        return gain + lead.match / estimates.stake + estimates.worth_of_payoff * lead.outcome.payoff
    return (
        gain + (lead.outcome.payoff if estimates.figure == PAYOFF else lead.outcome.chance) / estimates.stake
    )


cdef inline void record_trial(
    PairedEstimates* estimates, Judge judge, const Verdict* verdicts, double weight
) noexcept nogil:
    """Takes a verdict for each candidate that has not been dropped."""
    cdef Trials* trials
    cdef Verdict lead
    cdef double gain
    cdef int i
    for i in range(estimates.size):
        if estimates.candidates[i].is_dropped:
            continue
        trials, lead = &estimates.candidates[i].by_judge[<int>judge], verdicts[i]
        add_verdict(&lead, &verdicts[0], -1)
        gain = gain_of(estimates, &lead)
        trials.weight += weight
        trials.squared_weight += weight * weight
        trials.gain += weight * gain
        trials.squared_gain += weight * gain * gain
        add_verdict(&trials.own, &verdicts[i], weight)
        add_verdict(&trials.lead, &lead, weight)
        trials.squared_payoff += weight * verdicts[i].outcome.payoff * verdicts[i].outcome.payoff
        trials.squared_chance += weight * verdicts[i].outcome.chance * verdicts[i].outcome.chance
        trials.payoff_by_chance += weight * verdicts[i].outcome.payoff * verdicts[i].outcome.chance
        trials.squared_lead += weight * lead.outcome.payoff * lead.outcome.payoff


cdef inline void count_solved_wins(
    PairedEstimates* estimates, const Verdict* verdicts, bint by_points
) noexcept nogil:
    cdef const Outcome* one
    cdef const Outcome* other
    cdef uint16_t* wins
    cdef int i, j
    for i in range(estimates.size):
        for j in range(0 if estimates.candidates[i].is_dropped else estimates.size):
            wins = &estimates.candidates[i].solved_wins[j]
            if not estimates.candidates[j].is_dropped and wins[0] < TELLING_DEFEATS:
                one, other = &verdicts[i].outcome, &verdicts[j].outcome
                wins[0] += one.points > other.points if by_points else one.payoff > other.payoff


cdef inline void add_trials(Trials* sums, const Trials* trials, double scale) noexcept nogil:
    sums.weight += scale * trials.weight
    sums.squared_weight += scale * scale * trials.squared_weight
    sums.gain += scale * trials.gain
    sums.squared_gain += scale * trials.squared_gain
    add_verdict(&sums.own, &trials.own, scale)
    add_verdict(&sums.lead, &trials.lead, scale)
    sums.squared_payoff += scale * trials.squared_payoff
    sums.squared_chance += scale * trials.squared_chance
    sums.payoff_by_chance += scale * trials.payoff_by_chance
    sums.squared_lead += scale * trials.squared_lead


cdef inline double variance_of(const Trials* trials, double total, double squares) noexcept nogil:
    """In one trial, from those weighted sums."""
    cdef double mean = total / trials.weight
    return max(squares / trials.weight - mean * mean, 0.0)


cdef inline double share_of_a_trial(const Trials* trials) noexcept nogil:
    """One over the number of equal trials that would tell as much."""
    return trials.squared_weight / (trials.weight * trials.weight)


cdef inline double gap_to_a_win(const Trials* trials) noexcept nogil:
    """How much more a win pays than a loss, by least squares; drawn towards 0 where nearly all end alike."""
    cdef const Outcome* sums = &trials.own.outcome
    cdef double covariance = (
        (trials.payoff_by_chance - sums.payoff * sums.chance / trials.weight) / trials.weight
    )
    return covariance / (variance_of(trials, sums.chance, trials.squared_chance) + 1e-3)


cdef inline double noise(const PairedEstimates* estimates, int index) noexcept nogil:
    """The variance of the candidate's mean gain."""
    cdef const Trials* trials = &estimates.candidates[index].trials
    cdef double variance = variance_of(trials, trials.gain, trials.squared_gain)
    cdef double share = share_of_a_trial(trials)
    if index and not estimates.is_open:
        # A few trials may agree by luck, and among many moves some will.
        variance += share * (0.02 if estimates.figure == WIN_CHANCE else max(0.25, estimates.size / 48.0))
    return variance * share


cdef inline double flattery_of(const Candidate* candidate) noexcept nogil:
    cdef double chance = candidate.trials.own.outcome.chance / candidate.trials.weight
    cdef double excess_chance = candidate.excess_log_odds * chance * (1 - chance)
    return candidate.excess_payoff + excess_chance * gap_to_a_win(&candidate.trials)


cdef inline double flattered_gain(const PairedEstimates* estimates, int index) noexcept nogil:
    cdef double payoff = flattery_of(&estimates.candidates[index]) - flattery_of(&estimates.candidates[0])
    return payoff / estimates.payoff_stake


cdef inline void weigh_against_prior(PairedEstimates* estimates, int index) noexcept nogil:
    """The mean gain is drawn towards the prior as far as it is noisy. Most moves are close but some are
    blunders, so a gap that noise cannot explain widens the prior."""
    cdef Candidate* candidate = &estimates.candidates[index]
    cdef double gap = candidate.trials.gain / candidate.trials.weight - candidate.prior
    gap -= flattered_gain(estimates, index)
    cdef double unexplained = max(gap * gap - 4 * noise(estimates, index), 0.0)
    cdef double variance = estimates.prior_spread * estimates.prior_spread + unexplained
    candidate.trust = variance / (variance + noise(estimates, index))
    candidate.estimate = candidate.prior + candidate.trust * gap


cdef inline void discount_misleading_moves(PairedEstimates* estimates) noexcept nogil:
    """A jump may also gain because the playouts would give up the bidding too soon for the seat. So what it
    gains beyond a bluff goes to the lower bid, after which the seat can bid on."""
    cdef Candidate* candidate
    cdef Candidate* lower
    cdef int i
    for i in range(estimates.size):
        candidate = &estimates.candidates[i]
        if candidate.lower_bid >= 0:
            lower = &estimates.candidates[candidate.lower_bid]
            lower.estimate = max(lower.estimate, candidate.estimate - 0.1)
        if candidate.misleads:
            candidate.estimate = min(candidate.estimate, candidate.prior)


cdef inline void follow_the_solver(PairedEstimates* estimates) noexcept nogil:
    """A move that did better than another in several solved deals, and worse in none, is the better one,
    whatever the other judges say. Chains of such moves are short, so two sweeps put them in order."""
    cdef Candidate* better
    cdef const Candidate* worse
    cdef int i, j
    for _ in range(2):
        for i in range(estimates.size):
            for j in range(estimates.size):
                better, worse = &estimates.candidates[i], &estimates.candidates[j]
                if better.solved_wins[j] == TELLING_DEFEATS and not worse.solved_wins[i]:
                    better.estimate = max(better.estimate, worse.estimate + 0.002)


cdef inline void pool_trials(PairedEstimates* estimates) noexcept nogil:
    cdef Candidate* candidate
    cdef const Trials* trials
    cdef double counts_as
    cdef int i, judge
    for i in range(estimates.size):
        candidate = &estimates.candidates[i]
        memset(&candidate.trials, 0, sizeof(Trials))
        for judge in range(JUDGES):
            trials = &candidate.by_judge[judge]
            if trials.weight and estimates.credits[judge]:
                counts_as = 1 / (share_of_a_trial(trials) + 1 / estimates.credits[judge])
                add_trials(&candidate.trials, trials, counts_as / trials.weight)
        weigh_against_prior(estimates, i)
    discount_misleading_moves(estimates)
    if estimates.candidates[0].by_judge[<int>BY_SOLVER].weight:
        follow_the_solver(estimates)


cdef inline int best_candidate(const PairedEstimates* estimates, int other_than) noexcept nogil:
    """With -1, of them all."""
    cdef int best = other_than == 0 and estimates.size > 1
    cdef int i
    for i in range(estimates.size):
        if i != other_than and estimates.candidates[i].estimate > estimates.candidates[best].estimate:
            best = i
    return best


cdef inline double doubt_of(const PairedEstimates* estimates, int index) noexcept nogil:
    """Like noise(), with the judges' bias."""
    cdef const Trials* trials = &estimates.candidates[index].trials
    return noise(estimates, index) / (share_of_a_trial(trials) * trials.weight)


cdef inline void drop_clear_losers(PairedEstimates* estimates, double spent) noexcept nogil:
    """Drops the candidates that are clearly behind. As the share of the budget spent grows, less is clear."""
    cdef int best = best_candidate(estimates, -1)
    cdef Candidate* candidate
    cdef double gap
    cdef int i
    for i in range(1, estimates.size):
        candidate = &estimates.candidates[i]
        gap = (3 - 2.5 * sqrt(spent)) * sqrt(doubt_of(estimates, i) + doubt_of(estimates, best))
        if not candidate.is_dropped and candidate.estimate + gap < estimates.candidates[best].estimate:
            candidate.is_dropped = True
            estimates.undropped -= 1


cdef inline void drop_misleading_moves(PairedEstimates* estimates) noexcept nogil:
    """None will be chosen, and there may be dozens. So they get only Quick's first round."""
    cdef int i
    for i in range(estimates.size):
        if estimates.candidates[i].misleads and not estimates.candidates[i].is_dropped:
            estimates.candidates[i].is_dropped = True
            estimates.undropped -= 1


cdef inline double share_believed(const Candidate* candidate) noexcept nogil:
    """Of the lead that the trials show. A prior that foresaw it vouches for it too: if both say that a bid
    loses 900, all of that is believed, however noisy the trials."""
    cdef double shown = candidate.trials.gain / candidate.trials.weight
    return min(max(candidate.estimate / shown, candidate.trust), 1.0) if shown else candidate.trust


cdef inline Verdict expected_verdict(const PairedEstimates* estimates, int index) noexcept nogil:
    """The favourite's, plus the candidate's lead as far as that is believed."""
    cdef const Candidate* candidate = &estimates.candidates[index]
    cdef Verdict expected = no_verdict()
    cdef Verdict lead = no_verdict()
    cdef double believed = estimates.stake * candidate.estimate
    add_verdict(&lead, &candidate.trials.lead, 1 / candidate.trials.weight)
    lead.outcome.chance = (
        believed if estimates.figure == WIN_CHANCE else share_believed(candidate) * lead.outcome.chance
    )
    lead.outcome.payoff = believed if estimates.figure == PAYOFF else lead.outcome.payoff
    lead.match = believed if estimates.figure == MATCH_CHANCE else 0
    add_verdict(&expected, &estimates.candidates[0].trials.own, 1 / estimates.candidates[0].trials.weight)
    add_verdict(&expected, &lead, 1)
    return expected


cdef inline double with_doubt(
    const PairedEstimates* estimates, const Trials* trials, double variance
) noexcept nogil:
    """A few trials may all end alike by luck, so one more is taken to have missed by half a win."""
    cdef double miss = 0 if estimates.is_open else estimates.payoff_stake / 2
    return variance + miss * miss * share_of_a_trial(trials)


cdef inline double error_of_lead(const PairedEstimates* estimates, int index) noexcept nogil:
    """The standard error of the candidate's lead in payoff over the favourite."""
    cdef const Trials* trials = &estimates.candidates[index].trials
    cdef double variance = variance_of(trials, trials.lead.outcome.payoff, trials.squared_lead)
    return sqrt(with_doubt(estimates, trials, variance) * share_of_a_trial(trials))


cdef inline double error_of_payoff(const PairedEstimates* estimates, int index) noexcept nogil:
    """A payoff is the favourite's, from every trial, plus a lead from the trials until the move was
    dropped."""
    cdef const Trials* trials = &estimates.candidates[index].trials
    cdef const Trials* favourite = &estimates.candidates[0].trials
    cdef double missed = max(share_of_a_trial(trials) - share_of_a_trial(favourite), 0.0)
    cdef double own = variance_of(trials, trials.own.outcome.payoff, trials.squared_payoff)
    if estimates.candidates[index].is_dropped:
        # Its few trials may all have ended alike by luck.
        own = max(own, variance_of(favourite, favourite.own.outcome.payoff, favourite.squared_payoff))
    cdef double lead = variance_of(trials, trials.lead.outcome.payoff, trials.squared_lead)
    return sqrt(with_doubt(estimates, favourite, own) * share_of_a_trial(favourite) + lead * missed)
