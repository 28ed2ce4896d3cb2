"""A Monte Carlo player in Numba, on trickcore's compiled interface."""

from ctypes import CFUNCTYPE, PYFUNCTYPE, c_int, c_uint64, c_void_p, py_object

import numba
import numpy as np

from trickcore import capi


def function(name, prototype):
    return prototype(capi.address(name, 1))  # the version that this file is written for


sampler_of = function("sampler", PYFUNCTYPE(c_void_p, py_object))  # it needs the GIL
sample = function("sample", CFUNCTYPE(None, c_void_p, c_void_p, c_uint64))
copy = function("copy", CFUNCTYPE(None, c_void_p, c_void_p))
turn = function("turn", CFUNCTYPE(c_int, c_void_p))
legal_moves = function("legal_moves", CFUNCTYPE(c_int, c_void_p, c_void_p))
play = function("play", CFUNCTYPE(c_int, c_void_p, c_int))
result = function("result", CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p))
STATE_WORDS = capi.STATE_SIZE // 8


@numba.njit(nogil=True)
def total_payoffs(sampler, seat, candidates, samples):
    deal, state = np.empty(STATE_WORDS, np.uint64), np.empty(STATE_WORDS, np.uint64)
    actions, points, payoffs = np.empty(80, np.uint8), np.empty(8, np.int32), np.empty(8)
    totals = np.zeros(len(candidates))
    np.random.seed(0)
    for seed in range(samples):
        sample(deal.ctypes.data, sampler, seed)
        for i, action in enumerate(candidates):
            copy(state.ctypes.data, deal.ctypes.data)
            play(state.ctypes.data, action)
            while turn(state.ctypes.data) >= 0:
                count = legal_moves(state.ctypes.data, actions.ctypes.data)
                play(state.ctypes.data, actions[np.random.randint(0, count)])
            result(state.ctypes.data, points.ctypes.data, payoffs.ctypes.data)
            totals[i] += payoffs[seat]
    return totals


def monte_carlo(view, samples=200):
    """The move with the best mean payoff over sampled deals, played out at random."""
    moves = view.legal_moves()
    candidates = np.array([view.rules.action(move) for move in moves], np.int32)
    return moves[total_payoffs(sampler_of(view), view.seat, candidates, samples).argmax()]
