# Bids for the right to be the soloist. Everybody hears them, and they prove nothing about the cards.
# The word that throws the deal in does: it shows the holding that allows it.

from trickcore._engine.base.bits cimport Bits, both, either, is_empty, minus, nothing, popcount
from trickcore._engine.rules.holdings cimport satisfies
from trickcore._engine.rules.ladder cimport rung_of, seat_on_rung
from trickcore._engine.rules.moves cimport NO_SUCH_CALL, Moves, call_moves, has_moves, only_call, pop_move
from trickcore._engine.rules.offers cimport take_effect
from trickcore._engine.rules.places cimport Place, rule_out
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, CALL_CARD, LADDER, NOBODY, RuleSpec, Stage, auction_makes_sides, seat_after, stage_at,
    uses, word_for
)
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.stages.duel cimport has_to_answer, speak_in_duel
from trickcore._engine.rules.stages.open_bidding cimport first_of_strain, open_doubles, speak_on_ladder
from trickcore._engine.rules.state cimport State, end_deal, show, standing_bid, takers_side


cdef inline bint has_been_bid(
    const RuleSpec* spec, const Stage* stage, const State* state, int offer
) noexcept nogil:
    cdef int i
    if state.ladder_calls:
        return seat_on_rung(spec, state, rung_of(stage, word_for(spec, offer).rank, 0)) != NOBODY
    for i in range(state.stage_starts[state.stage], state.move_count):
        if state.moves[i] == offer:
            return True
    return False


cdef inline Bits open_offers(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    cdef bint has_bid = state.top_bidder != NOBODY
    cdef Bits offers = word_for(spec, standing_bid(state)).higher if has_bid else stage.calls
    cdef Moves dependent = call_moves(both(offers, stage.dependent))
    cdef int needed = NO_SUCH_CALL
    cdef bint is_open = False
    cdef int move
    while has_moves(dependent):
        move = pop_move(&dependent)
        if word_for(spec, move).needs != needed:  # many offers in a row may need the same one
            needed = word_for(spec, move).needs
            is_open = has_been_bid(spec, stage, state, needed)
        offers = offers if is_open else minus(offers, only_call(move))
    return offers


cdef inline bint is_stuck(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    return (
        stage.last_is_stuck and state.top_bidder == NOBODY and state.passed_rounds == spec.auction_rounds - 1
        and popcount(state.out_of_auction) == spec.players - 1
    )


cdef inline Moves auction_moves(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil:
    cdef Bits legal = nothing() if is_stuck(spec, stage, state) else only_call(spec.pass_move)
    if stage.hold != NO_SUCH_CALL and has_to_answer(spec, state):
        legal = either(legal, only_call(stage.hold))
    else:
        legal = either(legal, either(open_offers(spec, stage, state), open_doubles(stage, state)))
    cdef bint has_word = stage.throw_in != NO_SUCH_CALL
    if has_word and satisfies(&spec.tables.throw_in, state.hands[state.turn], nothing()):
        legal = either(legal, only_call(stage.throw_in))
    return call_moves(legal)


cdef inline void close_auction(const RuleSpec* spec, const Stage* stage, State* state) noexcept nogil:
    cdef int seat
    if state.top_bidder == NOBODY:
        state.top_bidder, state.contract.bids[state.dealer] = state.dealer, stage.offers[0]
    elif stage.first_of_strain:
        seat = first_of_strain(spec, stage, state)
        state.contract.bids[seat] = standing_bid(state)
        state.top_bidder = seat
    state.contract.soloist = state.top_bidder
    if uses(spec, CALL_CARD):
        state.contract.sides[state.top_bidder] = 0
    elif auction_makes_sides(spec):
        form_sides(spec, state.top_bidder, NOBODY, state.contract.sides)
    if word_for(spec, standing_bid(state)).stock_side != NOBODY:
        state.contract.stock_side = word_for(spec, standing_bid(state)).stock_side ^ takers_side(state)
    take_effect(spec, state, state.top_bidder, standing_bid(state))


cdef inline void open_auction(const RuleSpec* spec, State* state) noexcept nogil:
    if stage_at(spec, state.stage).hold != NO_SUCH_CALL:  # the first seat waits to be challenged
        state.turn = seat_after(spec, state.turn, 1)


cdef inline int speak_in_turn(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    """Returns who speaks next, or NOBODY."""
    cdef int seat = state.turn
    if move == spec.pass_move or stage.once:
        state.out_of_auction |= 1 << seat
    if move != spec.pass_move:
        state.top_bidder, state.contract.bids[seat] = seat, move
        if stage.first_bid_wins or is_empty(word_for(spec, move).higher):
            return NOBODY
    cdef int waiting = ((1 << spec.players) - 1) & ~(state.out_of_auction | 1 << state.top_bidder)
    if not waiting:
        return NOBODY
    seat = seat_after(spec, seat, 1)
    while not (waiting >> seat) & 1:
        seat = seat_after(spec, seat, 1)
    return seat


cdef inline bint play_in_auction(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    if move == stage.throw_in:
        state.thrower = state.turn
        show(state, spec.tables.throw_in.cards)
        end_deal(state)
        return False
    if uses(spec, LADDER):
        state.turn = speak_on_ladder(spec, stage, state, move)
    elif stage.hold == NO_SUCH_CALL:
        state.turn = speak_in_turn(spec, stage, state, move)
    else:
        state.turn = speak_in_duel(spec, stage, state, move)
    if state.turn != NOBODY:
        return False
    if state.top_bidder == NOBODY and state.passed_rounds < spec.auction_rounds - 1:
        state.passed_rounds += 1
        state.out_of_auction, state.turn = 0, state.openers[state.stage]
        open_auction(spec, state)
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
    kind.begin = open_auction
    kind.without_moves = close_auction
    kind.shown_by = shown_in_auction
    kind.deduce = deduce_from_auction
