# A second deal, from the top of the stock. It takes no move. A seat sees its own cards but not their order,
# and everybody sees who gets the turn-up.

from trickcore._engine.base.bits cimport Bits, list_in_order, minus, remove
from trickcore._engine.base.rng cimport Rng, choose_in_order, shuffle
from trickcore._engine.rules.hands cimport hands_before_play
from trickcore._engine.rules.spec cimport DEAL_MORE, MAX_PLAYERS, NOBODY, RuleSpec, Stage, seat_after
from trickcore._engine.rules.stage_kind cimport Span, StageKind
from trickcore._engine.rules.state cimport State, cards_at, dealt_more_to, draw, seat_in_role, take_turn_up


cdef inline void deal_more(const RuleSpec* spec, const Stage* stage, State* state) noexcept nogil:
    cdef int seat = state.dealer
    state.hand_size += stage.size
    if stage.takes_turn_up:
        take_turn_up(state, seat_in_role(spec, state, stage.role))
    for _ in range(spec.players):
        seat = seat_after(spec, seat, 1)
        for _ in range(dealt_more_to(spec, state, seat)):
            draw(state, seat)


cdef inline Span second_deal_to(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """Where in the stock the seat's cards were. Until they are dealt, it is empty."""
    cdef int other = seat_after(spec, state.dealer, 1)
    cdef int start = 0
    while other != seat:
        start += dealt_more_to(spec, state, other)
        other = seat_after(spec, other, 1)
    return Span(start, dealt_more_to(spec, state, seat))


cdef inline void show_second_deal(
    const RuleSpec* spec, const State* state, int viewer, State* view
) noexcept nogil:
    cdef Span own
    if viewer != NOBODY:
        own = second_deal_to(spec, state, viewer)
        list_in_order(cards_at(&state.stock[own.start], own.size), &view.stock[own.start])


cdef inline void undo_second_deal(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    cdef int seat
    for seat in range(spec.players):
        hands[seat] = minus(hands[seat], cards_at(state.stock, state.drawn))


cdef inline void sample_second_deal(const RuleSpec* spec, int viewer, Rng* rng, State* state) noexcept nogil:
    """Any of the cards that a seat began to play with may have come in it, but for the turn-up."""
    cdef Bits hands[MAX_PLAYERS]
    cdef Span dealt
    cdef int seat
    hands_before_play(spec, state, hands)
    for seat in range(spec.players):
        dealt = second_deal_to(spec, state, seat)
        if seat == viewer:
            shuffle(rng, &state.stock[dealt.start], dealt.size)
        else:
            remove(&hands[seat], state.turn_up)
            choose_in_order(rng, hands[seat], &state.stock[dealt.start], dealt.size)


cdef inline void describe_deal_more(StageKind* kind) noexcept:
    kind.mechanism = DEAL_MORE
    kind.without_moves = deal_more
    kind.show = show_second_deal
    kind.undo = undo_second_deal
    kind.sample_past = sample_second_deal
