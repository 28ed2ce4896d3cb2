# The Fool that goes back to its owner: for nothing, for a pip, or in the French way for a pip's points. The
# French way reads the sides only once the last card has been played, so it gives no secret partner away.

from trickcore._engine.base.bits cimport FOOL, Bits, add, both, either, first, has, is_empty, nothing, remove
from trickcore._engine.rules.spec cimport (
    FRENCH_FOOL, IDLE_DISCARDS, NOBODY, PIP_FOR_FOOL, RuleSpec, seat_after, uses
)
from trickcore._engine.rules.state cimport (
    State, allied, discards_of, has_won_every_trick, holder_of, is_last_trick, next_opponent, play_of,
    table_of
)


cdef inline void add_to_pile(const RuleSpec* spec, State* state, int seat, int card) noexcept nogil:
    add(&state.piles[seat], card)
    state.points[seat] += play_of(spec, state).points[card]


cdef inline void take_from_pile(const RuleSpec* spec, State* state, int seat, int card) noexcept nogil:
    remove(&state.piles[seat], card)
    state.points[seat] -= play_of(spec, state).points[card]


cdef inline int excuse_owner(const RuleSpec* spec, const State* state) noexcept nogil:
    """The seat that holds it or has it on the table, or NOBODY."""
    cdef int place
    for place in range(state.trick.size):
        if table_of(state)[place] == FOOL:
            return seat_after(spec, state.leader, place)
    return holder_of(spec, state, FOOL)


cdef inline bint led_excuse_wins(const RuleSpec* spec, const State* state) noexcept nogil:
    """In the French way, for a trick that is complete."""
    if not is_last_trick(spec, state) or table_of(state)[0] != FOOL:
        return False
    return has_won_every_trick(state, state.leader)


cdef inline void return_excuse(const RuleSpec* spec, State* state, int winner) noexcept nogil:
    cdef int owner = excuse_owner(spec, state)
    if uses(spec, FRENCH_FOOL) and is_last_trick(spec, state):
        if not allied(state, owner, winner):
            return
        if not has_won_every_trick(state, owner):
            owner = next_opponent(spec, state, owner, owner)
    take_from_pile(spec, state, winner, FOOL)
    add_to_pile(spec, state, owner, FOOL)
    if uses(spec, FRENCH_FOOL) or (uses(spec, PIP_FOR_FOOL) and not allied(state, owner, winner)):
        state.debtor = owner
        state.creditor = winner


cdef inline bint is_in_debt(const State* state, int seat) noexcept nogil:
    """Whether the seat's side has still to pay for the excuse."""
    if state.debtor == NOBODY or allied(state, state.debtor, state.creditor):
        return False
    return allied(state, seat, state.debtor)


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
    if exchanger == NOBODY or uses(spec, IDLE_DISCARDS):
        return
    if not is_empty(pips) and allied(state, state.debtor, exchanger):
        pay_pip(spec, state, exchanger, first(pips))


cdef inline void settle_debt(const RuleSpec* spec, State* state) noexcept nogil:
    """At the end of the deal."""
    if uses(spec, PIP_FOR_FOOL):
        pay_from_discards(spec, state)
        return
    if is_in_debt(state, state.debtor):
        state.points[state.debtor] -= spec.fool_price
        state.points[state.creditor] += spec.fool_price
    state.debtor = NOBODY
