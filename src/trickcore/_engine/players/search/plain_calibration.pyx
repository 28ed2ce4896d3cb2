"""The weights of calibration.pyx for a search with no model, by the kind of rules.

Each set was fitted as the trainer fits a model's, to Expert's own deals in one to five games of that kind.
"""

from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.players.heuristic.contracts cimport shapes_contract
from trickcore._engine.rules.ladder cimport auction_of
from trickcore._engine.rules.spec cimport (
    CALL_CARD, DUMMY, EARLY_END, EXCHANGE, FORMULA, TRICK_BIDS, RuleSpec, auction_makes_sides, uses
)

ctypedef double[<int>CALIBRATION_TERMS] Weights

# A soloist who chooses the contract and plays the whole side does far better than it does in the playouts.
cdef Weights WITH_DUMMY = [
    -0.84, -0.18, -0.25, 0.1, 0.88, 1.3, 0.73, 0.93, -0.57, 0, 0.3, -0.68, -1.09, 0.08, -0.24, 0.18
]
cdef Weights OWN_PLAN = [
    -0.99, -0.18, -0.29, -0.01, 0.64, 1.6, 1.05, 0, -0.81, 0.38, -0.14, -0.24, -0.69, 0.06, 0.22, 0.18
]

# Where each seat plays for itself, all the others' slips in the playouts flatter it.
cdef Weights AVOIDING = [
    -0.52, -0.12, -0.23, 0, 0.21, 0, 0, 0, 0, 0, -0.22, -0.24, -0.27, 0, 0, 0.09
]
cdef Weights EACH_FOR_ITSELF = [
    -0.43, 0.15, -0.41, 0, -0.01, 0, 0, 0, 0, 0, 0.03, -0.15, -0.73, 0, 0, 0.18
]

# How well the playouts judge any other soloist depends on what its bid says, and on what it picks up.
cdef Weights CALLED_PARTNER = [
    -0.19, -0.14, 0.14, -0.14, -0.03, 0.09, 0.1, 0, 0.17, 0.05, -0.06, -0.25, -0.74, 0.15, -0.18, -0.06
]
cdef Weights CALLER_WITH_STOCK = [
    -0.38, -0.25, 0.07, 0.43, 0.32, 0.4, 0.53, 0, 0.04, 0.16, -0.22, 0.12, -0.51, -0.08, -0.1, 0.15
]
cdef Weights SCORING_SOLOIST = [
    0.02, -0.43, -0.42, -0.68, 0.31, 1.19, 0.4, 0, -0.92, -0.07, -0.31, -0.31, 0.17, 0.24, 0.44, 0.07
]
cdef Weights FORCED_SOLOIST = [
    0.37, 0, 0.38, -1.27, -0.29, -0.59, 0, 0, 0, 0.04, -0.49, 0.16, -0.63, -0.04, -0.15, 0.39
]
cdef Weights SOLOIST = [
    -0.36, -0.36, -0.06, -0.5, 0.52, 0.8, 0.38, 0, 0, 0.05, -0.48, -0.24, -0.3, 0.24, 0.36, 0.14
]

# Playouts judge a count of many points better than a few tricks, or a race to end the deal.
cdef Weights PROMISED_TRICKS = [
    -0.25, -0.05, 0.03, 0, 0.02, 0, 0, 0, 0, 0, 0.23, -0.09, -0.17, 0, 0, -0.47
]
cdef Weights FOR_POINTS = [
    -0.14, 0.01, 0.03, -0.07, 0.03, 0.13, 0.57, 0, 0, -0.05, -0.06, 0.03, -0.03, -0.11, -0.37, 0.1
]
cdef Weights FOR_TRICKS = [
    -0.44, 0.2, 0.22, -0.04, -0.06, -0.08, 0.31, 0, 0, -0.52, -0.73, 0.26, -0.55, 0.11, 0.08, 0.45
]


cdef const double* weights_for_soloist(const RuleSpec* spec) noexcept nogil:
    if uses(spec, CALL_CARD) and uses(spec, EXCHANGE):
        return CALLER_WITH_STOCK
    if uses(spec, CALL_CARD):
        return CALLED_PARTNER
    if shapes_contract(spec):
        return OWN_PLAN
    if auction_of(spec).dealer_must_play:
        return FORCED_SOLOIST
    if uses(spec, FORMULA):
        return SCORING_SOLOIST
    return SOLOIST


cdef const double* plain_calibration(const RuleSpec* spec) noexcept nogil:
    if uses(spec, DUMMY) and shapes_contract(spec):
        return WITH_DUMMY
    if auction_makes_sides(spec):
        return weights_for_soloist(spec)
    if spec.sides > 2 and spec.tables.aims.avoids_tricks[0]:
        return AVOIDING
    if spec.sides > 2:
        return EACH_FOR_ITSELF
    if uses(spec, TRICK_BIDS):
        return PROMISED_TRICKS
    if spec.tables.plays[0].deck_points and not uses(spec, EARLY_END):
        return FOR_POINTS
    return FOR_TRICKS
