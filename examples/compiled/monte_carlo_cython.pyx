# cython: language_level=3, cdivision=True
"""A Monte Carlo player on trickcore's compiled interface. The search runs without the GIL."""

from libc.stdint cimport uint8_t, uint64_t

from trickcore.capi cimport MAX_MOVES, MAX_PLAYERS, Api, Sampler, State, import_api

cdef const Api* api = import_api()


cdef double random_payoff(State* state, int seat, uint64_t random) noexcept nogil:
    cdef uint8_t actions[MAX_MOVES]
    cdef double payoffs[MAX_PLAYERS]
    cdef uint64_t count
    while api.turn(state) >= 0:
        count = api.legal_moves(state, actions)
        random = random * 6364136223846793005ULL + 1442695040888963407ULL
        api.play(state, actions[((random >> 32) * count) >> 32])
    api.result(state, NULL, payoffs)
    return payoffs[seat]


def monte_carlo(view, int samples=200):
    """The move with the best mean payoff over sampled deals, played out at random."""
    cdef const Sampler* sampler = api.sampler(view)
    cdef uint8_t actions[MAX_MOVES]
    cdef double totals[MAX_MOVES]
    cdef State deal, state
    cdef int count, sample, i
    cdef int best = 0
    with nogil:
        api.sample(&deal, sampler, 0)
        count = api.legal_moves(&deal, actions)
        for i in range(count):
            totals[i] = 0
        for sample in range(samples):
            api.sample(&deal, sampler, sample)
            for i in range(count):
                api.copy(&state, &deal)
                api.play(&state, actions[i])
                totals[i] += random_payoff(&state, api.turn(&deal), sample)
        for i in range(count):
            best = i if totals[i] > totals[best] else best
    return view.legal_moves()[best]
