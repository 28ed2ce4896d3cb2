"""The state machine: the deal, then each stage in turn, then card play."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport CARD_COUNT, UNKNOWN, Bits, either, minus, nothing, only, suit_of
from trickcore._engine.base.rng cimport Rng, shuffle
from trickcore._engine.rules.card_play cimport legal_cards, play_card
from trickcore._engine.rules.hands cimport dealt_hands
from trickcore._engine.rules.mechanisms cimport (
    ANNOUNCE, ANNOUNCING, ASIDES, AUCTION, BIDDING, CALLING, CALL_CARD, DISCARDING, EXCHANGE, NAME_TRUMP,
    NAMING_TRUMP, OVER, PASSING, PASS_CARDS, PLAYING, SWAPS, TRICK_BIDS, Mechanisms
)
from trickcore._engine.rules.melds cimport legal_melds, play_meld
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, card_moves, moves_of
from trickcore._engine.rules.spec cimport (
    MAX_PLAYERS, NOBODY, TRUMP_DEALERS_LAST, TRUMP_FIXED, TRUMP_TURN_UP, RuleSpec, Stage, seat_before_stages,
    stage_at, stage_index, uses
)
from trickcore._engine.rules.stages.announce cimport announce_moves, play_announcement
from trickcore._engine.rules.stages.auction cimport auction_moves, play_in_auction
from trickcore._engine.rules.stages.call_card cimport call_card_moves, play_call
from trickcore._engine.rules.stages.exchange cimport exchange_moves, play_discard, take_stock
from trickcore._engine.rules.stages.name_trump cimport play_trump, trump_moves
from trickcore._engine.rules.stages.pass_cards cimport pass_moves, pass_steps, play_pass
from trickcore._engine.rules.stages.trick_bids cimport play_trick_bid, trick_bid_moves
from trickcore._engine.rules.state cimport NO_SIDE, Contract, State, cards_at, record_move, seat_in_role
from trickcore._engine.rules.swaps cimport legal_swaps, play_swap
from trickcore._engine.rules.trick cimport clear_trick


cdef void start(
    const RuleSpec* spec, State* state, const Bits* hands, const uint8_t* stock, int turn_up, int dealer
) noexcept nogil:
    cdef Contract* contract = &state.contract
    cdef int seat
    memset(state, 0, sizeof(State))
    memcpy(state.stock, stock, spec.stock_size)
    for seat in range(spec.players):
        state.hands[seat] = hands[seat]
        contract.sides[seat] = NO_SIDE + seat if uses(spec, AUCTION) else spec.side[seat]
        contract.bids[seat] = UNKNOWN
    contract.play = spec.usual.trump if spec.trump_source == TRUMP_FIXED else suit_of(turn_up)
    contract.leader = contract.soloist = contract.exchanger = contract.keeper = NOBODY
    contract.stock_side = spec.stock_side
    state.top_bidder = state.thrower = state.debtor = state.creditor = state.payer = NOBODY
    contract.called = state.pip = UNKNOWN
    clear_trick(&state.trick)
    state.dealer = dealer
    state.leader = seat_before_stages(spec, dealer, spec.leader)
    state.turn_up = state.first_turn_up = turn_up
    state.shown = minus(only(turn_up), only(UNKNOWN))
    begin_stage(spec, state)


cdef void deal(const RuleSpec* spec, State* state, const uint8_t* order, int dealer) noexcept nogil:
    cdef Bits hands[MAX_PLAYERS]
    cdef int seat
    cdef int turn_up = UNKNOWN
    for seat in range(spec.players):
        hands[seat] = cards_at(order + seat * spec.hand_size, spec.hand_size)
    if spec.trump_source == TRUMP_TURN_UP:
        turn_up = order[spec.deck_size - 1]
    elif spec.trump_source == TRUMP_DEALERS_LAST:
        turn_up = order[(dealer + 1) * spec.hand_size - 1]
    start(spec, state, hands, order + spec.players * spec.hand_size, turn_up, dealer)


cdef void deal_shuffled(const RuleSpec* spec, State* state, Rng* rng, int dealer) noexcept nogil:
    cdef uint8_t order[CARD_COUNT]
    memcpy(order, spec.move_of, spec.deck_size)
    shuffle(rng, order, spec.deck_size)
    deal(spec, state, order, dealer)


cdef void rewind(const RuleSpec* spec, const State* state, State* opening) noexcept nogil:
    cdef Bits hands[MAX_PLAYERS]
    dealt_hands(spec, state, hands)
    start(spec, opening, hands, state.stock, state.first_turn_up, state.dealer)
    if uses(spec, SWAPS):
        opening.stock[spec.stock_size - 1] = state.first_turn_up


cdef inline int phase_of(Mechanisms kind) noexcept nogil:
    if kind == AUCTION or kind == TRICK_BIDS:
        return BIDDING
    if kind == NAME_TRUMP:
        return NAMING_TRUMP
    if kind == CALL_CARD:
        return CALLING
    if kind == EXCHANGE:
        return DISCARDING
    return ANNOUNCING if kind == ANNOUNCE else PASSING


cdef inline void leave_stage(State* state) noexcept nogil:
    state.stage += 1
    state.stage_starts[state.stage] = state.move_count


cdef inline bint is_skipped(const RuleSpec* spec, const State* state) noexcept nogil:
    if uses(spec, PASS_CARDS) and state.stage == stage_index(spec, PASS_CARDS):
        return not pass_steps(spec, state)
    cdef bint is_exchange = uses(spec, EXCHANGE) and state.stage == stage_index(spec, EXCHANGE)
    return is_exchange and state.contract.stock_side != NOBODY


cdef void begin_stage(const RuleSpec* spec, State* state) noexcept nogil:
    if is_skipped(spec, state):
        leave_stage(state)
    if state.stage == spec.stage_count:
        if state.contract.leader == NOBODY:
            state.contract.leader = seat_in_role(spec, state, spec.leader)
        state.phase = PLAYING
        state.turn = state.leader = state.contract.leader
        return
    cdef const Stage* stage = stage_at(spec, state.stage)
    state.phase = phase_of(stage.kind)
    state.turn = seat_in_role(spec, state, stage.role)
    if stage.kind == EXCHANGE:
        take_stock(spec, state)


cdef int sought_card(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.leader if state.phase == PLAYING else stage_at(spec, state.stage).role


cdef inline Bits legal_asides(const RuleSpec* spec, const State* state) noexcept nogil:
    return either(legal_melds(spec, state), legal_swaps(spec, state)) if uses(spec, ASIDES) else nothing()


cdef Moves legal_moves(const RuleSpec* spec, const State* state) noexcept nogil:
    if state.phase == PLAYING:
        return moves_of(legal_cards(spec, state), legal_asides(spec, state))
    if state.phase == OVER:
        return card_moves(nothing())
    cdef const Stage* stage = stage_at(spec, state.stage)
    if stage.kind == AUCTION:
        return auction_moves(spec, stage, state)
    if stage.kind == TRICK_BIDS:
        return trick_bid_moves(spec, stage, state)
    if stage.kind == NAME_TRUMP:
        return trump_moves(stage)
    if stage.kind == CALL_CARD:
        return call_card_moves(spec, stage, state)
    if stage.kind == EXCHANGE:
        return exchange_moves(stage, state)
    return announce_moves(spec, stage) if stage.kind == ANNOUNCE else pass_moves(state)


cdef inline bint play_in_stage(const RuleSpec* spec, State* state, int move) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, state.stage)
    record_move(state, move)
    if stage.kind == AUCTION:
        return play_in_auction(spec, stage, state, move)
    if stage.kind == TRICK_BIDS:
        return play_trick_bid(spec, state, move)
    if stage.kind == NAME_TRUMP:
        return play_trump(spec, stage, state, move)
    if stage.kind == CALL_CARD:
        return play_call(spec, stage, state, move)
    if stage.kind == EXCHANGE:
        return play_discard(spec, state, move)
    if stage.kind == ANNOUNCE:
        return play_announcement(spec, stage, state, move)
    return play_pass(spec, state, move)


cdef void play(const RuleSpec* spec, State* state, int move) noexcept nogil:
    if state.phase != PLAYING:
        if play_in_stage(spec, state, move):
            leave_stage(state)
            begin_stage(spec, state)
    elif move < FIRST_CALL:
        play_card(spec, state, move)
    elif move == spec.swap_move:
        play_swap(spec, state)
    else:
        play_meld(spec, state, move)
