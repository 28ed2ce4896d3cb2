# The position that a kernel's lanes start from, in the kernels' form.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport UNKNOWN, count
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.closing cimport asides_before_closing, points_at_closing, tricks_won_at_closing
from trickcore._engine.rules.hands cimport played_by
from trickcore._engine.rules.ladder cimport is_on_ladder, rung_of, seat_on_rung
from trickcore._engine.rules.melds cimport bound_cards, is_meld, spares_of
from trickcore._engine.rules.move_list cimport moves_made_in_stage
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.places cimport THE_STOCK
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport (
    AUCTION, EARLY_END, EXCHANGE, HELD_CARDS, NOBODY, PLAYING, RuleSpec, Stage, call_count, default_dealer,
    seat_after, seat_before_stages, stage_at, uses
)
from trickcore._engine.rules.stages.declare cimport announcers_of
from trickcore._engine.rules.state cimport (
    Contract, State, cards_at, is_closed, leader_of, plays_of, sits_out, takers_side, winner_of
)
from trickcore._engine.simulate.kernel_forms cimport word_number, write_set
from trickcore._engine.simulate.source cimport Source, turns_taken
from trickcore._engine.simulate.tables cimport Start


cdef inline void write_fresh_start(const RuleSpec* spec, Start* start) noexcept nogil:
    start.is_fresh = True
    start.dealer = default_dealer(spec)
    start.leader = seat_before_stages(spec, start.dealer, spec.leader)
    start.row, start.stock_side = spec.usual.trump, spec.stock_side
    start.may_end_early = uses(spec, EARLY_END)
    start.first_leader = start.soloist = start.exchanger = start.keeper = start.top_bidder = NOBODY
    start.debtor = start.creditor = start.closer = NOBODY
    start.turn_up = start.first_turn_up = start.called = UNKNOWN
    memset(start.bids, UNKNOWN, sizeof(start.bids))
    memset(start.stock, UNKNOWN, sizeof(start.stock))


cdef inline void write_contract(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    cdef const Contract* contract = &state.contract
    cdef int seat
    start.row, start.first_leader, start.soloist = contract.play, contract.leader, contract.soloist
    start.exchanger, start.keeper, start.stock_side = contract.exchanger, contract.keeper, contract.stock_side
    start.called, start.sitting_out = spec.action_of[contract.called], contract.sitting_out
    start.doubles, start.passed_rounds = contract.doubles, state.passed_rounds
    start.may_end_early = contract.may_end_early if state.phase == PLAYING else uses(spec, EARLY_END)
    start.takers = seats_on_side(spec, contract.sides, takers_side(state))
    if state.has_secret_sides:  # the partner is whoever comes to play the called card
        start.takers = 1 << contract.soloist
    for seat in range(spec.players):
        start.bids[seat] = word_number(contract.bids[seat])


cdef inline void write_open_stage(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, state.stage)
    cdef const uint8_t* moves = &state.moves[state.stage_starts[state.stage]]
    cdef int i
    start.stage_moves, start.opener = moves_made_in_stage(spec, state), state.openers[state.stage]
    if is_on_ladder(spec, state):
        for i in range(count(stage.calls) if state.ladder_calls else 0):
            start.bidders[stage.offers[i] - FIRST_CALL] = seat_on_rung(spec, state, rung_of(stage, i + 1, 0))
        return
    for i in range(start.stage_moves):
        start.moves[i] = spec.action_of[moves[i]]
        if stage.kind == AUCTION:  # off the ladder, it matters only that some seat has made the bid
            start.bidders[moves[i] - FIRST_CALL] = start.opener


cdef inline void write_words_said(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    cdef int before_closing = asides_before_closing(spec, state)
    cdef int i, move, declarer
    for i in range(call_count(spec) if spec.announcing_stages else 0):
        start.said[i] = announcers_of(spec, state, FIRST_CALL + i)
    for i in range(state.aside_count):
        move, declarer = aside_move(state, i), 1 << aside_seat(spec, state, i)
        if is_meld(spec, move):
            start.said[word_number(move)] |= declarer
            start.said_before_closing[move - spec.first_meld] |= declarer if i < before_closing else 0
    write_set(spec, bound_cards(spec, state), start.bound)
    if state.contract.exchanger != NOBODY:
        write_set(spec, spares_of(spec, state, state.contract.exchanger), start.spares)


cdef inline void write_card_play(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef int i, seat
    start.turns = turns_taken(spec, state)
    for i in range(state.tricks_done):
        start.winners[i] = winner_of(state, i)
    for i in range(start.turns):
        start.played[i] = UNKNOWN
        if not state.contract.sitter_count or not sits_out(
            state, seat_after(spec, leader_of(state, i // spec.players), i % spec.players)
        ):
            start.played[i] = spec.action_of[plays[0]]
            plays += 1
    for seat in range(spec.players):
        if uses(spec, HELD_CARDS):
            write_set(spec, played_by(spec, state, seat), start.played_by[seat])
        if is_closed(state):
            start.points_at_closing[seat] = points_at_closing(spec, state, seat) & 255
            start.tricks_at_closing[seat] = tricks_won_at_closing(spec, state, seat)


cdef inline void write_position(const RuleSpec* spec, const State* state, Start* start) noexcept nogil:
    """Takes a game or a view that is not over."""
    cdef int i
    start.dealer, start.stage, start.turn, start.leader = state.dealer, state.stage, state.turn, state.leader
    start.turn_up, start.first_turn_up = spec.action_of[state.turn_up], spec.action_of[state.first_turn_up]
    start.drawn, start.closer = state.drawn, state.closer
    start.top_bidder, start.out_of_auction = state.top_bidder, state.out_of_auction
    start.debtor, start.creditor = state.debtor, state.creditor
    for i in range(spec.players):
        write_set(spec, state.hands[i], start.hands[i])
        write_set(spec, state.piles[i], start.piles[i])
        start.points[i], start.carry[i] = state.points[i] & 255, state.carry[i]
    for i in range(state.drawn, spec.stock_size):
        start.stock[i] = spec.action_of[state.stock[i]]
    if uses(spec, EXCHANGE) and not state.drawn:
        write_set(spec, cards_at(state.stock, spec.stock_size), start.hands[<int>THE_STOCK])
    write_contract(spec, state, start)
    write_words_said(spec, state, start)
    if state.phase == PLAYING:
        write_card_play(spec, state, start)
    else:
        write_open_stage(spec, state, start)


cdef inline void write_start(const Source* source, Start* start) noexcept nogil:
    memset(start, 0, sizeof(Start))
    memset(start.bidders, NOBODY, sizeof(start.bidders))
    start.pool = source.pool
    if source.is_fresh:
        write_fresh_start(source.spec, start)
    else:
        write_position(source.spec, &source.state, start)
