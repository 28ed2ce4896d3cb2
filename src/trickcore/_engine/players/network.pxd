from libc.stdint cimport int16_t

from trickcore._engine.players.prospects cimport Outcome
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum:
    HAND_SIZE = 3
    LAST_TRICK = 17  # the networks are not asked from here on, since nothing is hidden


cdef int model_size() noexcept nogil
# For each card of the hand to move, in deck order: its chance of winning, give or take a constant.
cdef void score_cards(
    const int16_t* model, const RuleSpec* spec, const State* state, double* scores
) noexcept nogil
# For the seat to lead, between two tricks, as if the last two cards drawn were still to come.
cdef Outcome judge(const int16_t* model, const RuleSpec* spec, const State* state) noexcept nogil
