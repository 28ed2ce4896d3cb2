# From the paired estimates to what Expert says of each move, and which it plays. An estimate is noisy, so it
# is kept within what can really happen.

from libc.math cimport fabs, floor

from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.players.search.calibration cimport Forecast, calibrated
from trickcore._engine.players.search.outcome_bounds cimport ALIVE, Hope, OutcomeBounds, widen_bounds
from trickcore._engine.players.search.paired_estimates cimport (
    MATCH_CHANCE, PAYOFF, WIN_CHANCE, Candidate, PairedEstimates, best_candidate, error_of_payoff,
    expected_verdict, gap_to_a_win, share_of_a_trial
)
from trickcore._engine.players.search.verdict cimport Verdict, add_verdict
from trickcore._engine.rules.outcome cimport Outcome, chance_sets_payoff, payoff_from
from trickcore._engine.rules.score_limits cimport has_contract
from trickcore._engine.rules.spec cimport CALL_CARD, FORMULA, RuleSpec, uses
from trickcore._engine.rules.state cimport State, decider_of


cdef struct Rating:
    int move
    double chance  # in whole thousandths
    double points
    double payoff  # in whole thousandths
    double match  # the chance of winning that, likewise
    double error  # the payoff's standard error, likewise
    Hope hope
    double edge  # finer than the chance, and with points to break ties
    bint is_certain
    Forecast forecast  # from which the chance comes


cdef inline double within(double value, double low, double high) noexcept nogil:
    return min(max(value, low), high)


cdef inline double in_thousandths(double value) noexcept nogil:
    return floor(1000 * value + 0.5) / 1000


cdef inline Forecast forecast_of(const PairedEstimates* estimates, int index) noexcept nogil:
    """A bid and a pass are corrected apart. Where the chances rank the moves, all are corrected as the best
    is, so that they keep their order."""
    cdef int like = best_candidate(estimates, -1) if estimates.figure == WIN_CHANCE else index
    cdef double chance = expected_verdict(estimates, index).outcome.chance
    cdef double noise = share_of_a_trial(&estimates.candidates[0].trials)
    return Forecast(estimates.candidates[like].move, chance, noise)


cdef inline double corrected_chance(
    const RuleSpec* spec, const State* view, const PairedEstimates* estimates, int index
) noexcept nogil:
    """What came of every one of many playouts needs no correction."""
    cdef Forecast forecast = forecast_of(estimates, index)
    cdef bint is_unanimous = (
        not estimates.has_model and forecast.noise < 0.02 and not 1e-6 < forecast.chance < 1 - 1e-6
    )
    if estimates.calibration == NULL or is_unanimous:
        return forecast.chance
    return calibrated(spec, view, forecast, estimates.calibration)


cdef inline Verdict correction_of(
    const RuleSpec* spec, const State* view, const PairedEstimates* estimates
) noexcept nogil:
    """A search that wins too often also expects too much of the payoff and of a match. The best move's
    correction serves for all, so that they keep their order."""
    cdef int best = best_candidate(estimates, -1)
    if estimates.candidates[best].bounds.ends_deal:  # it needs none, but the others may
        best = best_candidate(estimates, best)
    cdef double change = corrected_chance(spec, view, estimates, best) - forecast_of(estimates, best).chance
    cdef double payoff = (
        change * gap_to_a_win(&estimates.candidates[best].trials) if uses(spec, FORMULA) else 0
    )
    return Verdict(
        Outcome(0, 0, payoff), estimates.match_by_chance * change + estimates.match_by_payoff * payoff
    )


cdef inline bint payoff_follows_chance(const RuleSpec* spec, const State* view) noexcept nogil:
    return chance_sets_payoff(spec) and has_contract(spec, view) and not uses(spec, CALL_CARD)


cdef inline double stretch_of_lead(
    const RuleSpec* spec, const State* view, const PairedEstimates* estimates
) noexcept nogil:
    """How many times as wide the correction makes the gap in payoff between the first two candidates."""
    cdef Forecast first = forecast_of(estimates, 0)
    cdef Forecast second = forecast_of(estimates, 1)
    cdef const double* weights = estimates.calibration
    cdef double gap = second.chance - first.chance
    if weights == NULL or estimates.is_exact or fabs(gap) < 1e-6 or not payoff_follows_chance(spec, view):
        return 1
    return (calibrated(spec, view, second, weights) - calibrated(spec, view, first, weights)) / gap


cdef inline Rating rating_of(
    const RuleSpec* spec, const State* view, const PairedEstimates* estimates, int index,
    const Verdict* correction
) noexcept nogil:
    cdef const OutcomeBounds* bounds = &estimates.candidates[index].bounds
    cdef Outcome least = bounds.least
    cdef Outcome most = bounds.most
    cdef Verdict verdict = expected_verdict(estimates, index)
    add_verdict(&verdict, correction, 1)
    cdef Outcome expected = verdict.outcome
    # Only a certainty gets to an end of its range.
    cdef double doubt = 0 if estimates.is_exact or least.chance == most.chance else 0.001
    if doubt:
        expected.chance = corrected_chance(spec, view, estimates, index)
    cdef double chance = within(expected.chance, least.chance + doubt, most.chance - doubt)
    # Where best play is sure to win, there is no need to hurry it at the cost of points.
    cdef Hope hope = ALIVE if estimates.is_exact and bounds.hope > ALIVE else bounds.hope
    cdef double points = within(expected.points, least.points, most.points)
    cdef bint is_estimate = (doubt or uses(spec, FORMULA)) and not bounds.ends_deal
    cdef double error = error_of_payoff(estimates, index) if is_estimate else 0
    if payoff_follows_chance(spec, view):
        # The chance is the less noisy of the two, and the moves are ranked by it.
        expected.payoff = payoff_from(spec, view, decider_of(spec, view), in_thousandths(chance))
    cdef double payoff = within(expected.payoff, least.payoff, most.payoff)
    return Rating(
        estimates.candidates[index].move, in_thousandths(chance), points, in_thousandths(payoff),
        in_thousandths(within(verdict.match, 0.001, 0.999)), in_thousandths(error), hope,
        estimates.candidates[index].estimate, not doubt, forecast_of(estimates, index),
    )


cdef inline bint is_better(const PairedEstimates* estimates, const Rating* a, const Rating* b) noexcept nogil:
    if estimates.figure == MATCH_CHANCE:
        return a.edge > b.edge
    if estimates.figure == PAYOFF:
        return a.payoff > b.payoff if a.payoff != b.payoff else a.edge > b.edge
    if a.chance != b.chance:
        return a.chance > b.chance
    return a.hope > b.hope if a.hope != b.hope else a.edge > b.edge


cdef inline int rate_moves(
    const RuleSpec* spec, const State* view, const Assumptions* assumed, PairedEstimates* estimates,
    Rating* ratings, Watch* watch
) except -1 nogil:
    """Writes a rating for each candidate, the best first."""
    cdef Candidate* candidate
    cdef int i, place
    for i in range(estimates.size):
        candidate = &estimates.candidates[i]
        report_work(watch, widen_bounds(spec, view, assumed, candidate.move, &candidate.bounds))
    cdef Verdict correction = correction_of(spec, view, estimates)
    for i in range(estimates.size):
        ratings[i] = rating_of(spec, view, estimates, i, &correction)
        place = i
        while place and is_better(estimates, &ratings[place], &ratings[place - 1]):
            ratings[place], ratings[place - 1] = ratings[place - 1], ratings[place]
            place -= 1
    return 0
