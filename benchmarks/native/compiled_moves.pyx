"""Random play through the compiled interface."""

from libc.stdint cimport uint8_t, uint64_t

from trickcore.capi cimport MAX_MOVES, Api, State, import_api

cdef const Api* api = import_api()


def play_out(game, int times):
    """Returns the number of moves made."""
    cdef uint8_t actions[MAX_MOVES]
    cdef uint64_t random = 1
    cdef uint64_t count
    cdef State start, state
    cdef long moves = 0
    api.load(&start, game)
    for _ in range(times):
        api.copy(&state, &start)
        while api.turn(&state) >= 0:
            count = api.legal_moves(&state, actions)
            random = random * 6364136223846793005ULL + 1442695040888963407ULL
            api.play(&state, actions[((random >> 32) * count) >> 32])
            moves += 1
    return moves
