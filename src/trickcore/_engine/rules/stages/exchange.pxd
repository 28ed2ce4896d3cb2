# One seat takes the stock, and discards as many cards. Only that seat sees either, until the deal ends. The
# others know just that the discards hold none of the stage's cards.

from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport UNKNOWN, minus, remove
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec, Stage
from trickcore._engine.rules.state cimport State, cards_at, discard_count, draw, first_discard, list_in_order


cdef inline void take_stock(const RuleSpec* spec, State* state) noexcept nogil:
    state.contract.exchanger = state.contract.keeper = state.turn
    for _ in range(spec.stock_size):
        draw(state, state.turn)


cdef inline Moves exchange_moves(const Stage* stage, const State* state) noexcept nogil:
    return card_moves(minus(state.hands[state.turn], stage.cards))


cdef inline bint play_discard(const RuleSpec* spec, State* state, int card) noexcept nogil:
    remove(&state.hands[state.turn], card)
    return discard_count(spec, state) == spec.stock_size


cdef inline void show_exchange(
    const RuleSpec* spec, const State* state, int viewer, State* view
) noexcept nogil:
    cdef int at = first_discard(spec, state)
    if viewer == NOBODY or viewer != state.contract.exchanger:
        memset(&view.moves[at], UNKNOWN, discard_count(spec, state))
        return
    memcpy(&view.moves[at], &state.moves[at], discard_count(spec, state))
    # The stock is picked up at once, so its order is not seen.
    list_in_order(cards_at(state.stock, state.drawn), view.stock)
