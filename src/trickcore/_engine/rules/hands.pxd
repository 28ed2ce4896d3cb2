# What each seat holds, or held, worked out from the moves. These take a deal or a view.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport Bits, add, either, nothing, only, remove
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.closing cimport tricks_with_draws
from trickcore._engine.rules.melds cimport holding_for, shown_in_meld
from trickcore._engine.rules.spec cimport (
    CLOSING, DRAWS, EARLY_END, MAX_PLAYERS, NOBODY, RuleSpec, uses, word_for
)
from trickcore._engine.rules.stage_kind cimport StageKind, kind_at, open_kind
from trickcore._engine.rules.state cimport (
    State, drawer_of, place_after, play_by, play_count, plays_of, sits_out
)
from trickcore._engine.rules.swaps cimport turn_up_before


cdef inline int hand_size_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef const StageKind* kind = open_kind(spec, state)
    if kind != NULL and not kind.is_aloud:
        return kind.hand_size(spec, state, seat)
    if sits_out(state, seat):
        return state.hand_size
    # Unsigned, since the steps are negative in a view that has yet to find the leader.
    cdef bint has_played = <unsigned int>place_after(spec, state, state.leader, seat) < state.trick.size
    if uses(spec, EARLY_END | CLOSING) and spec.draw_count:  # so a trick may have had no draws after it
        return state.hand_size + tricks_with_draws(spec, state) - state.tricks_done - has_played
    return min(<int>state.hand_size, spec.trick_count - state.tricks_done) - has_played


cdef inline Bits played_by(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef Bits cards = nothing()
    cdef int trick, play
    for trick in range(0 if sits_out(state, seat) else state.tricks_done + (state.trick.size > 0)):
        play = play_by(spec, state, seat, trick)
        if play < play_count(spec, state):
            add(&cards, plays[play])
    return cards


cdef inline void undo_swaps(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    cdef int i
    for i in range(state.aside_count - 1, -1, -1):
        if aside_move(state, i) == spec.swap_move:
            remove(&hands[aside_seat(spec, state, i)], turn_up_before(spec, state, i))
            add(&hands[aside_seat(spec, state, i)], turn_up_before(spec, state, i + 1))


cdef inline void hands_before_play(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    """The hands as they were when card play began. A view cannot take out the draws that it did not see."""
    cdef int draws = state.drawn if uses(spec, DRAWS) else 0
    cdef int i
    for i in range(spec.players):
        hands[i] = either(state.hands[i], played_by(spec, state, i))
    # A card that was swapped may be drawn twice: once before the swap, and again as the last of the stock.
    if draws and draws == spec.stock_size:
        draws -= 1
        remove(&hands[drawer_of(spec, state, draws)], state.stock[draws])
    undo_swaps(spec, state, hands)
    for i in range(draws):
        remove(&hands[drawer_of(spec, state, i)], state.stock[i])


cdef inline void dealt_hands(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    cdef int index
    hands_before_play(spec, state, hands)
    if state.turn_up_taker != NOBODY:
        remove(&hands[state.turn_up_taker], state.turn_up)
    for index in range(spec.stage_count - 1, -1, -1):
        if not kind_at(spec, index).is_aloud:
            kind_at(spec, index).undo(spec, state, hands)


cdef inline Bits shown_in_aside(const RuleSpec* spec, const State* state, int aside) noexcept nogil:
    """A meld's cards, or the one given in a swap."""
    cdef Bits hands[MAX_PLAYERS]
    if aside_move(state, aside) == spec.close_move:
        return nothing()
    if aside_move(state, aside) == spec.swap_move:
        return only(turn_up_before(spec, state, aside + 1))
    if word_for(spec, aside_move(state, aside)).in_any_trick:  # it shows all its cards, however they came
        return holding_for(spec, state, aside_move(state, aside)).cards
    hands_before_play(spec, state, hands)
    cdef int seat = aside_seat(spec, state, aside)
    return shown_in_meld(spec, state, aside_move(state, aside), seat, hands[seat])
