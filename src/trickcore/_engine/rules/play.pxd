# The state machine: starting a deal, its legal moves, and what each move does.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    BID_PASS, BID_PLAY, FOOL, UNKNOWN, Bits, add, bit_of, both, either, first, has, is_empty, minus, nothing,
    only, remove, suit_of, word_of
)
from trickcore._engine.base.rng cimport Rng, shuffle
from trickcore._engine.rules.state cimport (
    BIDDING, DISCARDING, MAX_PLAYERS, NOBODY, OVER, PLAYING, TRUMP_DEALERS_LAST, TRUMP_FIXED, TRUMP_TURN_UP,
    RuleSpec, State, allied, cards_at, dealt_hands, discard_count, discards_of, leader_of, ranking_of,
    seat_after, table_of
)
from trickcore._engine.rules.trick cimport Ranking, clear_trick, lay, playable


cdef inline int default_dealer(const RuleSpec* spec) noexcept nogil:
    """The dealer with whom seat 0 is the first to act."""
    return 0 if spec.bidding else spec.players - spec.first_lead


cdef inline void start(
    const RuleSpec* spec, State* state, const Bits* hands, const uint8_t* stock, int turn_up, int dealer
) noexcept nogil:
    memset(state, 0, sizeof(State))
    memcpy(state.hands, hands, spec.players * sizeof(Bits))
    memcpy(state.stock, stock, spec.stock_size)
    clear_trick(&state.trick)
    state.dealer = dealer
    state.leader = leader_of(spec, state, 0)
    state.phase = BIDDING if spec.bidding else PLAYING
    state.turn = dealer if spec.bidding else state.leader
    state.soloist = state.debtor = state.creditor = state.payer = NOBODY
    state.pip = UNKNOWN
    state.turn_up = turn_up
    state.trump = spec.fixed_trump if spec.trump_source == TRUMP_FIXED else suit_of(turn_up)


cdef inline void deal(const RuleSpec* spec, State* state, const uint8_t* order, int dealer) noexcept nogil:
    """Starts from the whole deck in order: each seat's hand in turn, then the stock."""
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


cdef inline void deal_shuffled(const RuleSpec* spec, State* state, Rng* rng, int dealer) noexcept nogil:
    cdef uint8_t order[BID_PLAY]
    memcpy(order, spec.move_of, spec.deck_size)
    shuffle(rng, order, spec.deck_size)
    deal(spec, state, order, dealer)


cdef inline void rewind(const RuleSpec* spec, const State* state, State* opening) noexcept nogil:
    """Writes the deal as it stood before its first move into another State."""
    cdef Bits hands[MAX_PLAYERS]
    dealt_hands(spec, state, hands)
    start(spec, opening, hands, state.stock, state.turn_up, state.dealer)


cdef inline Bits legal_moves(const RuleSpec* spec, const State* state) noexcept nogil:
    if state.phase == PLAYING:
        return playable(spec.trick, ranking_of(spec, state), &state.trick, state.hands[state.turn])
    if state.phase == DISCARDING:
        return minus(state.hands[state.turn], spec.undiscardable)
    if state.phase == BIDDING:
        return either(only(BID_PLAY), only(BID_PASS))
    return nothing()


cdef inline void play(const RuleSpec* spec, State* state, int move) noexcept nogil:
    """Makes a move that the caller knows to be legal."""
    state.moves[state.move_count] = move
    state.move_count += 1
    if state.phase == PLAYING:
        play_card(spec, state, move)
    elif state.phase == BIDDING:
        bid(spec, state, move)
    else:
        discard(spec, state, move)


cdef inline void end_deal(State* state) noexcept nogil:
    state.phase = OVER
    state.turn = NOBODY


cdef inline void draw(State* state, int seat) noexcept nogil:
    cdef int card = state.stock[state.drawn]
    word_of(&state.hands[seat], card)[0] |= bit_of(card)
    state.drawn += 1


cdef inline void bid(const RuleSpec* spec, State* state, int move) noexcept nogil:
    state.bid_count += 1
    if move == BID_PASS:
        # After the last pass this brings the turn round to the dealer.
        state.turn = seat_after(spec, state.turn, 1)
        if state.bid_count < spec.players:
            return
        if not spec.dealer_must_play:
            end_deal(state)
            return
    state.soloist = state.turn
    state.phase = DISCARDING
    for _ in range(spec.stock_size):
        draw(state, state.soloist)


cdef inline void discard(const RuleSpec* spec, State* state, int card) noexcept nogil:
    remove(&state.hands[state.turn], card)
    if discard_count(spec, state) == spec.stock_size:
        state.phase = PLAYING
        state.turn = state.leader


cdef inline void play_card(const RuleSpec* spec, State* state, int card) noexcept nogil:
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int seat = state.turn
    cdef int voids = spec.trick.voids_shown[state.trick.led][ranking.group[card]]
    lay(ranking, &state.trick, card)
    word_of(&state.hands[seat], card)[0] &= ~bit_of(card)
    state.voids[seat] |= voids
    if state.trick.size < spec.players:
        state.turn = seat_after(spec, seat, 1)
    else:
        finish_trick(spec, state)


cdef inline void finish_trick(const RuleSpec* spec, State* state) noexcept nogil:
    cdef const uint8_t* table = table_of(state)
    cdef int winner = seat_after(spec, state.leader, state.trick.best_place)
    cdef int points = spec.points_per_trick
    cdef bint has_fool = False
    cdef int place, card
    for place in range(spec.players):
        card = table[place]
        word_of(&state.piles[winner], card)[0] |= bit_of(card)
        points += spec.trick.points[card]
        has_fool |= card == FOOL
    state.points[winner] += points
    if not is_empty(spec.pips):
        if has_fool:
            return_excuse(spec, state, winner)
        if state.debtor != NOBODY:
            pay_from_piles(spec, state)

    state.winners[state.tricks_done >> 1] |= winner << (4 * (state.tricks_done & 1))
    state.tricks_done += 1
    state.leader = state.turn = winner
    clear_trick(&state.trick)
    if state.drawn < spec.stock_size:
        for place in range(spec.players):
            draw(state, seat_after(spec, winner, place))
    elif state.tricks_done == spec.trick_count:
        state.points[winner] += spec.last_trick
        end_deal(state)
        if state.debtor != NOBODY and state.debtor == state.soloist:
            pay_from_discards(spec, state)


cdef inline void add_to_pile(const RuleSpec* spec, State* state, int seat, int card) noexcept nogil:
    add(&state.piles[seat], card)
    state.points[seat] += spec.trick.points[card]


cdef inline void take_from_pile(const RuleSpec* spec, State* state, int seat, int card) noexcept nogil:
    remove(&state.piles[seat], card)
    state.points[seat] -= spec.trick.points[card]


cdef inline void return_excuse(const RuleSpec* spec, State* state, int winner) noexcept nogil:
    cdef int place = 0
    while table_of(state)[place] != FOOL:
        place += 1
    cdef int owner = seat_after(spec, state.leader, place)
    take_from_pile(spec, state, winner, FOOL)
    add_to_pile(spec, state, owner, FOOL)
    if not allied(spec, state, owner, winner):
        state.debtor = owner
        state.creditor = winner


cdef inline void settle(const RuleSpec* spec, State* state, int payer, int pip) noexcept nogil:
    add_to_pile(spec, state, state.creditor, pip)
    state.pip = pip
    state.payer = payer
    state.debtor = NOBODY


cdef inline void pay_from_piles(const RuleSpec* spec, State* state) noexcept nogil:
    cdef Bits pooled = nothing()
    cdef int seat, pip
    for seat in range(spec.players):
        if allied(spec, state, seat, state.debtor):
            pooled = either(pooled, both(state.piles[seat], spec.pips))
    if is_empty(pooled):
        return
    pip = first(pooled)
    for seat in range(spec.players):
        if has(state.piles[seat], pip):
            take_from_pile(spec, state, seat, pip)
            settle(spec, state, seat, pip)
            return


cdef inline void pay_from_discards(const RuleSpec* spec, State* state) noexcept nogil:
    cdef Bits pips = both(discards_of(spec, state), spec.pips)
    if not is_empty(pips):
        settle(spec, state, state.soloist, first(pips))
