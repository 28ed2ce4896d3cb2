# One seat names the trump suit, aloud.

from trickcore._engine.rules.moves cimport Moves, call_moves
from trickcore._engine.rules.spec cimport RuleSpec, Stage, word_for
from trickcore._engine.rules.state cimport State


cdef inline Moves trump_moves(const Stage* stage) noexcept nogil:
    return call_moves(stage.calls)


cdef inline bint play_trump(const RuleSpec* spec, const Stage* stage, State* state, int move) noexcept nogil:
    state.contract.play = word_for(spec, move).play
    if stage.leads:
        state.contract.leader = state.turn
    return True
