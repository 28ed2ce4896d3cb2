# An aside is a meld or a swap: a word that a seat says at its turn in card play, before its card. So that the
# cards played stay side by side in State.moves, the asides fill it from the far end, two bytes each.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from trickcore._engine.rules.spec cimport MAX_MOVES, RuleSpec
from trickcore._engine.rules.state cimport State, play_count, player_of


cdef inline int aside_move(const State* state, int index) noexcept nogil:
    return state.moves[MAX_MOVES - 1 - 2 * index]


cdef inline int plays_before_aside(const State* state, int index) noexcept nogil:
    return state.moves[MAX_MOVES - 2 - 2 * index]


cdef inline int aside_seat(const RuleSpec* spec, const State* state, int index) noexcept nogil:
    return player_of(spec, state, plays_before_aside(state, index))


cdef inline void record_aside(const RuleSpec* spec, State* state, int move) noexcept nogil:
    state.moves[MAX_MOVES - 1 - 2 * state.aside_count] = move
    state.moves[MAX_MOVES - 2 - 2 * state.aside_count] = play_count(spec, state)
    state.aside_count += 1


cdef inline void copy_asides(const State* state, State* view) noexcept nogil:
    cdef int size = 2 * state.aside_count
    view.aside_count = state.aside_count
    if size:
        memcpy(&view.moves[MAX_MOVES - size], &state.moves[MAX_MOVES - size], size)


cdef inline int list_history(const RuleSpec* spec, const State* state, uint8_t* moves) noexcept nogil:
    """Writes every move in the order made, and returns how many there are."""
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
