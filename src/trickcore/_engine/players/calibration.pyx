"""Corrects a chance that the search found with a model.

The search takes the other seats to play just as the policy would, and to have passed cards at random. It also
picks the best of several noisy figures. So it is too sure, and often too hopeful. The trainer measures that
in Expert's own games, and leaves a weight in the model for each of a few terms.
"""

from libc.math cimport sqrt

from trickcore._engine.base.maths cimport logarithm, logistic
from trickcore._engine.network.model cimport CALIBRATION_TERMS

cdef enum:
    SHIFTS = 2  # the first terms; the others are multiples of the log of the odds

cdef double MARGIN = 0.002  # so that a chance of 0 or 1 has finite odds
cdef double LEAST_SLOPE = 0.1  # so that the moves keep their order


cdef void list_terms(Forecast forecast, double* terms) noexcept nogil:
    cdef double chance = min(max(forecast.chance, 0.0), 1.0)
    cdef double odds = logarithm((chance + MARGIN) / (1 - chance + MARGIN))
    terms[0], terms[1], terms[2] = odds, 1, forecast.left
    terms[3], terms[4], terms[5] = odds, odds * forecast.left, odds * sqrt(forecast.noise)


cdef double calibrated(const double* weights, Forecast forecast) noexcept nogil:
    cdef double terms[1 + CALIBRATION_TERMS]
    cdef double shift = 0
    cdef int i
    list_terms(forecast, terms)
    cdef double scaled = terms[0]
    for i in range(SHIFTS):
        shift += weights[i] * terms[1 + i]
    for i in range(SHIFTS, CALIBRATION_TERMS):
        scaled += weights[i] * terms[1 + i]
    if terms[0] and scaled / terms[0] < LEAST_SLOPE:
        scaled = LEAST_SLOPE * terms[0]
    return logistic(scaled + shift)
