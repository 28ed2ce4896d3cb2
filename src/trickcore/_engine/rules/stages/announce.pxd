# The soloist says a word for the score to read, or passes.

from trickcore._engine.base.bits cimport either
from trickcore._engine.rules.moves cimport Moves, call_moves, only_call
from trickcore._engine.rules.spec cimport ANNOUNCE, ANNOUNCING, RuleSpec, Stage, stage_at, word_for
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.state cimport State


cdef inline Moves announce_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    return call_moves(either(stage.calls, only_call(spec.pass_move)))


cdef inline bint play_announcement(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    if stage.leads and move != spec.pass_move:
        state.contract.leader = state.turn
    return True


cdef inline bint was_announced(const RuleSpec* spec, const State* state, int move) noexcept nogil:
    cdef int stage = word_for(spec, move).stage
    return (
        move != spec.pass_move and stage < state.stage and stage_at(spec, stage).kind == ANNOUNCE
        and state.moves[state.stage_starts[stage]] == move
    )


cdef inline void describe_announce(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = ANNOUNCE, ANNOUNCING
    kind.is_aloud = True
    kind.legal_moves = announce_moves
    kind.play = play_announcement
