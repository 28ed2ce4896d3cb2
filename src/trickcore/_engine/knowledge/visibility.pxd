# What one seat can see. A view is a blank State with just that copied into it, so a new field stays hidden
# until it is added here. Other hands have only the cards seen to be in them, and unseen draws and discards
# read UNKNOWN. A spectator is NOBODY. Each function gives the same answer for a deal and for its view.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, both, either, is_empty, minus, nothing, only, pop_first
)
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.state cimport (
    NOBODY, OVER, TRUMP_TURN_UP, RuleSpec, State, all_piles, allied, cards_at, discard_count, discards_of,
    leader_of, play_count, plays_of, ranking_of, seat_after, steps_between, table_of, winner_of
)
from trickcore._engine.rules.trick cimport Ranking, Trick, clear_trick, lay, ruled_out_by


cdef inline bint sees_hand(const RuleSpec* spec, const State* state, int viewer, int seat) noexcept nogil:
    if viewer == seat:
        return True
    return (
        spec.partners_look and viewer != NOBODY and state.drawn == spec.stock_size
        and allied(spec, state, viewer, seat)
    )


cdef inline Bits known_cards(const RuleSpec* spec, const State* state, int viewer, int seat) noexcept nogil:
    if sees_hand(spec, state, viewer, seat):
        return state.hands[seat]
    return both(state.hands[seat], only(state.turn_up))


cdef inline Bits known_discards(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    return discards_of(spec, state) if viewer == state.soloist or state.phase == OVER else nothing()


cdef inline Bits unseen_cards(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    cdef Bits seen = either(all_piles(spec, state), cards_at(table_of(state), state.trick.size))
    cdef int seat
    seen = either(seen, either(only(state.turn_up), known_discards(spec, state, viewer)))
    for seat in range(spec.players):
        if sees_hand(spec, state, viewer, seat):
            seen = either(seen, state.hands[seat])
    return minus(spec.trick.deck, seen)


cdef inline void copy_public_facts(const State* state, State* view) noexcept nogil:
    view.points, view.voids, view.winners, view.trick = state.points, state.voids, state.winners, state.trick
    view.phase, view.turn, view.leader, view.dealer = state.phase, state.turn, state.leader, state.dealer
    view.soloist, view.trump, view.turn_up = state.soloist, state.trump, state.turn_up
    view.move_count, view.bid_count = state.move_count, state.bid_count
    view.tricks_done, view.drawn = state.tricks_done, state.drawn
    view.debtor, view.creditor, view.pip, view.payer = state.debtor, state.creditor, state.pip, state.payer


cdef inline void copy_view(const RuleSpec* spec, const State* state, int viewer, State* view) noexcept nogil:
    """Writes a seat's view of a deal into another State."""
    cdef int seat, position
    cdef int trick = 0
    cdef int round_start = 0
    cdef Bits monte
    memset(view, 0, sizeof(State))
    copy_public_facts(state, view)
    for seat in range(spec.players):
        view.hands[seat] = known_cards(spec, state, viewer, seat)
        view.piles[seat] = state.piles[seat]
    cdef int plays_from = state.move_count - play_count(spec, state)
    memcpy(view.moves, state.moves, state.bid_count)
    memcpy(&view.moves[plays_from], &state.moves[plays_from], play_count(spec, state))
    memset(view.stock, UNKNOWN, spec.stock_size)
    if spec.trump_source == TRUMP_TURN_UP:
        view.stock[spec.stock_size - 1] = state.turn_up
    if spec.bidding:
        if viewer != state.soloist:
            memset(&view.moves[state.bid_count], UNKNOWN, discard_count(spec, state))
            return
        memcpy(&view.moves[state.bid_count], &state.moves[state.bid_count], discard_count(spec, state))
        # The monte is picked up at once, so its order is not seen.
        monte = cards_at(state.stock, state.drawn)
        position = 0
        while not is_empty(monte):
            view.stock[position] = pop_first(&monte)
            position += 1
    elif viewer != NOBODY:
        while round_start < state.drawn:
            position = round_start + steps_between(spec, winner_of(state, trick), viewer)
            view.stock[position] = state.stock[position]
            round_start += spec.players
            trick += 1


cdef inline void ruled_out(const RuleSpec* spec, const State* state, Bits* lacking) noexcept nogil:
    """Writes, by seat, the cards that its plays have shown it not to hold."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef Trick trick
    cdef int seat, play
    cdef int number = 0
    for seat in range(spec.players):
        lacking[seat] = nothing()
    clear_trick(&trick)
    for play in range(play_count(spec, state)):
        seat = seat_after(spec, leader_of(spec, state, number), trick.size)
        lacking[seat] = either(lacking[seat], ruled_out_by(spec.trick, ranking, &trick, plays[play]))
        lay(ranking, &trick, plays[play])
        if trick.size == spec.players:
            clear_trick(&trick)
            number += 1


cdef inline uint64_t view_hash(const RuleSpec* spec, const State* state, uint64_t key) noexcept nogil:
    """Mixes what the seat to move can see into a key, so that a player's chance events depend on its
    view alone."""
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef Bits hand = state.hands[state.turn]
    cdef int i
    key = scramble(scramble(scramble(key) ^ hand.low) ^ hand.high)
    for i in range(play_count(spec, state)):
        key = key * 131 + plays[i]
    return scramble(key ^ (state.move_count | state.turn << 8 | state.dealer << 16 | state.turn_up << 24))
