# An auction in which two seats at a time bid against each other. The first seat is the *holder*, and each of
# the others in turn is the *challenger*. The challenger bids and the holder keeps that bid, until one passes;
# the other is then the holder. If every challenger passes at once, the holder may bid by itself.

from trickcore._engine.base.bits cimport popcount
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec, Stage, seat_after
from trickcore._engine.rules.state cimport State


cdef inline int holder_in_duel(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef int seat = state.openers[state.stage]
    while (state.out_of_auction >> seat) & 1:
        seat = seat_after(spec, seat, 1)
    return seat


cdef inline bint has_to_answer(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether the seat to move is the holder, and has been challenged."""
    return state.top_bidder != NOBODY and state.turn == holder_in_duel(spec, state)


cdef inline int speak_in_duel(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    """Returns who speaks next, or NOBODY."""
    cdef int seat = state.turn
    cdef int bidder = state.top_bidder
    if move == stage.hold:
        state.top_bidder, state.contract.bids[seat] = seat, state.contract.bids[bidder]
        return bidder
    if move != spec.pass_move:
        state.top_bidder, state.contract.bids[seat] = seat, move
        return NOBODY if seat == holder_in_duel(spec, state) else holder_in_duel(spec, state)
    state.out_of_auction |= 1 << seat
    # Each pass ends one duel. After the last, the count comes round to the first seat.
    cdef int passes = popcount(state.out_of_auction)
    if passes < spec.players - (bidder != NOBODY):
        return seat_after(spec, state.openers[state.stage], passes + 1)
    return NOBODY
