"""The chance of winning a match, from the totals after a deal.

The rest of the match is taken for a random walk, whose steps are measured on some deals that Heuristic plays.
So a side that is far behind welcomes a risk, and one that is about to win shuns it.
"""

from libc.math cimport sqrt
from libc.stdint cimport int16_t
from libc.string cimport memset

from trickcore._engine.base.maths cimport exponential
from trickcore._engine.base.rng cimport Rng, seed_rng
from trickcore._engine.players.heuristic.choice cimport heuristic_move
from trickcore._engine.rules.deal cimport Dealing, deal_shuffled, play
from trickcore._engine.rules.formula cimport seats_in_group
from trickcore._engine.rules.spec cimport CARRY, FORMULA, LOWEST_WINS, MAX_PLAYERS, OVER, RuleSpec, uses
from trickcore._engine.rules.state cimport State, is_thrown_in
from trickcore._engine.rules.tally cimport Tally, find_next_carry, tally_deal

cdef enum:
    SURVEYED_DEALS = 96

cdef double LOGISTIC_SCALE = 1.7  # at which that curve is closest to the normal one


cdef inline double step_of(const RuleSpec* spec, Length length, const Tally* tally, int seat) noexcept nogil:
    """What a deal adds to the seat's total."""
    if length == TO_SOME_WINS:
        return (tally.winners >> seat) & 1
    if length == TO_A_SCORE and uses(spec, FORMULA):
        return tally.scores[seat]
    return tally.payoffs[seat]


cdef inline int carry_steps(const RuleSpec* spec) noexcept nogil:
    return min(spec.most_carry - spec.least_carry, <int>CARRY_STEPS)


cdef inline int step_of_carry(const RuleSpec* spec, int carry) noexcept nogil:
    """The nearest of those that are surveyed."""
    cdef int span = max(spec.most_carry - spec.least_carry, 1)
    return (2 * (carry - spec.least_carry) * carry_steps(spec) + span) // (2 * span)


cdef struct CarrySurvey:
    # By the step of the carry that seat 0 brings into a deal.
    double gain[CARRY_STEPS + 1]
    double chance_of_next[CARRY_STEPS + 1][CARRY_STEPS + 1]


cdef void try_each_carry(
    const RuleSpec* spec, Length length, State* ending, CarrySurvey* survey
) noexcept nogil:
    cdef int span = spec.most_carry - spec.least_carry
    cdef int sharers = seats_in_group(spec, ending, spec.tables.carry_group, 0)
    cdef int16_t carry[MAX_PLAYERS]
    cdef Tally tally
    cdef int step, seat
    for step in range(carry_steps(spec) + 1):
        for seat in range(spec.players):
            if (sharers >> seat) & 1:
                ending.carry[seat] = spec.least_carry + step * span // max(carry_steps(spec), 1)
        tally_deal(spec, ending, &tally)
        find_next_carry(spec, ending, carry)
        survey.gain[step] += step_of(spec, length, &tally, 0) / <int>SURVEYED_DEALS
        survey.chance_of_next[step][step_of_carry(spec, carry[0])] += 1.0 / <int>SURVEYED_DEALS


cdef void value_carries(const RuleSpec* spec, const CarrySurvey* survey, Walk* walk) noexcept nogil:
    """Beside a carry of 0. Nine bags are worth about -90 if a deal is left, and three hardly anything."""
    cdef int steps = carry_steps(spec)
    cdef double* worth
    cdef double baseline
    cdef int deals, step, after
    for deals in range(1, CARRY_DEALS + 1):
        worth = walk.carry_worth[deals]
        for step in range(steps + 1):
            worth[step] = survey.gain[step]
            for after in range(steps + 1):
                worth[step] += survey.chance_of_next[step][after] * walk.carry_worth[deals - 1][after]
        baseline = worth[step_of_carry(spec, 0)]
        for step in range(steps + 1):
            worth[step] -= baseline


cdef Walk survey_walk(const RuleSpec* spec, const Standing* standing) noexcept nogil:
    cdef double total = 0, squares = 0, squared_leads = 0
    cdef int steps = 0, leads = 0
    cdef CarrySurvey survey
    cdef Walk walk
    cdef State state
    cdef Tally tally
    cdef Rng rng
    cdef double step, lead
    cdef int number, one, other
    memset(&walk, 0, sizeof(walk))
    memset(&survey, 0, sizeof(survey))
    seed_rng(&rng, 0)
    for number in range(SURVEYED_DEALS):
        deal_shuffled(spec, &state, &rng, Dealing(number % spec.players, NULL))
        while state.phase != OVER:
            play(spec, &state, heuristic_move(spec, &state))
        tally_deal(spec, &state, &tally)
        for one in range(0 if is_thrown_in(spec, &state) else spec.players):
            step = step_of(spec, standing.length, &tally, one)
            steps, total, squares = steps + 1, total + step, squares + step * step
            for other in range(one):
                if standing.sides[other] != standing.sides[one]:
                    lead = step - step_of(spec, standing.length, &tally, other)
                    leads, squared_leads = leads + 1, squared_leads + lead * lead
        if uses(spec, CARRY):
            try_each_carry(spec, standing.length, &state, &survey)
    walk.drift = total / max(steps, 1)
    walk.spread = sqrt(max(squares / max(steps, 1) - walk.drift * walk.drift, 0.01))
    walk.spread_of_lead = sqrt(max(squared_leads / max(leads, 1), 0.01))
    if uses(spec, CARRY):
        value_carries(spec, &survey, &walk)
    return walk


cdef double deals_left(const Standing* standing, double highest) noexcept nogil:
    """After this one. The highest total has to cover the gap to the goal, in n deals: by n times its drift,
    and by luck that grows with the root of n."""
    cdef double gap = standing.goal - highest
    cdef double drift = max(standing.walk.drift, 0.0)
    cdef double luck = standing.walk.spread / 2
    if standing.length == FOR_SOME_DEALS:
        return standing.goal - 1
    if gap <= 0:
        return 0
    cdef double root = 2 * gap / (luck + sqrt(luck * luck + 4 * drift * gap))
    return 1 + root * root


cdef double match_chance(
    const RuleSpec* spec, const Standing* standing, int viewer, const Tally* tally, const int16_t* carry
) noexcept nogil:
    cdef bint is_low_good = standing.length == TO_A_SCORE and uses(spec, FORMULA) and uses(spec, LOWEST_WINS)
    cdef const int* sides = &standing.sides[0]
    cdef double[<int>MAX_PLAYERS] totals, by_side
    cdef double highest = -1e30
    cdef double best = -1e30
    cdef double odds = 0
    cdef int seat, side
    for seat in range(spec.players):
        totals[seat] = standing.totals[seat] + step_of(spec, standing.length, tally, seat)
        highest, by_side[seat] = max(highest, totals[seat]), -1e30
    cdef double deals = deals_left(standing, highest)
    cdef const double* carry_worth = standing.walk.carry_worth[<int>min(deals + 0.5, <int>CARRY_DEALS)]
    for seat in range(spec.players):
        if uses(spec, CARRY):
            totals[seat] += carry_worth[step_of_carry(spec, carry[seat])]
        by_side[sides[seat]] = max(by_side[sides[seat]], -totals[seat] if is_low_good else totals[seat])
        best = max(best, by_side[sides[seat]])
    # With no deal left, the best total wins, and those that tie share the chance.
    cdef double sharpness = LOGISTIC_SCALE / (standing.walk.spread_of_lead * sqrt(deals)) if deals else 1e6
    for side in range(spec.players):
        if by_side[side] > -1e30:
            by_side[side] = exponential(sharpness * (by_side[side] - best))
            odds += by_side[side]
    return by_side[sides[viewer]] / odds
