# Swapping the turn-up: in sight of all, a card from the hand takes its place at the end of the stock.

from trickcore._engine.base.bits cimport UNKNOWN, Bits, add, has, nothing, remove
from trickcore._engine.rules.asides cimport aside_move, record_aside
from trickcore._engine.rules.bans cimport cards_played
from trickcore._engine.rules.moves cimport only_call
from trickcore._engine.rules.spec cimport SWAPS, RuleSpec, uses
from trickcore._engine.rules.state cimport State, allied, draws_left, winner_of


cdef inline int card_to_swap(const RuleSpec* spec, const State* state) noexcept nogil:
    """What may be given for the turn-up, or UNKNOWN."""
    if not uses(spec, SWAPS) or not draws_left(spec, state):
        return UNKNOWN
    return spec.tables.swap_for[state.turn_up]


cdef inline bint may_yet_swap(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether any seat might, now or later."""
    cdef int card = card_to_swap(spec, state)
    return card != UNKNOWN and not has(cards_played(spec, state), card)


cdef inline bint has_won_a_trick(const State* state, int seat) noexcept nogil:
    """Whether the seat's side has."""
    cdef int trick
    for trick in range(state.tricks_done):
        if allied(state, seat, winner_of(state, trick)):
            return True
    return False


cdef inline bint lacks_trick_for_swap(const RuleSpec* spec, const State* state) noexcept nogil:
    return not (has(spec.tables.swapped_without_trick, state.turn_up) or has_won_a_trick(state, state.turn))


cdef inline bint lacks_lead_for_swap(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.trick.size and has(spec.tables.swapped_on_lead, state.turn_up)


cdef inline bint is_time_to_swap(const RuleSpec* spec, const State* state) noexcept nogil:
    return not (lacks_trick_for_swap(spec, state) or lacks_lead_for_swap(spec, state))


cdef inline Bits legal_swaps(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef int card = card_to_swap(spec, state)
    if card != UNKNOWN and has(state.hands[state.turn], card) and is_time_to_swap(spec, state):
        return only_call(spec.swap_move)
    return nothing()


cdef inline void play_swap(const RuleSpec* spec, State* state) noexcept nogil:
    cdef int card = card_to_swap(spec, state)
    record_aside(spec, state, spec.swap_move)
    remove(&state.hands[state.turn], card)
    add(&state.hands[state.turn], state.turn_up)
    add(&state.shown, card)
    state.turn_up = state.stock[spec.stock_size - 1] = card


cdef inline int turn_up_before(const RuleSpec* spec, const State* state, int aside) noexcept nogil:
    cdef int card = state.first_turn_up
    cdef int i
    for i in range(aside):
        card = spec.tables.swap_for[card] if aside_move(state, i) == spec.swap_move else card
    return card
