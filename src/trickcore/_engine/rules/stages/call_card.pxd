# The soloist names a card aloud, and its holder is a secret partner. It may name one of its own, so the call
# proves nothing about that card. A call from a later tier shows that it holds all the earlier ones.

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, both, either, has, is_empty, minus, nothing, suit_of
)
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.sides cimport find_partner, form_sides
from trickcore._engine.rules.spec cimport CALLING, CALL_CARD, MAX_TIERS, NOBODY, RuleSpec, Stage, word_for
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.state cimport State, show
from trickcore._engine.rules.trick cimport with_trump


cdef inline Bits callable_after(
    const RuleSpec* spec, const Stage* stage, int offer, Bits hand
) noexcept nogil:
    cdef Bits cards = stage.cards
    cdef int tier
    for tier in range(MAX_TIERS):
        if not is_empty(minus(cards, hand)):
            break
        cards = either(cards, stage.tiers[tier])
    return both(cards, word_for(spec, offer).callable)


cdef inline Bits shown_by_call(const RuleSpec* spec, const Stage* stage, int card) noexcept nogil:
    cdef Bits earlier = stage.cards
    cdef int tier
    for tier in range(MAX_TIERS if card < CARD_COUNT else 0):
        if has(stage.tiers[tier], card):
            return earlier
        earlier = either(earlier, stage.tiers[tier])
    return nothing()


cdef inline Moves call_card_moves(
    const RuleSpec* spec, const Stage* stage, const State* state
) noexcept nogil:
    return card_moves(callable_after(spec, stage, state.contract.bids[state.turn], state.hands[state.turn]))


cdef inline bint play_call(const RuleSpec* spec, const Stage* stage, State* state, int card) noexcept nogil:
    state.contract.called = card
    state.has_secret_sides = True
    show(state, shown_by_call(spec, stage, card))
    find_partner(spec, state)
    if stage.names_trump:
        state.contract.play = with_trump(state.contract.play, suit_of(card))
    return True


cdef inline void play_alone(const RuleSpec* spec, const Stage* stage, State* state) noexcept nogil:
    form_sides(spec, state.contract.soloist, NOBODY, state.contract.sides)


cdef inline void describe_call_card(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = CALL_CARD, CALLING
    kind.is_aloud = True
    kind.legal_moves = call_card_moves
    kind.play = play_call
    kind.without_moves = play_alone
    kind.shown_by = shown_by_call
