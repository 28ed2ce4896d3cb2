cdef struct Forecast:
    double chance
    double left  # the share of the tricks
    double noise  # one over the number of equal trials that would tell as much


# Writes the log of the odds, and then the CALIBRATION_TERMS whose weighted sum corrects it.
cdef void list_terms(Forecast forecast, double* terms) noexcept nogil
cdef double calibrated(const double* weights, Forecast forecast) noexcept nogil
