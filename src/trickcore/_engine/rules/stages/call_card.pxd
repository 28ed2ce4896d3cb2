# The soloist names a card aloud, and its holder is a secret partner. It may name one of its own, so the call
# proves nothing about the cards.

from trickcore._engine.base.bits cimport Bits, both, suit_of
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.sides cimport find_partner
from trickcore._engine.rules.spec cimport RuleSpec, Stage, word_for
from trickcore._engine.rules.state cimport State


cdef inline Bits callable_after(const RuleSpec* spec, const Stage* stage, int offer) noexcept nogil:
    return both(stage.cards, word_for(spec, offer).callable)


cdef inline Moves call_card_moves(
    const RuleSpec* spec, const Stage* stage, const State* state
) noexcept nogil:
    return card_moves(callable_after(spec, stage, state.contract.bids[state.turn]))


cdef inline bint play_call(const RuleSpec* spec, const Stage* stage, State* state, int card) noexcept nogil:
    state.contract.called = card
    state.has_secret_sides = True
    find_partner(spec, state)
    if stage.names_trump:
        state.contract.trump = suit_of(card)
    return True
