# One seat takes the stock, or just the turn-up, and discards as many cards. Until the deal ends the others
# see only the discards that are a last resort, and the stock if the stage shows it. The turn-up may not be
# discarded, so they never lose track of it.

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, add, both, either, has, is_empty, list_in_order, minus, nothing, only, remove
)
from trickcore._engine.base.rng cimport Rng, choose_in_order, shuffle
from trickcore._engine.rules.hands cimport played_by
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.places cimport THE_DISCARDS, Place, rule_out
from trickcore._engine.rules.spec cimport (
    DISCARDING, EXCHANGE, IDLE_DISCARDS, NOBODY, TAKEN_TURN_UP, RuleSpec, Stage, discardable_face_down,
    last_resort, shows_stock, stage_at, stage_index, uses, word_for
)
from trickcore._engine.rules.stage_kind cimport StageKind, shown_before_stage
from trickcore._engine.rules.state cimport (
    State, cards_at, discard_count, discards_made, draw, first_discard, show, take_turn_up
)


cdef inline bint is_stock_given_away(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef int soloist = state.contract.soloist
    return soloist != NOBODY and word_for(spec, state.contract.bids[soloist]).stock_side != NOBODY


cdef inline void take_stock(const RuleSpec* spec, State* state) noexcept nogil:
    state.contract.exchanger, state.contract.stock_side = state.turn, NOBODY
    state.contract.keeper = NOBODY if uses(spec, IDLE_DISCARDS) else state.turn
    if uses(spec, TAKEN_TURN_UP):
        take_turn_up(state, state.turn)
        return
    for _ in range(spec.stock_size):
        draw(state, state.turn)
    if shows_stock(spec):
        show(state, cards_at(state.stock, spec.stock_size))


cdef inline Moves exchange_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    cdef Bits allowed = minus(state.hands[state.turn], either(stage.cards, only(state.turn_up)))
    cdef Bits face_down = minus(allowed, stage.last_resort)
    return card_moves(allowed if is_empty(face_down) else face_down)


cdef inline bint play_discard(
    const RuleSpec* spec, const Stage* stage, State* state, int card
) noexcept nogil:
    remove(&state.hands[state.turn], card)
    if has(last_resort(spec), card):
        add(&state.shown, card)
    else:
        state.untraced = either(state.untraced, both(state.shown, discardable_face_down(spec)))
        remove(&state.untraced, state.turn_up)
        state.shown = minus(state.shown, state.untraced)
    return discard_count(spec, state) == stage.size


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


cdef inline Bits shown_by_discard(const RuleSpec* spec, const Stage* stage, int move) noexcept nogil:
    return both(only(move), stage.last_resort) if move < CARD_COUNT else nothing()


cdef inline void deduce_from_exchange(const RuleSpec* spec, const State* view, Place* places) noexcept nogil:
    cdef Place* discards = &places[THE_DISCARDS]
    cdef int seat
    discards.size, discards.known = discard_count(spec, view), discards_made(spec, view)
    rule_out(discards, minus(spec.deck, discardable_face_down(spec)))
    for seat in range(spec.players):
        if seat != view.contract.exchanger:
            rule_out(&places[seat], view.untraced)
        elif is_down_to_last_resort(spec, view):
            rule_out(&places[seat], discardable_face_down(spec))


cdef inline int hand_size_in_exchange(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef int due = stage_at(spec, state.stage).size - discard_count(spec, state)
    return spec.hand_size + due * (seat == state.turn)


cdef inline void undo_exchange(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    cdef int seat = state.contract.exchanger
    if seat != NOBODY:
        hands[seat] = either(hands[seat], discards_made(spec, state))
        hands[seat] = minus(hands[seat], cards_at(state.stock, state.drawn))


cdef inline void sample_exchange(const RuleSpec* spec, int viewer, Rng* rng, State* state) noexcept nogil:
    """Any cards that the exchanger has held may have come from the stock, unless it showed them before."""
    cdef int seat = state.contract.exchanger
    if not state.drawn:
        return
    if seat == viewer or shows_stock(spec):
        shuffle(rng, state.stock, state.drawn)
        return
    cdef Bits held = either(state.hands[seat], played_by(spec, state, seat))
    held = either(held, discards_made(spec, state))
    held = minus(held, shown_before_stage(spec, state, stage_index(spec, EXCHANGE)))
    choose_in_order(rng, held, state.stock, spec.stock_size)


cdef inline void describe_exchange(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = EXCHANGE, DISCARDING
    kind.legal_moves = exchange_moves
    kind.play = play_discard
    kind.is_skipped = is_stock_given_away
    kind.begin = take_stock
    kind.shown_by = shown_by_discard
    kind.deduce = deduce_from_exchange
    kind.show = show_exchange
    kind.hand_size = hand_size_in_exchange
    kind.undo = undo_exchange
    kind.sample_past = sample_exchange
