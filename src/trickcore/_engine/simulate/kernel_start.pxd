# The position that a kernel's lanes start from, in the kernels' form.

from libc.string cimport memset

from trickcore._engine.base.bits cimport UNKNOWN
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.melds cimport is_meld
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.places cimport THE_STOCK
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport (
    ANNOUNCE, EXCHANGE, NOBODY, PLAYING, RuleSpec, call_count, default_dealer, seat_before_stages, uses
)
from trickcore._engine.rules.stages.declare cimport announcers_of
from trickcore._engine.rules.state cimport (
    Contract, State, cards_at, moves_in_stage, play_count, play_of, plays_of, winner_of
)
from trickcore._engine.simulate.kernel_rules cimport word_number, write_set
from trickcore._engine.simulate.source cimport Source
from trickcore._engine.simulate.tables cimport Start


cdef inline void write_fresh_start(const RuleSpec* spec, Start* start) noexcept nogil:
    start.is_fresh = True
    start.dealer = default_dealer(spec)
    start.leader = seat_before_stages(spec, start.dealer, spec.leader)
    start.trump, start.stock_side = spec.usual.trump, spec.stock_side
    start.first_leader = start.soloist = start.exchanger = start.top_bidder = NOBODY
    start.debtor = start.creditor = NOBODY
    start.turn_up = start.called = UNKNOWN
    memset(start.bids, UNKNOWN, sizeof(start.bids))
    memset(start.stock, UNKNOWN, sizeof(start.stock))


cdef inline void write_contract(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    cdef const Contract* contract = &state.contract
    cdef int seat
    start.trump, start.first_leader = play_of(spec, state).trump, contract.leader
    start.soloist = contract.soloist
    start.exchanger, start.stock_side = contract.exchanger, contract.stock_side
    start.called = spec.action_of[contract.called]
    # A secret partner is whoever comes to play the called card.
    start.takers = 1 << contract.soloist if state.has_secret_sides else seats_on_side(spec, contract.sides, 0)
    for seat in range(spec.players):
        start.bids[seat] = word_number(contract.bids[seat])


cdef inline void write_past(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    cdef int i
    start.stage, start.plays = state.stage, play_count(spec, state)
    start.stage_moves = 0 if state.phase == PLAYING else moves_in_stage(state, state.stage)
    for i in range(start.stage_moves):
        start.moves[i] = spec.action_of[state.moves[state.stage_starts[state.stage] + i]]
    for i in range(start.plays):
        start.played[i] = spec.action_of[plays_of(spec, state)[i]]
    for i in range(state.tricks_done):
        start.winners[i] = winner_of(state, i)
    for i in range(call_count(spec) if uses(spec, ANNOUNCE) else 0):
        if announcers_of(spec, state, FIRST_CALL + i) != 0:
            start.said[i] = 1 << state.contract.soloist
    for i in range(state.aside_count):
        start.said[word_number(aside_move(state, i))] |= (
            is_meld(spec, aside_move(state, i)) << aside_seat(spec, state, i)
        )


cdef inline void write_position(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    """Takes a game or a view that is not over."""
    cdef int i
    start.dealer, start.turn, start.leader = state.dealer, state.turn, state.leader
    start.turn_up, start.drawn = spec.action_of[state.turn_up], state.drawn
    start.top_bidder, start.out_of_auction = state.top_bidder, state.out_of_auction
    start.debtor, start.creditor = state.debtor, state.creditor
    for i in range(spec.players):
        write_set(spec, state.hands[i], start.hands[i])
        write_set(spec, state.piles[i], start.piles[i])
        start.points[i], start.carry[i] = state.points[i] & 255, state.carry[i]
    for i in range(state.drawn, spec.draw_count):
        start.stock[i] = spec.action_of[state.stock[i]]
    if uses(spec, EXCHANGE) and not state.drawn:
        write_set(spec, cards_at(state.stock, spec.stock_size), start.hands[<int>THE_STOCK])
    write_contract(spec, state, start)
    write_past(spec, state, start)


cdef inline void write_start(const Source* source, Start* start) noexcept nogil:
    memset(start, 0, sizeof(Start))
    start.pool = source.pool
    if source.is_fresh:
        write_fresh_start(source.spec, start)
    else:
        write_position(source.spec, &source.state, start)
