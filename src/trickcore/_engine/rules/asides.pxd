# An aside is a meld, a swap or a closing: a word that a seat says at its turn in card play, before its card.
# So that the cards played stay side by side in State.moves, the asides fill it from the far end, two bytes
# each.

from libc.string cimport memcpy

from trickcore._engine.rules.spec cimport MOVE_PLACES, RuleSpec
from trickcore._engine.rules.state cimport State, play_count, player_of


cdef inline int aside_move(const State* state, int index) noexcept nogil:
    return state.moves[MOVE_PLACES - 1 - 2 * index]


cdef inline int plays_before_aside(const State* state, int index) noexcept nogil:
    return state.moves[MOVE_PLACES - 2 - 2 * index]


cdef inline int aside_seat(const RuleSpec* spec, const State* state, int index) noexcept nogil:
    return player_of(spec, state, plays_before_aside(state, index))


cdef inline bint has_just_spoken(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.aside_count and plays_before_aside(state, state.aside_count - 1) == play_count(spec, state)


cdef inline void record_aside(const RuleSpec* spec, State* state, int move) noexcept nogil:
    state.moves[MOVE_PLACES - 1 - 2 * state.aside_count] = move
    state.moves[MOVE_PLACES - 2 - 2 * state.aside_count] = play_count(spec, state)
    state.aside_count += 1


cdef inline void copy_asides(const State* state, State* view) noexcept nogil:
    cdef int size = 2 * state.aside_count
    view.aside_count = state.aside_count
    if size:
        memcpy(&view.moves[MOVE_PLACES - size], &state.moves[MOVE_PLACES - size], size)
