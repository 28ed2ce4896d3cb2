"""The state machine: the deal, then each stage in turn, then card play."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, both, either, flattened, has, is_empty, minus, nothing, only, overlap, suit_of
)
from trickcore._engine.base.rng cimport Rng, shuffle
from trickcore._engine.rules.card_play cimport (
    draw_or_end, lay_card, legal_cards, offers_only_cards, play_card, take_trick
)
from trickcore._engine.rules.closing cimport begin_late_duty_if_due, close_stock, legal_closings
from trickcore._engine.rules.conditions cimport (
    end_if_due, foresee_conditions, is_stage_barred, is_word_barred, may_open_hands, open_hands_if_due,
    unbarred_words
)
from trickcore._engine.rules.dummies cimport choose_dummies
from trickcore._engine.rules.hands cimport dealt_hands
from trickcore._engine.rules.ladder cimport is_on_ladder
from trickcore._engine.rules.melds cimport bound_cards, legal_melds, play_meld
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, card_moves, has_move, moves_of, only_call
from trickcore._engine.rules.spec cimport (
    ASIDES, CHECKED_IN_PLAY, CONDITIONS, MAX_PLAYERS, NOBODY, OPEN_HANDS, OVER, PLAYING, PROPOSED_TRUMP,
    SPARED_PARTNER, SWAPS, TRUMP_DEALERS_LAST, TRUMP_FIXED, TRUMP_TURN_UP, RuleSpec, Stage,
    auction_makes_sides, seat_after, seat_before_stages, stage_at, uses
)
from trickcore._engine.rules.stage_kind cimport StageKind, kind_at
from trickcore._engine.rules.state cimport (
    NO_SIDE, Contract, State, allied, cards_at, first_in_play, is_closed, leave_stage, play_of, record_move,
    seat_in_role, seat_winning, trick_size
)
from trickcore._engine.rules.swaps cimport legal_swaps, play_swap
from trickcore._engine.rules.trick cimport TRUMP_GROUP, clear_trick, note_partner


cdef void start(
    const RuleSpec* spec, State* state, const Bits* hands, const uint8_t* stock, int turn_up, Dealing dealing
) noexcept nogil:
    cdef Contract* contract = &state.contract
    cdef int seat
    memset(state, 0, sizeof(State))
    memcpy(state.stock, stock, spec.stock_size)
    if dealing.carry != NULL:
        memcpy(state.carry, dealing.carry, sizeof(state.carry))
    for seat in range(spec.players):
        state.hands[seat] = hands[seat]
        contract.sides[seat] = NO_SIDE + seat if auction_makes_sides(spec) else spec.side[seat]
        contract.bids[seat] = UNKNOWN
    contract.play = spec.usual.trump
    if spec.trump_source != TRUMP_FIXED and not uses(spec, PROPOSED_TRUMP):
        contract.play = suit_of(turn_up)
    contract.leader = contract.soloist = contract.exchanger = contract.keeper = NOBODY
    contract.stock_side = spec.stock_side
    state.top_bidder = state.thrower = state.debtor = state.creditor = state.payer = NOBODY
    state.hand_size, state.turn_up_taker, state.closer = spec.hand_size, NOBODY, NOBODY
    contract.called = state.pip = UNKNOWN
    clear_trick(&state.trick)
    state.dealer = dealing.dealer
    state.leader = seat_before_stages(spec, state.dealer, spec.leader)
    state.turn_up = state.first_turn_up = turn_up
    state.shown = minus(only(turn_up), only(UNKNOWN))
    begin_stage(spec, state)
    if uses(spec, OPEN_HANDS):
        open_hands_if_due(spec, state)


cdef void deal(const RuleSpec* spec, State* state, const uint8_t* order, Dealing dealing) noexcept nogil:
    cdef Bits hands[MAX_PLAYERS]
    cdef int seat
    cdef int turn_up = UNKNOWN
    for seat in range(spec.players):
        hands[seat] = cards_at(order + seat * spec.hand_size, spec.hand_size)
    if spec.trump_source == TRUMP_TURN_UP:
        turn_up = order[spec.deck_size - 1]
    elif spec.trump_source == TRUMP_DEALERS_LAST:
        turn_up = order[(dealing.dealer + 1) * spec.hand_size - 1]
    start(spec, state, hands, order + spec.players * spec.hand_size, turn_up, dealing)


cdef void deal_shuffled(const RuleSpec* spec, State* state, Rng* rng, Dealing dealing) noexcept nogil:
    cdef uint8_t order[CARD_COUNT]
    memcpy(order, spec.move_of, spec.deck_size)
    shuffle(rng, order, spec.deck_size)
    deal(spec, state, order, dealing)


cdef void rewind(const RuleSpec* spec, const State* state, State* opening) noexcept nogil:
    cdef Bits hands[MAX_PLAYERS]
    dealt_hands(spec, state, hands)
    # Given a bare array for a pointer, Cython would copy it to wherever that pointer happens to point.
    start(spec, opening, hands, state.stock, state.first_turn_up, Dealing(state.dealer, &state.carry[0]))
    if uses(spec, SWAPS):
        opening.stock[spec.stock_size - 1] = state.first_turn_up


cdef inline bint needs_moves(const RuleSpec* spec, State* state) noexcept nogil:
    """If the stage does not, this does all that there is to it."""
    cdef const StageKind* kind = kind_at(spec, state.stage)
    if kind.legal_moves != NULL and not is_stage_barred(spec, state):
        return kind.is_skipped == NULL or not kind.is_skipped(spec, state)
    if kind.without_moves != NULL:
        kind.without_moves(spec, stage_at(spec, state.stage), state)
    return False


cdef void begin_stage(const RuleSpec* spec, State* state) noexcept nogil:
    while state.stage < spec.stage_count and not needs_moves(spec, state):
        leave_stage(state)
    if state.stage == spec.stage_count:
        if state.contract.leader == NOBODY:
            state.contract.leader = seat_in_role(spec, state, spec.leader)
        state.contract.leader = first_in_play(spec, state, state.contract.leader)
        state.phase = PLAYING
        state.turn = state.leader = state.contract.leader
        choose_dummies(spec, state)
        foresee_conditions(spec, state)
        return
    cdef const StageKind* kind = kind_at(spec, state.stage)
    state.phase = stage_at(spec, state.stage).phase
    state.turn = state.openers[state.stage] = seat_in_role(spec, state, stage_at(spec, state.stage).role)
    if kind.begin != NULL:
        kind.begin(spec, state)


cdef int sought_card(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.leader if state.phase == PLAYING else stage_at(spec, state.stage).role


cdef inline Moves moves_with_asides(const RuleSpec* spec, const State* state, Bits cards) noexcept nogil:
    cdef Bits bound = bound_cards(spec, state)
    if not is_empty(bound):
        return card_moves(both(cards, bound))
    cdef Bits words = either(legal_melds(spec, state, cards), legal_swaps(spec, state))
    words = either(words, legal_closings(spec, state))
    return moves_of(cards, unbarred_words(spec, state, words) if uses(spec, CONDITIONS) else words)


cdef inline Moves moves_in_open_stage(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, state.stage)
    cdef Moves moves = kind_at(spec, state.stage).legal_moves(spec, stage, state)
    if uses(spec, CONDITIONS):
        moves.calls = unbarred_words(spec, state, moves.calls)
        # A seat that has to speak may be left with nothing to say.
        if is_empty(moves.cards) and not overlap(moves.calls, stage.calls):
            moves.calls = either(moves.calls, only_call(spec.pass_move))
    return moves


cdef Moves legal_moves(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits cards
    if state.phase == PLAYING:
        cards = legal_cards(spec, state)
        return moves_with_asides(spec, state, cards) if uses(spec, ASIDES) else card_moves(cards)
    if state.phase == OVER:
        return card_moves(nothing())
    return moves_in_open_stage(spec, state)


cdef bint is_legal(const RuleSpec* spec, const State* state, int move) noexcept nogil:
    """Whether legal_moves() has it, but with no work on the conditions of other words."""
    cdef const Stage* stage
    if offers_only_cards(spec, state):
        return move < FIRST_CALL and has(legal_cards(spec, state), move)
    if state.phase == PLAYING or state.phase == OVER or move < FIRST_CALL or move == spec.pass_move:
        return has_move(legal_moves(spec, state), move)
    stage = stage_at(spec, state.stage)
    if not has_move(kind_at(spec, state.stage).legal_moves(spec, stage, state), move):
        return False
    return not is_word_barred(spec, state, move)


cdef inline void play_and_check(const RuleSpec* spec, State* state, int card) noexcept nogil:
    """Like play_card(), for any rules."""
    cdef int seat = state.turn
    cdef bint is_partner_winning
    # A seat that need not trump does not show that it cannot.
    cdef int not_shown = (state.trick.is_spared << TRUMP_GROUP) & ~state.voids[seat]
    lay_card(spec, state, card)
    state.voids[seat] &= ~not_shown
    if state.trick.size < trick_size(spec, state):
        state.turn = first_in_play(spec, state, seat_after(spec, seat, 1))
        if uses(spec, SPARED_PARTNER):
            is_partner_winning = allied(state, state.turn, seat_winning(spec, state))
            note_partner(play_of(spec, state), &state.trick, is_partner_winning)
        return
    take_trick(spec, state, state.trick.size, seat_winning(spec, state))
    if not end_if_due(spec, state) and not is_closed(state):
        draw_or_end(spec, state)
        begin_late_duty_if_due(spec, state)


cdef flattened play_any_card(const RuleSpec* spec, State* state, int card) noexcept nogil:
    if not uses(spec, CHECKED_IN_PLAY):
        play_card(spec, state, card)
        return
    play_and_check(spec, state, card)
    if may_open_hands(state):
        open_hands_if_due(spec, state)


cdef void play(const RuleSpec* spec, State* state, int move) noexcept nogil:
    cdef bint is_staged = state.phase != PLAYING
    if is_staged:
        if not is_on_ladder(spec, state):
            record_move(state, move)
        if kind_at(spec, state.stage).play(spec, stage_at(spec, state.stage), state, move):
            leave_stage(state)
            begin_stage(spec, state)
    elif move < FIRST_CALL:
        play_any_card(spec, state, move)
        return
    elif move == spec.swap_move:
        play_swap(spec, state)
    elif move == spec.close_move:
        close_stock(spec, state)
    else:
        play_meld(spec, state, move)
        if not state.trick.size:
            end_if_due(spec, state)
    if uses(spec, OPEN_HANDS) and (is_staged or may_open_hands(state)):
        open_hands_if_due(spec, state)
