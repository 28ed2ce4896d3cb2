# A dummy is a partner whose cards the soloist chooses. State.turn is still the dummy when its card is due.

from trickcore._engine.rules.spec cimport DUMMY, RuleSpec, uses
from trickcore._engine.rules.state cimport State, allied, is_dummy, play_count, sits_out


cdef inline void choose_dummies(const RuleSpec* spec, State* state) noexcept nogil:
    cdef int soloist = state.contract.soloist
    cdef int seat
    for seat in range(spec.players if uses(spec, DUMMY) else 0):
        if seat != soloist and allied(state, seat, soloist) and not sits_out(state, seat):
            state.contract.dummies |= 1 << seat


cdef inline int dummies_on_show(const RuleSpec* spec, const State* state) noexcept nogil:
    """A mask. They wait for the first lead, unless that has to be chosen from one of them."""
    return state.contract.dummies if play_count(spec, state) or is_dummy(state, state.turn) else 0
