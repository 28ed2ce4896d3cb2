# The soloist's side, and how card play gives a secret partner away.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport Bits, has
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec
from trickcore._engine.rules.state cimport Contract, State, holder_of, play_count, takers_side


cdef inline void form_sides(const RuleSpec* spec, int soloist, int partner, uint8_t* sides) noexcept nogil:
    """A partner of NOBODY, or the soloist itself, leaves the soloist alone."""
    cdef int seat
    for seat in range(spec.players):
        sides[seat] = seat != soloist and seat != partner


cdef inline void find_partner(const RuleSpec* spec, State* state) noexcept nogil:
    """For a whole deal, in which the called card has not been played."""
    cdef int partner = holder_of(spec, state, state.contract.called)
    form_sides(spec, state.contract.soloist, partner, state.contract.sides)


cdef inline void rule_out_partner(State* state, Bits lacking) noexcept nogil:
    """Takes cards that the seat to move has shown itself to lack."""
    if has(lacking, state.contract.called):
        state.cannot_be_partner |= 1 << state.turn


cdef inline void look_for_partner(const RuleSpec* spec, State* state, int card, Bits lacking) noexcept nogil:
    """Notes what the next play shows of the secret, given the cards that it rules out of that hand."""
    cdef bint is_called = card == state.contract.called
    if is_called or play_count(spec, state) + 1 == spec.trick_count * spec.players:
        form_sides(spec, state.contract.soloist, state.turn if is_called else NOBODY, state.contract.sides)
        state.has_secret_sides = False
    else:
        rule_out_partner(state, lacking)


cdef inline int final_keeper(const State* state) noexcept nogil:
    """A stock that counts for a side goes to the soloist, or else to that side's lowest seat."""
    cdef const Contract* contract = &state.contract
    if contract.stock_side == NOBODY:
        return contract.keeper
    cdef int keeper = contract.soloist if contract.stock_side == takers_side(state) else 0
    while contract.sides[keeper] != contract.stock_side:
        keeper += 1
    return keeper
