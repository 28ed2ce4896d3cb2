# Each seat in turn lays cards face down, and they all arrive together. A seat sees those that it gives, and
# so knows where they are; and those that it gets, but not their order. These take rules with PASS_CARDS.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport UNKNOWN, Bits, either, list_in_order, minus, nothing, remove
from trickcore._engine.base.rng cimport Rng, choose_in_order, shuffle
from trickcore._engine.rules.hands cimport hands_before_play
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.places cimport Place
from trickcore._engine.rules.spec cimport (
    MAX_PLAYERS, NOBODY, PASSING, PASS_CARDS, RuleSpec, Stage, seat_after, stage_at, stage_index,
    steps_between
)
from trickcore._engine.rules.stage_kind cimport Span, StageKind
from trickcore._engine.rules.state cimport State, cards_at, moves_in_stage


cdef inline int pass_size(const RuleSpec* spec) noexcept nogil:
    return stage_at(spec, stage_index(spec, PASS_CARDS)).size


cdef inline int pass_steps(const RuleSpec* spec, const State* state) noexcept nogil:
    """With 0, nobody passes in this deal."""
    return stage_at(spec, stage_index(spec, PASS_CARDS)).steps[state.dealer]


cdef inline int receiver_from(const RuleSpec* spec, const State* state, int giver) noexcept nogil:
    return seat_after(spec, giver, pass_steps(spec, state))


cdef inline int giver_to(const RuleSpec* spec, const State* state, int receiver) noexcept nogil:
    return seat_after(spec, receiver, spec.players - pass_steps(spec, state))


cdef inline int passes_before(const RuleSpec* spec, const State* state, int giver) noexcept nogil:
    return steps_between(spec, seat_after(spec, state.dealer, 1), giver) * pass_size(spec)


cdef inline int first_pass(const RuleSpec* spec, const State* state, int giver) noexcept nogil:
    """Its place among the moves."""
    return state.stage_starts[stage_index(spec, PASS_CARDS)] + passes_before(spec, state, giver)


cdef inline int pass_count(const RuleSpec* spec, const State* state, int giver) noexcept nogil:
    cdef int since = moves_in_stage(state, stage_index(spec, PASS_CARDS)) - passes_before(spec, state, giver)
    return min(max(since, 0), pass_size(spec))


cdef inline Bits passed_by(const RuleSpec* spec, const State* state, int giver) noexcept nogil:
    return cards_at(&state.moves[first_pass(spec, state, giver)], pass_count(spec, state, giver))


cdef inline bint passes_have_arrived(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef int index = stage_index(spec, PASS_CARDS)
    return state.stage > index and moves_in_stage(state, index) > 0


cdef inline Bits received_by(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    if not passes_have_arrived(spec, state):
        return nothing()
    return passed_by(spec, state, giver_to(spec, state, seat))


cdef inline bint nobody_passes(const RuleSpec* spec, const State* state) noexcept nogil:
    return not pass_steps(spec, state)


cdef inline Moves pass_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    return card_moves(state.hands[state.turn])


cdef inline bint play_pass(const RuleSpec* spec, const Stage* stage, State* state, int card) noexcept nogil:
    cdef int giver = state.turn
    cdef int receiver
    remove(&state.hands[giver], card)
    if pass_count(spec, state, giver) < pass_size(spec):
        return False
    if giver != state.dealer:
        state.turn = seat_after(spec, giver, 1)
        return False
    for giver in range(spec.players):
        receiver = receiver_from(spec, state, giver)
        state.hands[receiver] = either(state.hands[receiver], passed_by(spec, state, giver))
    return True


cdef inline void show_passes(
    const RuleSpec* spec, const State* state, int viewer, State* view
) noexcept nogil:
    cdef int at = state.stage_starts[stage_index(spec, PASS_CARDS)]
    memset(&view.moves[at], UNKNOWN, moves_in_stage(state, stage_index(spec, PASS_CARDS)))
    if viewer == NOBODY:
        return
    at = first_pass(spec, state, viewer)
    memcpy(&view.moves[at], &state.moves[at], pass_count(spec, state, viewer))
    at = first_pass(spec, state, giver_to(spec, state, viewer))
    list_in_order(received_by(spec, state, viewer), &view.moves[at])


cdef inline Span passes_to(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef int size = pass_size(spec) if passes_have_arrived(spec, state) else 0
    return Span(first_pass(spec, state, giver_to(spec, state, seat)), size)


cdef inline void deduce_from_passes(const RuleSpec* spec, const State* view, Place* places) noexcept nogil:
    """Passed cards count as the giver's until they arrive."""
    cdef int seat
    for seat in range(spec.players if view.phase == PASSING else 0):
        places[seat].size += pass_count(spec, view, seat)
        places[seat].known = either(places[seat].known, passed_by(spec, view, seat))


cdef inline int hand_size_in_passing(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    return spec.hand_size - pass_count(spec, state, seat)


cdef inline void undo_passes(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    cdef int seat
    for seat in range(spec.players):
        hands[seat] = either(minus(hands[seat], received_by(spec, state, seat)), passed_by(spec, state, seat))


cdef inline void sample_laid_down(
    const RuleSpec* spec, const State* view, int viewer, Rng* rng, State* state
) noexcept nogil:
    """While the passing goes on, takes each seat's passed cards out of the unknown part of its hand."""
    cdef uint8_t* passed
    cdef Bits unknown
    cdef int giver
    for giver in range(spec.players):
        passed = &state.moves[first_pass(spec, state, giver)]
        if giver != viewer:
            unknown = minus(state.hands[giver], view.hands[giver])
            choose_in_order(rng, unknown, passed, pass_count(spec, state, giver))
            state.hands[giver] = minus(state.hands[giver], passed_by(spec, state, giver))


cdef inline void sample_passes(const RuleSpec* spec, int viewer, Rng* rng, State* state) noexcept nogil:
    """Any of the cards that a seat began to play with may have been passed to it."""
    cdef Bits hands[MAX_PLAYERS]
    cdef uint8_t* passed
    cdef int giver, receiver
    if not passes_have_arrived(spec, state):
        return
    hands_before_play(spec, state, hands)
    for giver in range(spec.players):
        receiver = receiver_from(spec, state, giver)
        passed = &state.moves[first_pass(spec, state, giver)]
        if receiver == viewer:
            shuffle(rng, passed, pass_size(spec))
        elif giver != viewer:
            choose_in_order(rng, hands[receiver], passed, pass_size(spec))


cdef inline void describe_pass_cards(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = PASS_CARDS, PASSING
    kind.legal_moves = pass_moves
    kind.play = play_pass
    kind.is_skipped = nobody_passes
    kind.deduce = deduce_from_passes
    kind.show = show_passes
    kind.hand_size = hand_size_in_passing
    kind.undo = undo_passes
    kind.sample_past = sample_passes
    kind.sample_present = sample_laid_down
    kind.arrivals = passes_to
