from trickcore._engine.rules.spec cimport HandWeights, RuleSpec


# For rules with an auction. Where Heuristic judges a hand in another way, it returns the first guess.
cdef HandWeights fit_hand_weights(const RuleSpec* spec) noexcept nogil
