# One seat names the trump suit, aloud.

from trickcore._engine.rules.moves cimport Moves, call_moves
from trickcore._engine.rules.spec cimport NAME_TRUMP, NAMING_TRUMP, RuleSpec, Stage, word_for
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.state cimport State


cdef inline Moves trump_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    return call_moves(stage.calls)


cdef inline bint play_trump(const RuleSpec* spec, const Stage* stage, State* state, int move) noexcept nogil:
    state.contract.play = word_for(spec, move).play
    if stage.leads:
        state.contract.leader = state.turn
    return True


cdef inline void describe_name_trump(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = NAME_TRUMP, NAMING_TRUMP
    kind.is_aloud = True
    kind.legal_moves = trump_moves
    kind.play = play_trump
