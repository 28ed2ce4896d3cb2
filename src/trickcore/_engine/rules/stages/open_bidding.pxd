# An auction in which a pass is not final. The turn goes round until a call has been passed by all the others.

from trickcore._engine.base.bits cimport Bits, nothing, popcount
from trickcore._engine.rules.ladder cimport (
    call_on_rung, count_call, is_double, rung_of, seat_on_rung, take_rung
)
from trickcore._engine.rules.moves cimport only_call
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec, Stage, seat_after, word_for
from trickcore._engine.rules.state cimport State, allied, standing_bid


cdef inline Bits open_doubles(const Stage* stage, const State* state) noexcept nogil:
    """An opponent of the bidder may double, and then the bidder's side may redouble."""
    cdef int made = state.contract.doubles
    if state.top_bidder == NOBODY or made == stage.doubles:
        return nothing()
    if allied(state, state.turn, state.top_bidder) != made:
        return nothing()
    return only_call(stage.first_double + made)


cdef inline int speak_on_ladder(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    """Returns who speaks next, or NOBODY. A seat that passes is out only until the next other call."""
    count_call(spec, state)
    if move == spec.pass_move:
        state.out_of_auction |= 1 << state.turn
        if popcount(state.out_of_auction) == spec.players - (state.top_bidder != NOBODY):
            return NOBODY
        return seat_after(spec, state.turn, 1)
    if is_double(stage, move):
        state.contract.doubles += 1
    else:
        state.top_bidder, state.contract.bids[state.turn], state.contract.doubles = state.turn, move, 0
    state.out_of_auction = 0
    take_rung(state, rung_of(stage, word_for(spec, standing_bid(state)).rank, state.contract.doubles))
    return seat_after(spec, state.turn, 1)


cdef inline int first_of_strain(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    """The first of the top bidder's side to have made a bid that leads to the same play."""
    cdef int strain = word_for(spec, standing_bid(state)).play
    cdef int rung = 0
    cdef int seat
    while True:
        seat = seat_on_rung(spec, state, rung)
        if seat != NOBODY and allied(state, seat, state.top_bidder):
            if word_for(spec, call_on_rung(stage, rung)).play == strain:
                return seat
        rung += 1 + stage.doubles
