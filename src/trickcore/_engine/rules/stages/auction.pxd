# Rising bids for the right to be the soloist. Everybody hears them, and they prove nothing about the cards.
# The word that throws the deal in does: it shows the holding that allows it.

from trickcore._engine.base.bits cimport UNKNOWN, Bits, count, either, nothing
from trickcore._engine.rules.holdings cimport satisfies
from trickcore._engine.rules.moves cimport (
    NO_SUCH_CALL, Moves, call_moves, has_move, has_moves, only_call, pop_move
)
from trickcore._engine.rules.offers cimport take_effect
from trickcore._engine.rules.places cimport Place, rule_out
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, CALL_CARD, NOBODY, RuleSpec, Stage, Word, seat_after, uses, word_for
)
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.state cimport State, end_deal, show


cdef inline int standing_bid(const State* state) noexcept nogil:
    return state.contract.bids[state.top_bidder]


cdef inline int standing_rank(const RuleSpec* spec, const State* state) noexcept nogil:
    return 0 if state.top_bidder == NOBODY else word_for(spec, standing_bid(state)).rank


cdef inline Moves auction_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    cdef Moves offers = call_moves(stage.calls)
    cdef Moves made = call_moves(nothing())
    cdef Bits legal = only_call(spec.pass_move)
    cdef int standing = standing_rank(spec, state)
    cdef const Word* word
    cdef int i, move
    for i in range(state.stage_starts[state.stage], state.move_count):
        made.calls = either(made.calls, only_call(state.moves[i]))
    while has_moves(offers):
        move = pop_move(&offers)
        word = word_for(spec, move)
        if word.rank > standing and (word.needs == UNKNOWN or has_move(made, word.needs)):
            legal = either(legal, only_call(move))
    cdef bint has_word = stage.throw_in != NO_SUCH_CALL
    if has_word and satisfies(&spec.tables.throw_in, state.hands[state.turn], nothing()):
        legal = either(legal, only_call(stage.throw_in))
    return call_moves(legal)


cdef inline int lowest_offer(const RuleSpec* spec, const Stage* stage) noexcept nogil:
    cdef Moves offers = call_moves(stage.calls)
    cdef int move = pop_move(&offers)
    while word_for(spec, move).rank != 1:
        move = pop_move(&offers)
    return move


cdef inline void close_auction(const RuleSpec* spec, const Stage* stage, State* state) noexcept nogil:
    if state.top_bidder == NOBODY:
        state.top_bidder, state.contract.bids[state.dealer] = state.dealer, lowest_offer(spec, stage)
    state.contract.soloist = state.top_bidder
    if word_for(spec, standing_bid(state)).stock_side != NOBODY:
        state.contract.stock_side = word_for(spec, standing_bid(state)).stock_side
    if uses(spec, CALL_CARD):
        state.contract.sides[state.top_bidder] = 0
    else:
        form_sides(spec, state.top_bidder, NOBODY, state.contract.sides)
    take_effect(spec, state, state.top_bidder, standing_bid(state))


cdef inline bint play_in_auction(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    cdef int waiting = (1 << spec.players) - 1
    if move == stage.throw_in:
        state.thrower = state.turn
        show(state, spec.tables.throw_in.cards)
        end_deal(state)
        return False
    if move == spec.pass_move or stage.once:
        state.out_of_auction |= 1 << state.turn
    if move != spec.pass_move:
        state.top_bidder, state.contract.bids[state.turn] = state.turn, move
    waiting &= ~(state.out_of_auction | 1 << state.top_bidder)
    if waiting and standing_rank(spec, state) < count(stage.calls):
        state.turn = seat_after(spec, state.turn, 1)
        while not (waiting >> state.turn) & 1:
            state.turn = seat_after(spec, state.turn, 1)
        return False
    if state.top_bidder == NOBODY and not stage.dealer_must_play:
        end_deal(state)
        return False
    close_auction(spec, stage, state)
    return True


cdef inline Bits shown_in_auction(const RuleSpec* spec, const Stage* stage, int move) noexcept nogil:
    return spec.tables.throw_in.cards if move != NO_SUCH_CALL and move == stage.throw_in else nothing()


cdef inline void deduce_from_auction(const RuleSpec* spec, const State* view, Place* places) noexcept nogil:
    if view.thrower != NOBODY:
        rule_out(&places[view.thrower], spec.tables.throw_in.without)


cdef inline void describe_auction(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = AUCTION, BIDDING
    kind.is_aloud = True
    kind.legal_moves = auction_moves
    kind.play = play_in_auction
    kind.do_without = close_auction
    kind.shown_by = shown_in_auction
    kind.deduce = deduce_from_auction
