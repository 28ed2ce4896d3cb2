# Each seat in turn lays cards face down, and they all arrive together. A seat sees those that it gives, and
# so knows where they are; and those that it gets, but not their order. These take rules with PASS_CARDS.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport UNKNOWN, Bits, either, nothing, remove
from trickcore._engine.rules.mechanisms cimport PASS_CARDS
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec, seat_after, stage_at, stage_index, steps_between
from trickcore._engine.rules.state cimport State, cards_at, list_in_order, moves_in_stage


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
    return state.stage > stage_index(spec, PASS_CARDS) and pass_steps(spec, state) != 0


cdef inline Bits received_by(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    if not passes_have_arrived(spec, state):
        return nothing()
    return passed_by(spec, state, giver_to(spec, state, seat))


cdef inline Moves pass_moves(const State* state) noexcept nogil:
    return card_moves(state.hands[state.turn])


cdef inline bint play_pass(const RuleSpec* spec, State* state, int card) noexcept nogil:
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


cdef inline void hide_received(
    const RuleSpec* spec, const State* view, int viewer, uint8_t* moves
) noexcept nogil:
    """A view keeps the cards that it got in the giver's moves, but it did not see which move was which."""
    if passes_have_arrived(spec, view):
        memset(&moves[first_pass(spec, view, giver_to(spec, view, viewer))], UNKNOWN, pass_size(spec))
