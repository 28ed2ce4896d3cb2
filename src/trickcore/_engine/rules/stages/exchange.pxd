# One seat takes the stock, and discards as many cards. Until the deal ends the others see just the discards
# that are a last resort, and the stock if the stage shows it.

from trickcore._engine.base.bits cimport UNKNOWN, Bits, add, both, either, has, is_empty, minus, remove
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.spec cimport (
    NOBODY, RuleSpec, Stage, discardable_face_down, last_resort, shows_stock
)
from trickcore._engine.rules.state cimport (
    State, cards_at, discard_count, draw, first_discard, list_in_order, show
)


cdef inline void take_stock(const RuleSpec* spec, State* state) noexcept nogil:
    state.contract.exchanger = state.contract.keeper = state.turn
    for _ in range(spec.stock_size):
        draw(state, state.turn)
    if shows_stock(spec):
        show(state, cards_at(state.stock, spec.stock_size))


cdef inline Moves exchange_moves(const Stage* stage, const State* state) noexcept nogil:
    cdef Bits allowed = minus(state.hands[state.turn], stage.cards)
    cdef Bits face_down = minus(allowed, stage.last_resort)
    return card_moves(allowed if is_empty(face_down) else face_down)


cdef inline bint play_discard(const RuleSpec* spec, State* state, int card) noexcept nogil:
    remove(&state.hands[state.turn], card)
    if has(last_resort(spec), card):
        add(&state.shown, card)
    else:
        state.untraced = either(state.untraced, both(state.shown, discardable_face_down(spec)))
        state.shown = minus(state.shown, state.untraced)
    return discard_count(spec, state) == spec.stock_size


cdef inline bint is_down_to_last_resort(const RuleSpec* spec, const State* state) noexcept nogil:
    """If so, the exchanger has no card left that could go face down."""
    cdef int made = discard_count(spec, state)
    return made > 0 and has(last_resort(spec), state.moves[first_discard(spec, state) + made - 1])


cdef inline void show_exchange(
    const RuleSpec* spec, const State* state, int viewer, State* view
) noexcept nogil:
    cdef bint is_own = viewer != NOBODY and viewer == state.contract.exchanger
    cdef int at = first_discard(spec, state)
    cdef int i
    for i in range(at, at + discard_count(spec, state)):
        view.moves[i] = state.moves[i] if is_own or has(last_resort(spec), state.moves[i]) else UNKNOWN
    if is_own or shows_stock(spec):
        # The stock is picked up at once, so its order is not seen.
        list_in_order(cards_at(state.stock, state.drawn), view.stock)
