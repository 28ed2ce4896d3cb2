from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum:
    SHIFTS = 4  # the first terms, which add to the log of the odds; the others add to its slope


cdef struct Forecast:
    double log_odds
    double terms[CALIBRATION_TERMS]


# The noise is one over the number of equal trials that would tell as much as the search's did.
cdef Forecast forecast_of(const RuleSpec* spec, const State* view, double chance, double noise) noexcept nogil
cdef double calibrated(const double* weights, const Forecast* forecast) noexcept nogil
