# What each seat holds, or held, worked out from the moves. These take a deal or a view.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport UNKNOWN, Bits, add, either, minus, nothing, remove
from trickcore._engine.rules.spec cimport PASS_CARDS, RuleSpec, steps_between, uses
from trickcore._engine.rules.stages.pass_cards cimport pass_count, passed_by, received_by
from trickcore._engine.rules.state cimport (
    DISCARDING, PASSING, State, discard_count, drawer_of, first_discard, play_by, play_count, plays_of
)


cdef inline int hand_size_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    if state.phase == DISCARDING and seat == state.turn:
        return spec.hand_size + spec.stock_size - discard_count(spec, state)
    if state.phase == PASSING:
        return spec.hand_size - pass_count(spec, state, seat)
    cdef bint has_played = steps_between(spec, state.leader, seat) < state.trick.size
    return min(spec.hand_size, spec.trick_count - state.tricks_done) - has_played


cdef inline Bits played_by(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef Bits cards = nothing()
    cdef int trick, play
    for trick in range(state.tricks_done + (state.trick.size > 0)):
        play = play_by(spec, state, seat, trick)
        if play < play_count(spec, state):
            add(&cards, plays[play])
    return cards


cdef inline void hands_before_drawing(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    """The hands as they were before any exchange or card play."""
    cdef int i
    for i in range(spec.players):
        hands[i] = either(state.hands[i], played_by(spec, state, i))
    for i in range(discard_count(spec, state)):
        add(&hands[state.contract.exchanger], state.moves[first_discard(spec, state) + i])
    for i in range(state.drawn):
        remove(&hands[drawer_of(spec, state, i)], state.stock[i])
    for i in range(spec.players):
        remove(&hands[i], UNKNOWN)


cdef inline void dealt_hands(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    cdef int seat
    hands_before_drawing(spec, state, hands)
    for seat in range(spec.players if uses(spec, PASS_CARDS) else 0):
        hands[seat] = either(minus(hands[seat], received_by(spec, state, seat)), passed_by(spec, state, seat))
