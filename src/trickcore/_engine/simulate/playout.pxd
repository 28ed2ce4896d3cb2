# Random play, one game at a time: the plain path that the vector kernels restate draw for draw.
# Each game has a xoshiro128+ of its own. Every decision takes one draw, forced ones too, with no
# rejection; the bias is under 5e-6.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove

from trickcore._engine.base.bits cimport CARD_COUNT, UNKNOWN, Bits, add, count, nothing, nth
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.card_play cimport awaits_card, legal_cards, play_card
from trickcore._engine.rules.deal cimport deal, legal_moves, play, start
from trickcore._engine.rules.moves cimport Moves, count_moves, nth_move
from trickcore._engine.rules.spec cimport (
    MAX_PLAYERS, TRUMP_DEALERS_LAST, TRUMP_TURN_UP, RuleSpec, default_dealer
)
from trickcore._engine.rules.state cimport BIDDING, OVER, State
from trickcore._engine.rules.trick cimport FOLLOW_FREE


cdef struct PlayoutRng:
    uint32_t word[4]


cdef inline void seed_playout(PlayoutRng* rng, uint64_t stream) noexcept nogil:
    cdef uint64_t second = scramble(stream)
    rng.word[0] = <uint32_t>stream
    rng.word[1] = stream >> 32
    rng.word[2] = <uint32_t>second
    rng.word[3] = second >> 32


cdef inline int playout_below(PlayoutRng* rng, uint32_t bound) noexcept nogil:
    cdef uint32_t random = rng.word[0] + rng.word[3]
    cdef uint32_t shifted = rng.word[1] << 9
    rng.word[2] ^= rng.word[0]
    rng.word[3] ^= rng.word[1]
    rng.word[1] ^= rng.word[2]
    rng.word[0] ^= rng.word[3]
    rng.word[2] ^= shifted
    rng.word[3] = (rng.word[3] << 11) | (rng.word[3] >> 21)
    return ((random >> 8) * bound) >> 24


cdef inline int playout_member(PlayoutRng* rng, Bits choices) noexcept nogil:
    return nth(choices, playout_below(rng, count(choices)))


cdef inline void deal_in_order(const RuleSpec* spec, State* state, PlayoutRng* rng) noexcept nogil:
    cdef uint8_t order[CARD_COUNT]
    cdef int i, skipped, card
    memcpy(order, spec.move_of, spec.deck_size)
    for i in range(spec.deck_size):
        skipped = playout_below(rng, spec.deck_size - i)
        card = order[i + skipped]
        memmove(&order[i + 1], &order[i], skipped)
        order[i] = card
    deal(spec, state, order, default_dealer(spec))


cdef inline void deal_by_holder(const RuleSpec* spec, State* state, PlayoutRng* rng) noexcept nogil:
    cdef Bits hands[MAX_PLAYERS + 1]  # the last is the stock
    cdef int room[MAX_PLAYERS]  # in this hand and the ones before it
    cdef uint8_t stock[CARD_COUNT]
    cdef int dealer = default_dealer(spec)
    cdef int turn_up = UNKNOWN
    cdef int i, seat, drawn, holder
    hands[spec.players] = nothing()
    for seat in range(spec.players):
        hands[seat] = nothing()
        room[seat] = (seat + 1) * spec.hand_size
    for i in range(spec.deck_size):
        drawn = playout_below(rng, spec.deck_size - i)
        holder = 0
        for seat in range(spec.players):
            holder += drawn >= room[seat]
            room[seat] -= drawn < room[seat]
        add(&hands[holder], spec.move_of[i])
    for i in range(spec.stock_size):
        stock[i] = nth(hands[spec.players], i)
    if spec.trump_source == TRUMP_DEALERS_LAST:
        turn_up = playout_member(rng, hands[dealer])
    start(spec, state, hands, stock, turn_up, dealer)


cdef inline int playout_move(PlayoutRng* rng, Moves choices) noexcept nogil:
    return nth_move(choices, playout_below(rng, count_moves(choices)))


cdef inline void play_out(const RuleSpec* spec, State* state, PlayoutRng* rng) noexcept nogil:
    cdef PlayoutRng local = rng[0]  # stays in registers
    while state.phase != OVER and not awaits_card(spec, state):
        play(spec, state, playout_move(&local, legal_moves(spec, state)))
    while state.phase != OVER:
        play_card(spec, state, playout_member(&local, legal_cards(spec, state)))


cdef inline void play_fresh_deal(const RuleSpec* spec, State* state, PlayoutRng* rng) noexcept nogil:
    cdef int move
    # Dealing by holder is quicker for a kernel, but leaves the stock sorted.
    if spec.trick.follow == FOLLOW_FREE or spec.trump_source == TRUMP_TURN_UP:
        deal_in_order(spec, state, rng)
    else:
        deal_by_holder(spec, state, rng)
    # A kernel's lanes stay in step, so its bidding always takes a draw for each seat.
    for _ in range(spec.players if spec.is_simple_solo else 0):
        move = playout_below(rng, 2)
        if state.phase == BIDDING:
            play(spec, state, nth_move(legal_moves(spec, state), move))
    play_out(spec, state, rng)
