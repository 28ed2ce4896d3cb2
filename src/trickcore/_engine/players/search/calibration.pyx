"""Corrects a chance that the search found.

The search takes the other seats to play as a policy would, or with slips. It also picks the best of several
noisy figures. So it is too sure, and often too hopeful. The trainer measures that in Expert's own games, and
leaves a weight in the model for each of a few terms.
"""

from libc.math cimport sqrt

from trickcore._engine.base.maths cimport logarithm, logistic
from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.players.heuristic.contracts cimport shapes_contract
from trickcore._engine.rules.spec cimport (
    BIDDING, CALL_CARD, DUMMY, EARLY_END, RuleSpec, auction_makes_sides, uses
)
from trickcore._engine.rules.stage_kind cimport StageKind, open_kind
from trickcore._engine.rules.state cimport State, decider_of

cdef enum:
    # Where the terms of each kind begin. The first ones add to the log of the odds, and these to its slope.
    SLOPES = 5
    BEND = 8  # adds to the slope near an even chance, and hardly at all near a sure one

cdef double MARGIN = 0.002  # so that a chance of 0 or 1 has finite odds
cdef double LEAST_SLOPE = 0.1  # so that the moves keep their order

# Fitted to Expert's own games with no model, in all the built-in games of each kind together. Where each seat
# plays for itself, all the others' slips in the playouts flatter it. A soloist who chooses the contract and
# plays the whole side does far better than it does in the playouts. Playouts judge a count of many points
# better than a few tricks, or a race to end the deal.
cdef double[<int>CALIBRATION_TERMS] EACH_FOR_ITSELF = [-0.4, -0.15, -0.08, 0, 0.12, -0.16, -0.2, -0.06, 0.1]
cdef double[<int>CALIBRATION_TERMS] OWN_PLAN = [-1.26, 0.13, -0.21, 1.26, 0.86, -0.24, -0.04, -0.46, 0.39]
cdef double[<int>CALIBRATION_TERMS] SOLOIST = [-0.14, -0.18, 0.1, -0.09, 0.17, -0.29, -0.03, -0.62, -0.06]
cdef double[<int>CALIBRATION_TERMS] FOR_POINTS = [-0.19, 0.06, -0.13, 0.03, 0.07, -0.21, 0.19, 0.3, 0.13]
cdef double[<int>CALIBRATION_TERMS] FOR_TRICKS = [-0.51, 0.3, 0.14, -0.04, -0.07, -0.26, 0.05, -0.46, 0.03]


cdef struct Terms:
    double log_odds
    double sizes[CALIBRATION_TERMS]


cdef Terms terms_of(const RuleSpec* spec, const State* view, Forecast forecast) noexcept nogil:
    cdef double chance = min(max(forecast.chance, 0.0), 1.0)
    cdef double left = 1 - view.tricks_done / <double>spec.trick_count
    cdef bint is_soloist = decider_of(spec, view) == view.contract.soloist
    cdef const StageKind* kind = open_kind(spec, view)
    cdef bint bids_or_passes = view.phase == BIDDING or (kind != NULL and kind.arrivals != NULL)
    cdef Terms terms
    terms.log_odds = logarithm((chance + MARGIN) / (1 - chance + MARGIN))
    terms.sizes = [
        1, left, sqrt(forecast.noise), is_soloist, bids_or_passes,
        1, left, sqrt(forecast.noise),
        4 * logistic(terms.log_odds) - 2,
    ]
    return terms


cdef const double* plain_calibration(const RuleSpec* spec) noexcept nogil:
    cdef bint plays_whole_side = (
        uses(spec, DUMMY) or (auction_makes_sides(spec) and not uses(spec, CALL_CARD))
    )
    if plays_whole_side and shapes_contract(spec):
        return OWN_PLAN
    if spec.sides > 2:
        return EACH_FOR_ITSELF
    if auction_makes_sides(spec):
        return SOLOIST
    if spec.tables.plays[0].deck_points and not uses(spec, EARLY_END):
        return FOR_POINTS
    return FOR_TRICKS


cdef double calibrated(
    const RuleSpec* spec, const State* view, Forecast forecast, const double* weights
) noexcept nogil:
    cdef Terms terms = terms_of(spec, view, forecast)
    cdef double shift = 0
    cdef double slope = 1
    cdef int i
    for i in range(SLOPES):
        shift += weights[i] * terms.sizes[i]
    for i in range(SLOPES, BEND):
        slope += weights[i] * terms.sizes[i]
    slope = max(slope, LEAST_SLOPE)
    cdef double bend = max(weights[BEND], LEAST_SLOPE - slope)
    return logistic(shift + slope * terms.log_odds + bend * terms.sizes[BEND])


cdef double effects_of_weights(
    const RuleSpec* spec, const State* view, Forecast forecast, double* effects
) noexcept nogil:
    cdef Terms terms = terms_of(spec, view, forecast)
    cdef int i
    for i in range(CALIBRATION_TERMS):
        effects[i] = terms.sizes[i] * (terms.log_odds if SLOPES <= i < BEND else 1)
    return terms.log_odds
