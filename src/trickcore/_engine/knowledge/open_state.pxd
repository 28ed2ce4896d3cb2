# A deal with all its cards open, as bytes: a spectator's observation, and then what that leaves hidden.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.knowledge.observation cimport Layout, Spread, has_discards, observe, write_cards
from trickcore._engine.knowledge.visibility cimport given_by
from trickcore._engine.rules.spec cimport AUCTION, DEAL_MORE, DRAWS, NOBODY, RuleSpec, uses
from trickcore._engine.rules.state cimport State, discards_of, side_of, stock_left, takers_side


cdef struct HiddenLayout:
    # Where each part starts.
    int hands, stock, all_discards, all_passed, takers
    int size


cdef inline void lay_out_hidden(const RuleSpec* spec, const Layout* seen, HiddenLayout* at) noexcept nogil:
    cdef int plane = spec.deck_size
    at.hands = seen.size
    at.stock = at.hands + plane * spec.players
    at.all_discards = at.stock + plane * (spec.stock_size > 0)
    at.all_passed = at.all_discards + plane * has_discards(spec)
    at.takers = at.all_passed + (seen.received - seen.passed) * spec.players
    at.size = at.takers + spec.players * uses(spec, AUCTION)


cdef inline void write_open_state(
    const RuleSpec* spec, const Layout* seen, const HiddenLayout* at, Spread spread, const State* state,
    uint8_t* out
) noexcept nogil:
    """Like observe(), it may write SPREAD_SLACK bytes past the end."""
    cdef bint is_in_order = uses(spec, DRAWS | DEAL_MORE)
    cdef int seat, place
    observe(spec, seen, spread, state, NOBODY, out)
    memset(out + at.hands, 0, at.size - at.hands)
    for seat in range(spec.players):
        write_cards(spec, out + at.hands + seat * spec.deck_size, state.hands[seat])
        write_cards(spec, out + at.all_passed + seat * spec.deck_size, given_by(spec, state, seat))
        if uses(spec, AUCTION):
            out[at.takers + seat] = side_of(state, seat) == takers_side(state)
    for place in range(stock_left(spec, state)):
        out[at.stock + spec.action_of[state.stock[state.drawn + place]]] = 1 + place * is_in_order
    if has_discards(spec):
        write_cards(spec, out + at.all_discards, discards_of(spec, state))
