from trickcore._engine.rules.spec cimport RuleSpec


# Heuristic must have been prepared for the rules.
cdef const double* plain_calibration(const RuleSpec* spec) noexcept nogil
