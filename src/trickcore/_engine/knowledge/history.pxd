# Once a sample has every card in its place, this chooses when each was drawn. The number of ways is the same
# for every sample of a view, so choosing evenly here leaves whole deals and histories equally likely.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, both, count, either, has, is_empty, minus, only, pop_first
)
from trickcore._engine.base.rng cimport Rng, below
from trickcore._engine.knowledge.visibility cimport given_by, traced_cards
from trickcore._engine.rules.asides cimport aside_seat, plays_before_aside
from trickcore._engine.rules.hands cimport hands_before_play, shown_in_aside
from trickcore._engine.rules.spec cimport MAX_PLAYERS, TRUMP_DEALERS_LAST, TRUMP_TURN_UP, RuleSpec, seat_after
from trickcore._engine.rules.state cimport State, leader_of, plays_of, winner_of


cdef enum:
    DEALT = 255  # in place of a position in the stock, for a card of the opening hand


cdef struct Slots:
    # The unseen arrivals in a hand that are not yet matched to a card: positions in the stock, or DEALT.
    int size
    uint8_t position[CARD_COUNT >> 1]


cdef inline void match_slot(Slots* slots, Rng* rng, State* state, int card) noexcept nogil:
    cdef int chosen = below(rng, slots.size)
    if slots.position[chosen] != DEALT:
        state.stock[slots.position[chosen]] = card
    slots.size -= 1
    slots.position[chosen] = slots.position[slots.size]


cdef inline void match_aside(
    const RuleSpec* spec, int viewer, Rng* rng, State* state, int aside, Slots* slots
) noexcept nogil:
    """A card that an aside is the first to show has arrived by then, just as if it were played."""
    cdef Bits cards = minus(shown_in_aside(spec, state, aside), only(state.first_turn_up))
    cdef int seat = aside_seat(spec, state, aside)
    cdef int earlier
    cards = minus(cards, given_by(spec, state, viewer))
    for earlier in range(aside):
        cards = minus(cards, shown_in_aside(spec, state, earlier))
    while seat != viewer and not is_empty(cards):
        match_slot(&slots[seat], rng, state, pop_first(&cards))


cdef inline void sample_draws(const RuleSpec* spec, int viewer, Rng* rng, State* state) noexcept nogil:
    """Each card played is equally likely to be any of the unseen arrivals then in that hand. How many
    there are never depends on earlier choices, so every history is equally likely."""
    cdef Slots slots[MAX_PLAYERS]
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef int hidden_draws = min(<int>state.drawn, spec.stock_size - (spec.trump_source == TRUMP_TURN_UP))
    cdef Bits traced = traced_cards(spec, state, viewer)
    cdef int aside = 0
    cdef int seat, trick, place, index
    cdef Bits given = given_by(spec, state, viewer)
    cdef Bits hands[MAX_PLAYERS]
    cdef Bits hand
    for seat in range(spec.players):
        slots[seat].size = spec.hand_size - (spec.trump_source == TRUMP_DEALERS_LAST and seat == state.dealer)
        for index in range(spec.hand_size):
            slots[seat].position[index] = DEALT
    if not is_empty(given):
        hands_before_play(spec, state, hands)
        for seat in range(spec.players):
            slots[seat].size -= count(both(hands[seat], given))
    for trick in range(state.tricks_done + 1):
        # No card arrives during a trick, so the order of its asides and its plays does not matter.
        while aside < state.aside_count and plays_before_aside(state, aside) // spec.players == trick:
            match_aside(spec, viewer, rng, state, aside, slots)
            aside += 1
        for place in range(spec.players if trick < state.tricks_done else state.trick.size):
            seat = seat_after(spec, leader_of(state, trick), place)
            index = trick * spec.players + place
            if seat != viewer and not has(traced, plays[index]):
                match_slot(&slots[seat], rng, state, plays[index])
        for place in range(min(spec.players, hidden_draws - trick * spec.players)):
            seat = seat_after(spec, winner_of(state, trick), place)
            if seat != viewer:
                slots[seat].position[slots[seat].size] = trick * spec.players + place
                slots[seat].size += 1
    for seat in range(spec.players):
        hand = minus(state.hands[seat], either(traced, only(UNKNOWN)))
        while seat != viewer and not is_empty(hand):
            match_slot(&slots[seat], rng, state, pop_first(&hand))
