from libc.stdint cimport uint64_t

from trickcore._engine.base.rng cimport Rng
from trickcore._engine.players.search.move_chances cimport Predictor
from trickcore._engine.rules.state cimport State


cdef enum:
    MAX_CLUES = 32
    MEMO_SIZE = 1 << 13


cdef struct Inference:
    # It serves the samples of one view. All but the first start as zeros.
    int viewer
    double samples
    double totals[MAX_CLUES]  # of their weights, after each clue
    uint64_t memo[MEMO_SIZE]  # 48 bits of a key, and a chance in 16


# Multiplies a whole deal's weight by the chance that the other seats would have played it so. Most deals that
# turn out unlikely get 0, and the rest then count for more.
cdef double weigh_by_clues(
    Inference* inference, Predictor* predictor, const State* deal, double weight, Rng* rng
) noexcept nogil
