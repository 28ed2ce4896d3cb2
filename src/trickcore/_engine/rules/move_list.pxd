# A deal's moves in the order made, from the three ways in which a State keeps them.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memmove

from trickcore._engine.rules.asides cimport aside_move, plays_before_aside
from trickcore._engine.rules.ladder cimport calls_beyond_ladder, is_on_ladder, list_calls
from trickcore._engine.rules.spec cimport AUCTION, RuleSpec, stage_index
from trickcore._engine.rules.state cimport State, moves_in_stage, play_count


cdef inline int moves_made(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.move_count + state.aside_count + calls_beyond_ladder(spec, state)


cdef inline int moves_made_in_stage(const RuleSpec* spec, const State* state) noexcept nogil:
    """In the one that is going on."""
    return state.ladder_calls if is_on_ladder(spec, state) else moves_in_stage(state, state.stage)


cdef inline int list_kept_moves(const RuleSpec* spec, const State* state, uint8_t* moves) noexcept nogil:
    """Writes State.moves with each aside in its place, and returns how many that makes."""
    cdef int first_play = state.move_count - play_count(spec, state)
    cdef int done = 0
    cdef int i, until
    for i in range(state.aside_count):
        until = first_play + plays_before_aside(state, i)
        memcpy(&moves[done + i], &state.moves[done], until - done)
        moves[until + i] = aside_move(state, i)
        done = until
    memcpy(&moves[done + state.aside_count], &state.moves[done], state.move_count - done)
    return state.move_count + state.aside_count


cdef inline int with_calls(const RuleSpec* spec, const State* state, uint8_t* moves, int size) noexcept nogil:
    """Takes such a list, and puts a ladder's calls in place of the ladder."""
    if not state.ladder_calls:
        return size
    cdef int start = state.stage_starts[stage_index(spec, AUCTION)]
    cdef int end = start + moves_in_stage(state, stage_index(spec, AUCTION))
    memmove(&moves[start + state.ladder_calls], &moves[end], size - end)
    list_calls(spec, state, &moves[start])
    return moves_made(spec, state)


cdef inline int list_history(const RuleSpec* spec, const State* state, uint8_t* moves) noexcept nogil:
    """Writes every move, and returns how many there are."""
    return with_calls(spec, state, moves, list_kept_moves(spec, state, moves))
