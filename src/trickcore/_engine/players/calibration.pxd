from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum:
    # Where the terms of each kind begin. The first ones add to the log of the odds, and these to its slope.
    SLOPES = 5
    BEND = 8  # adds to the slope near an even chance, and hardly at all near a sure one


cdef struct Forecast:
    double log_odds
    double terms[CALIBRATION_TERMS]


# The noise is one over the number of equal trials that would tell as much as the search's did.
cdef Forecast forecast_of(const RuleSpec* spec, const State* view, double chance, double noise) noexcept nogil
cdef double calibrated(const double* weights, const Forecast* forecast) noexcept nogil
