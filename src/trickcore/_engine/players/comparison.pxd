# Candidate moves tried on the same sampled deals. Each is measured by its difference from the first, which
# is the favourite of a cheaper judge and is never dropped; luck that the moves share then cancels.

from libc.math cimport sqrt
from libc.string cimport memset

from trickcore._engine.base.bits cimport MOVE_COUNT
from trickcore._engine.players.prospects cimport Outcome, Prospects, no_prospects


cdef struct Runner:
    int move
    bint is_dropped
    double prior  # the expected difference before any trial
    double weight
    double squared_weight
    double gain
    double squared_gain
    double points
    Prospects prospects


cdef struct Race:
    int size
    int running
    bint is_exact  # nothing is hidden, and each move was solved
    double prior_spread
    double tie_break  # what a point is worth beside a win
    Outcome favourite  # weighted sums
    Runner runners[MOVE_COUNT]


cdef inline void open_race(Race* race, double prior_spread, double tie_break) noexcept nogil:
    memset(race, 0, sizeof(Race))
    race.prior_spread = prior_spread
    race.tie_break = tie_break


cdef inline void enter(Race* race, int move, double prior) noexcept nogil:
    race.runners[race.size].move = move
    race.runners[race.size].prior = prior
    race.runners[race.size].prospects = no_prospects()
    race.size += 1
    race.running += 1


cdef inline void record(Race* race, const Outcome* outcomes, double weight) noexcept nogil:
    """Takes an outcome for each runner that has not been dropped."""
    cdef Runner* runner
    cdef double gain, points
    cdef int i
    race.favourite.chance += weight * outcomes[0].chance
    race.favourite.points += weight * outcomes[0].points
    for i in range(race.size):
        runner = &race.runners[i]
        if not runner.is_dropped:
            points = outcomes[i].points - outcomes[0].points
            gain = outcomes[i].chance - outcomes[0].chance + race.tie_break * points
            runner.weight += weight
            runner.squared_weight += weight * weight
            runner.gain += weight * gain
            runner.squared_gain += weight * gain * gain
            runner.points += weight * points


cdef inline double noise(const Runner* runner) noexcept nogil:
    """The variance of the runner's mean gain."""
    cdef double mean = runner.gain / runner.weight
    cdef double variance = max(runner.squared_gain / runner.weight - mean * mean, 0.0)
    return variance * runner.squared_weight / (runner.weight * runner.weight)


cdef inline double estimate(const Race* race, int index) noexcept nogil:
    """The mean gain, drawn towards the prior as far as it is noisy. Most moves are close but some are
    blunders, so a gap that noise cannot explain widens the prior."""
    cdef const Runner* runner = &race.runners[index]
    cdef double gap = runner.gain / runner.weight - runner.prior
    cdef double variance = race.prior_spread * race.prior_spread + max(gap * gap - 4 * noise(runner), 0.0)
    return runner.prior + gap * variance / (variance + noise(runner))


cdef inline int front_runner(const Race* race) noexcept nogil:
    cdef int best = 0
    cdef int i
    for i in range(1, race.size):
        if estimate(race, i) > estimate(race, best):
            best = i
    return best


cdef inline void drop_stragglers(Race* race, double spent) noexcept nogil:
    """Drops the runners that are clearly behind. As the share of the budget spent grows, less is clear."""
    cdef int best = front_runner(race)
    cdef double gap
    cdef int i
    for i in range(1, race.size):
        gap = (3 - 2.5 * sqrt(spent)) * sqrt(noise(&race.runners[i]) + noise(&race.runners[best]))
        if not race.runners[i].is_dropped and estimate(race, i) + gap < estimate(race, best):
            race.runners[i].is_dropped = True
            race.running -= 1


cdef inline Outcome expected_outcome(const Race* race, int index) noexcept nogil:
    cdef const Runner* runner = &race.runners[index]
    cdef double weight = race.runners[0].weight
    return Outcome(
        race.favourite.chance / weight + estimate(race, index),
        race.favourite.points / weight + runner.points / runner.weight,
    )


cdef inline double exponential(double x) noexcept nogil:
    """Close to exp(x) for x up to 0, and the same on every platform, as the library's is not."""
    x = max(1 + x / 1024, 0.0)
    for _ in range(10):
        x *= x
    return x


cdef inline double logistic(double x) noexcept nogil:
    return 1 / (1 + exponential(-x)) if x > 0 else 1 - 1 / (1 + exponential(x))
