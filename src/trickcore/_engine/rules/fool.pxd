# The Fool that is paid for: it goes back to its owner, whose side gives the trick's winner a pip.

from trickcore._engine.base.bits cimport FOOL, Bits, add, both, either, first, has, is_empty, nothing, remove
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec, seat_after
from trickcore._engine.rules.state cimport State, allied, discards_of, table_of


cdef inline void add_to_pile(const RuleSpec* spec, State* state, int seat, int card) noexcept nogil:
    add(&state.piles[seat], card)
    state.points[seat] += spec.trick.points[card]


cdef inline void take_from_pile(const RuleSpec* spec, State* state, int seat, int card) noexcept nogil:
    remove(&state.piles[seat], card)
    state.points[seat] -= spec.trick.points[card]


cdef inline void return_excuse(const RuleSpec* spec, State* state, int winner) noexcept nogil:
    cdef int place = 0
    while table_of(state)[place] != FOOL:
        place += 1
    cdef int owner = seat_after(spec, state.leader, place)
    take_from_pile(spec, state, winner, FOOL)
    add_to_pile(spec, state, owner, FOOL)
    if not allied(state, owner, winner):
        state.debtor = owner
        state.creditor = winner


cdef inline void pay_pip(const RuleSpec* spec, State* state, int payer, int pip) noexcept nogil:
    add_to_pile(spec, state, state.creditor, pip)
    state.pip = pip
    state.payer = payer
    state.debtor = NOBODY


cdef inline void pay_from_piles(const RuleSpec* spec, State* state) noexcept nogil:
    cdef Bits pooled = nothing()
    cdef int seat, pip
    for seat in range(spec.players):
        if allied(state, seat, state.debtor):
            pooled = either(pooled, both(state.piles[seat], spec.pips))
    if is_empty(pooled):
        return
    pip = first(pooled)
    for seat in range(spec.players):
        if has(state.piles[seat], pip):
            take_from_pile(spec, state, seat, pip)
            pay_pip(spec, state, seat, pip)
            return


cdef inline void pay_from_discards(const RuleSpec* spec, State* state) noexcept nogil:
    """Only at the end, since it would show one of them."""
    cdef Bits pips = both(discards_of(spec, state), spec.pips)
    cdef int exchanger = state.contract.exchanger
    if exchanger != NOBODY and not is_empty(pips) and allied(state, state.debtor, exchanger):
        pay_pip(spec, state, exchanger, first(pips))
