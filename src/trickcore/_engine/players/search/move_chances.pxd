from libc.stdint cimport int64_t

from trickcore._engine.network.model cimport Model
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.quick_tables cimport QuickTables


cdef struct Predictor:
    # Of the other seats' moves.
    const RuleSpec* spec
    const Model* model  # or NULL, to go by Heuristic and Quick
    const QuickTables* quick
    int64_t work  # done so far, in units of about 100 ns


# Each reads only what the seat to move can see. The first is in proportion to the chance, for a given move.
cdef double chance_of_move(Predictor* predictor, const State* state, int move) noexcept nogil
cdef int likeliest_move(Predictor* predictor, const State* state) noexcept nogil
# At which a policy's scores become the chances of a good player's moves.
cdef double policy_temperature() noexcept nogil
# How likely a seat is to make a move that a model scores this much below the best, beside making the best.
cdef double odds_of_giving_up(double gap) noexcept nogil
