"""Corrects a chance that the search found with a model.

The search takes the other seats to play just as the policy would, and to have passed cards at random. It also
picks the best of several noisy figures. So it is too sure, and often too hopeful. The trainer measures that
in Expert's own games, and leaves a weight in the model for each of a few terms.
"""

from libc.math cimport sqrt

from trickcore._engine.base.maths cimport logarithm, logistic
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport BIDDING, PASSING, State

cdef double MARGIN = 0.002  # so that a chance of 0 or 1 has finite odds
cdef double LEAST_SLOPE = 0.1  # so that the moves keep their order


cdef Forecast forecast_of(
    const RuleSpec* spec, const State* view, double chance, double noise
) noexcept nogil:
    cdef double left = 1 - view.tricks_done / <double>spec.trick_count
    cdef bint is_soloist = view.turn == view.contract.soloist
    cdef bint bids_or_passes = view.phase in (BIDDING, PASSING)
    cdef Forecast forecast
    chance = min(max(chance, 0.0), 1.0)
    forecast.log_odds = logarithm((chance + MARGIN) / (1 - chance + MARGIN))
    forecast.terms = [
        1, left, sqrt(noise), is_soloist, bids_or_passes,
        1, left, sqrt(noise),
        4 * logistic(forecast.log_odds) - 2,
    ]
    return forecast


cdef double calibrated(const double* weights, const Forecast* forecast) noexcept nogil:
    cdef double shift = 0
    cdef double slope = 1
    cdef int i
    for i in range(SLOPES):
        shift += weights[i] * forecast.terms[i]
    for i in range(SLOPES, BEND):
        slope += weights[i] * forecast.terms[i]
    slope = max(slope, LEAST_SLOPE)
    cdef double bend = max(weights[BEND], LEAST_SLOPE - slope)
    return logistic(shift + slope * forecast.log_odds + bend * forecast.terms[BEND])
