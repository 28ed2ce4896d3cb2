from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct Forecast:  # what a search found
    int move
    double chance
    double noise  # one over the number of equal trials that would tell as much as the search's did


cdef double calibrated(
    const RuleSpec* spec, const State* view, Forecast forecast, const double* weights
) noexcept nogil
# For the trainer. Returns the log of the forecast's odds, and writes what a unit of each weight adds to that.
cdef double effects_of_weights(
    const RuleSpec* spec, const State* view, Forecast forecast, double* effects
) noexcept nogil
