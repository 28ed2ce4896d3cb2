from libc.stdint cimport uint8_t

from trickcore._engine.base.rng cimport Rng
from trickcore._engine.network.encoding cimport Encoding
from trickcore._engine.rules.outcome cimport Outcome
from trickcore._engine.rules.spec cimport MAX_CHOICES, OVER, PLAYING, RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.layers cimport Network


cdef enum:
    SCORE_SCALE = 10  # a policy's answers, for each unit of worth
    POINTS_SCALE = 4  # a critic's answers, for all the points
    CALIBRATION_TERMS = 16


cdef struct Model:
    # The policy scores the moves of a view. The critic sees every hand, and says how a deal will end.
    Encoding policy_encoding
    Encoding critic_encoding
    Network policy
    Network critic
    bint judges_stages  # the critic of a file before format 3 has seen only card play
    int span  # of the points
    double stake  # the payoff that is worth as much as a win is without a formula
    double calibration[CALIBRATION_TERMS]  # see players/search/calibration.pyx


cdef struct Choices:
    int size
    int best  # an index
    uint8_t moves[MAX_CHOICES]
    double scores[MAX_CHOICES]  # each move's worth, give or take a constant


# The functions that return an int, other than a move, return their work, in cards chosen by the heuristic.

# What the seats play for: the chance of winning and, a little, the points; or with a formula the payoff.
cdef double worth_of(const Model* model, const RuleSpec* spec, Outcome outcome) noexcept nogil
# It reads only what the seat to move can see, whether it is given a deal or its view.
cdef int score_moves(
    const Model* model, const RuleSpec* spec, const State* state, Choices* choices
) noexcept nogil
# Turns the scores into chances of being chosen. A move that is worse by the temperature has 1/e of the
# chance.
cdef void soften(Choices* choices, double temperature) noexcept nogil
# At a temperature of 0, the best move.
cdef int pick_move(Choices* choices, double temperature, Rng* rng) noexcept nogil
# How many of the measures the critic is asked about each seat.
cdef int measures_for(const RuleSpec* spec, const State* state) noexcept nogil
# For a deal between two tricks, or in a stage. Writes the outcome of each seat in the mask, by seat.
cdef int judge(
    const Model* model, const RuleSpec* spec, const State* state, int seats, Outcome* outcomes
) noexcept nogil


cdef inline bint is_short_of(const State* state, int horizon) noexcept nogil:
    """Whether the deal has further to go before the stages are over and that many tricks are done."""
    return state.phase != OVER and (state.phase != PLAYING or state.tricks_done < horizon)


cdef inline bint is_judged_after(const RuleSpec* spec, int tricks) noexcept nogil:
    """Whether the critic is asked once that many are done. The last few are played out."""
    return spec.trick_count - tricks > 2
