from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.base.rng cimport Rng
from trickcore._engine.network.model cimport Model
from trickcore._engine.rules.spec cimport RuleSpec, stage_at
from trickcore._engine.rules.state cimport State, standing_bid


cdef enum:
    MAX_CLUES = 32
    MEMO_SIZE = 1 << 13


cdef struct Inference:
    # It starts as zeros, and serves the samples of one view.
    double samples
    double totals[MAX_CLUES]  # of their weights, after each clue
    uint64_t memo[MEMO_SIZE]  # 48 bits of a key, and a chance in 16


cdef inline bint is_last_bid(
    const RuleSpec* spec, const State* deal, const State* earlier, int move
) noexcept nogil:
    """A seat's last bid says all that its earlier ones did."""
    if move == stage_at(spec, earlier.stage).hold:
        move = standing_bid(earlier)
    return move in (spec.pass_move, deal.contract.bids[earlier.turn])


# How likely a seat is to make a move that scores this much below the best, beside making the best.
cdef double odds_of_giving_up(double gap) noexcept nogil
# How likely the seat to move is to make this one.
cdef double chance_of_move(
    const Model* model, const RuleSpec* spec, const State* state, int move, int64_t* nodes
) noexcept nogil
# Multiplies a whole deal's weight by the chance that the other seats would have played it so. Most deals that
# turn out unlikely get 0, and the rest then count for more.
cdef double weigh_by_policy(
    Inference* inference, const Model* model, const RuleSpec* spec, const State* deal, double weight,
    Rng* rng, int64_t* nodes
) noexcept nogil
