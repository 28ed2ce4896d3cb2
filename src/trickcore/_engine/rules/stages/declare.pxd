# One seat says one of some words aloud, or perhaps passes. To name the trump suit and to announce are two
# cases of it, which the kernels know by their own mechanisms.

from trickcore._engine.base.bits cimport either, lowest_bit
from trickcore._engine.rules.moves cimport Moves, call_moves, only_call
from trickcore._engine.rules.offers cimport take_effect
from trickcore._engine.rules.spec cimport Mechanisms, RuleSpec, Stage, word_for
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.state cimport State, moves_in_stage


cdef inline Moves declare_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    return call_moves(either(stage.calls, only_call(spec.pass_move)) if stage.may_pass else stage.calls)


cdef inline bint play_declaration(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    if move != spec.pass_move:
        take_effect(spec, state, state.turn, move)
        state.contract.leader = state.turn if stage.leads else state.contract.leader
    return True


cdef inline int announcers_of(const RuleSpec* spec, const State* state, int move) noexcept nogil:
    """A mask of the seats that have said the word in such a stage."""
    cdef int stages = word_for(spec, move).stages & spec.announcing_stages
    cdef int seats = 0
    cdef int stage
    while stages:
        stage = lowest_bit(stages)
        stages &= stages - 1
        if moves_in_stage(state, stage) and state.moves[state.stage_starts[stage]] == move:
            seats |= 1 << state.openers[stage]
    return seats


cdef inline void describe_declare(StageKind* kind, Mechanisms mechanism, int phase) noexcept:
    kind.mechanism, kind.phase = mechanism, phase
    kind.is_aloud = True
    kind.legal_moves = declare_moves
    kind.play = play_declaration
