# A deal in progress, and what can be read off it.

from libc.stdint cimport int16_t, uint8_t, uint16_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, add, bit_of, either, has, minus, nothing, remove, word_of
)
from trickcore._engine.rules.spec cimport (
    AFTER_THE_SOLOIST, DEAL_MORE, DUMMY, EXCHANGE, MAX_PLAYERS, MAX_STAGES, MAX_TRICKS, MOVE_PLACES, NOBODY,
    OVER, SITTING_OUT, TAKEN_TURN_UP, THE_SOLOIST, RuleSpec, seat_after, seat_before_stages, stage_index,
    steps_between, uses, word_for
)
from trickcore._engine.rules.trick cimport Play, Ranking, Trick


cdef enum:
    MAX_STOCK = CARD_COUNT - 2
    # A seat whose side is unsettled or unseen has this plus its own number, and so is allied to nobody.
    NO_SIDE = MAX_PLAYERS


cdef struct Contract:
    # What the stages settle. Card play reads this, and never asks which stages ran.
    uint8_t sides[MAX_PLAYERS]
    uint8_t bids[MAX_PLAYERS]  # each seat's last, as a move; or UNKNOWN
    uint8_t play  # an index into Tables.plays
    uint8_t leader  # to the first trick, or NOBODY
    uint8_t soloist  # or NOBODY
    uint8_t exchanger  # or NOBODY
    uint8_t stock_side  # that a stock which stays out of play counts for, or NOBODY
    uint8_t keeper  # who is credited with the discards, or at the end with such a stock; or NOBODY
    uint8_t called  # the card whose holder joins the soloist, or UNKNOWN
    uint8_t sitting_out  # a mask of the seats that play no cards
    uint8_t sitter_count
    uint8_t dummies  # from the start of card play, a mask of the seats whose cards the soloist chooses
    uint8_t doubles  # of the standing bid: 1 after a double, and 2 after a redouble
    # Whether card play could still bring about the condition that ends the deal, or one that opens a hand.
    uint8_t may_end_early
    uint8_t may_open_hands


cdef struct State:
    # Plain bytes with no pointer and no stale field, so memcmp compares two. The dealt hands are not
    # stored, since rewind() recovers them. A view is a State too: see visibility.pxd.
    Bits hands[MAX_PLAYERS]
    Bits piles[MAX_PLAYERS]
    Bits shown  # the cards that everybody has seen, and can trace from place to place
    Bits untraced  # those that were shown in the exchanger's hand, before a discard that may have been one
    int16_t points[MAX_PLAYERS]  # of the seat's own pile, with its bonuses for tricks
    int16_t carry[MAX_PLAYERS]  # what each seat brought into the deal
    uint16_t ladder_calls  # see ladder.pxd
    uint8_t voids[MAX_PLAYERS]  # masks of the groups that play has shown each seat to lack
    Trick trick
    Contract contract
    uint8_t phase
    uint8_t turn  # whose card or word is due, which decider_of() chooses; NOBODY once the deal is over
    uint8_t leader
    uint8_t dealer
    uint8_t turn_up  # or UNKNOWN
    uint8_t first_turn_up  # before any swap
    uint8_t move_count  # the places of `moves` that are in use, without the asides
    uint8_t aside_count  # see asides.pxd
    uint8_t tricks_done
    uint8_t hand_size  # of a full hand, which a stage may add to
    uint8_t drawn  # cards taken from the top of the stock
    uint8_t closer  # of the stock; or NOBODY
    uint8_t turn_up_taker  # in a stage; or NOBODY
    uint8_t stage  # the index of the current one; in card play, their number
    uint8_t stage_starts[MAX_STAGES + 1]  # where each one's moves begin, once it has
    uint8_t openers[MAX_STAGES]  # who had the first turn of each one that was not skipped
    uint8_t top_bidder  # or NOBODY
    uint8_t thrower  # who said the word that throws the deal in, or NOBODY
    uint8_t out_of_auction  # a mask of seats
    uint8_t passed_rounds  # of the auction, after which it began again
    uint8_t open_seats  # a mask of those whose hands everybody sees; all their cards are in `shown`
    uint8_t has_secret_sides  # a card has been called, and is still to be seen
    uint8_t cannot_be_partner  # a mask of the seats whose plays have ruled that card out
    uint8_t debtor  # who has the excuse and may still have to pay for it, or NOBODY
    uint8_t creditor
    uint8_t pip  # the pip once it is paid, or UNKNOWN
    uint8_t payer
    uint8_t winners[(MAX_TRICKS + 1) >> 1]  # four bits a trick
    uint8_t stock[MAX_STOCK]  # as dealt, in drawing order
    uint8_t moves[MOVE_PLACES]


cdef inline const Play* play_of(const RuleSpec* spec, const State* state) noexcept nogil:
    return &spec.tables.plays[state.contract.play]


cdef inline const Ranking* ranking_of(const RuleSpec* spec, const State* state) noexcept nogil:
    return &play_of(spec, state).ranking


cdef inline int side_of(const State* state, int seat) noexcept nogil:
    return state.contract.sides[seat]


cdef inline bint allied(const State* state, int a, int b) noexcept nogil:
    return side_of(state, a) == side_of(state, b)


cdef inline int takers_side(const State* state) noexcept nogil:
    """The soloist's, which is 0 if the auction makes the sides; or -1."""
    return -1 if state.contract.soloist == NOBODY else side_of(state, state.contract.soloist)


cdef inline bint has_open_hand(const State* state, int seat) noexcept nogil:
    return (state.open_seats >> seat) & 1


cdef inline bint is_dummy(const State* state, int seat) noexcept nogil:
    return (state.contract.dummies >> seat) & 1


cdef inline int decider_of(const RuleSpec* spec, const State* state) noexcept nogil:
    """Who chooses the next move, and so whose view a player gets."""
    return state.contract.soloist if uses(spec, DUMMY) and is_dummy(state, state.turn) else state.turn


cdef inline bint sits_out(const State* state, int seat) noexcept nogil:
    return (state.contract.sitting_out >> seat) & 1


cdef inline int trick_size(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.players - state.contract.sitter_count


cdef inline int first_in_play(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """That seat, or the next that does not sit out."""
    while sits_out(state, seat):
        seat = seat_after(spec, seat, 1)
    return seat


cdef inline int seat_at(const RuleSpec* spec, const State* state, int leader, int place) noexcept nogil:
    """Who plays that many cards after the leader."""
    if not uses(spec, SITTING_OUT) or not state.contract.sitter_count:
        return seat_after(spec, leader, place)
    for _ in range(place):
        leader = first_in_play(spec, state, seat_after(spec, leader, 1))
    return leader


cdef inline int place_after(const RuleSpec* spec, const State* state, int leader, int seat) noexcept nogil:
    """The other way round, for a seat that is in play."""
    cdef int place = steps_between(spec, leader, seat)
    cdef int step
    for step in range(place if uses(spec, SITTING_OUT) else 0):
        place -= sits_out(state, seat_after(spec, leader, step))
    return place


cdef inline int seat_winning(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whose card is the best on the table."""
    return seat_at(spec, state, state.leader, state.trick.best_place)


cdef inline int next_opponent(const RuleSpec* spec, const State* state, int seat, int other) noexcept nogil:
    """The seat's first opponent after `other`."""
    other = seat_after(spec, other, 1)
    while allied(state, seat, other):
        other = seat_after(spec, other, 1)
    return other


cdef inline int bid_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """The value of the seat's last bid, or 0."""
    cdef int move = state.contract.bids[seat]
    return 0 if move == UNKNOWN else word_for(spec, move).value


cdef inline int standing_bid(const State* state) noexcept nogil:
    return state.contract.bids[state.top_bidder]


cdef inline int moves_in_stage(const State* state, int stage) noexcept nogil:
    if stage > state.stage:
        return 0
    cdef int end = state.move_count if stage == state.stage else state.stage_starts[stage + 1]
    return end - state.stage_starts[stage]


cdef inline int winner_of(const State* state, int trick) noexcept nogil:
    return (state.winners[trick >> 1] >> (4 * (trick & 1))) & 15


cdef inline int tricks_won(const State* state, int seat) noexcept nogil:
    cdef int won = 0
    cdef int trick
    for trick in range(state.tricks_done):
        won += winner_of(state, trick) == seat
    return won


cdef inline bint has_won_every_trick(const State* state, int seat) noexcept nogil:
    """Whether the seat's side has, so far."""
    cdef int trick
    for trick in range(state.tricks_done):
        if not allied(state, seat, winner_of(state, trick)):
            return False
    return True


cdef inline bint is_last_trick(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.tricks_done == spec.trick_count - 1


cdef inline int leader_of(const State* state, int trick) noexcept nogil:
    """For a trick that has begun."""
    return winner_of(state, trick - 1) if trick else state.contract.leader


cdef inline int stock_left(const RuleSpec* spec, const State* state) noexcept nogil:
    """Those cards start at State.drawn."""
    return spec.stock_size - state.drawn - (uses(spec, TAKEN_TURN_UP) and state.turn_up_taker != NOBODY)


cdef inline bint is_closed(const State* state) noexcept nogil:
    return state.closer != NOBODY


cdef inline int draws_left(const RuleSpec* spec, const State* state) noexcept nogil:
    """The cards that card play has still to draw."""
    return spec.draw_count - state.drawn if spec.draw_count and not is_closed(state) else 0


cdef inline int dealt_more_to(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """How many cards a second deal has brought from the top of the stock."""
    return state.hand_size - spec.hand_size - (seat == state.turn_up_taker)


cdef inline int drawer_of(const RuleSpec* spec, const State* state, int position) noexcept nogil:
    """Who took the card at a position of the stock that has been drawn."""
    cdef int seat = state.dealer
    if uses(spec, EXCHANGE):
        return state.contract.exchanger
    if uses(spec, DEAL_MORE):
        while position >= 0:
            seat = seat_after(spec, seat, 1)
            position -= dealt_more_to(spec, state, seat)
        return seat
    return seat_after(spec, winner_of(state, position // spec.players), position % spec.players)


cdef inline int play_count(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.tricks_done * trick_size(spec, state) + state.trick.size


cdef inline int plays_left(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.trick_count * trick_size(spec, state) - play_count(spec, state)


cdef inline const uint8_t* plays_of(const RuleSpec* spec, const State* state) noexcept nogil:
    """The cards played to tricks, in order."""
    return &state.moves[state.move_count - play_count(spec, state)]


cdef inline const uint8_t* table_of(const State* state) noexcept nogil:
    return &state.moves[state.move_count - state.trick.size]


cdef inline int player_of(const RuleSpec* spec, const State* state, int play) noexcept nogil:
    cdef int size = trick_size(spec, state)
    return seat_at(spec, state, leader_of(state, play // size), play % size)


cdef inline int play_by(const RuleSpec* spec, const State* state, int seat, int trick) noexcept nogil:
    """Where a playing seat's card to a trick that has begun is, or will be, among the plays."""
    return trick * trick_size(spec, state) + place_after(spec, state, leader_of(state, trick), seat)


cdef inline Bits cards_at(const uint8_t* cards, int size) noexcept nogil:
    cdef Bits found = nothing()
    cdef int i
    for i in range(size):
        add(&found, cards[i])
    remove(&found, UNKNOWN)
    return found


cdef inline Bits all_piles(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits taken = nothing()
    cdef int seat
    for seat in range(spec.players):
        taken = either(taken, state.piles[seat])
    return taken


cdef inline int discard_count(const RuleSpec* spec, const State* state) noexcept nogil:
    return moves_in_stage(state, stage_index(spec, EXCHANGE)) if uses(spec, EXCHANGE) else 0


cdef inline int first_discard(const RuleSpec* spec, const State* state) noexcept nogil:
    """Its place among the moves."""
    return state.stage_starts[stage_index(spec, EXCHANGE)]


cdef inline Bits discards_made(const RuleSpec* spec, const State* state) noexcept nogil:
    """Those that have been seen, with any pip that was later paid from them."""
    return cards_at(&state.moves[first_discard(spec, state)], discard_count(spec, state))


cdef inline bint is_thrown_in(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.phase == OVER and state.stage < spec.stage_count


cdef inline bint is_played_out(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether every trick is done. A deal that ends early or is closed is scored, but turns nothing up."""
    return state.tricks_done == spec.trick_count


cdef inline bint are_discards_turned_up(const RuleSpec* spec, const State* state) noexcept nogil:
    return is_played_out(spec, state) and state.contract.keeper != NOBODY


cdef inline Bits discards_of(const RuleSpec* spec, const State* state) noexcept nogil:
    """At the end, a stock that counts for a side is turned up as they are."""
    if state.contract.keeper == NOBODY and state.contract.exchanger == NOBODY:
        return nothing()
    if are_discards_turned_up(spec, state):
        # They are what nobody took, which is also how a view comes to know them.
        return minus(spec.deck, all_piles(spec, state))
    return discards_made(spec, state)


cdef inline int seat_in_role(const RuleSpec* spec, State* state, int role) noexcept nogil:
    """To find a card's holder shows that card. In a view that has not seen it, the answer is NOBODY."""
    cdef int seat
    if role == THE_SOLOIST:
        return state.contract.soloist
    if role == AFTER_THE_SOLOIST:
        return NOBODY if state.contract.soloist == NOBODY else seat_after(spec, state.contract.soloist, 1)
    if role >= CARD_COUNT:
        return seat_before_stages(spec, state.dealer, role)
    seat = holder_of(spec, state, role)
    if seat != NOBODY:
        add(&state.shown, role)
    return seat


cdef inline int holder_of(const RuleSpec* spec, const State* state, int card) noexcept nogil:
    cdef int seat
    for seat in range(spec.players):
        if has(state.hands[seat], card):
            return seat
    return NOBODY


cdef inline void draw(State* state, int seat) noexcept nogil:
    cdef int card = state.stock[state.drawn]
    word_of(&state.hands[seat], card)[0] |= bit_of(card)
    state.drawn += 1


cdef inline void take_turn_up(State* state, int seat) noexcept nogil:
    add(&state.hands[seat], state.turn_up)
    state.turn_up_taker = seat


cdef inline void show(State* state, Bits cards) noexcept nogil:
    state.shown = either(state.shown, cards)


cdef inline void record_move(State* state, int move) noexcept nogil:
    state.moves[state.move_count] = move
    state.move_count += 1


cdef inline void leave_stage(State* state) noexcept nogil:
    state.stage += 1
    state.stage_starts[state.stage] = state.move_count


cdef inline void note_winner(State* state, int seat) noexcept nogil:
    state.winners[state.tricks_done >> 1] |= seat << (4 * (state.tricks_done & 1))
    state.tricks_done += 1


cdef inline void end_deal(State* state) noexcept nogil:
    state.phase = OVER
    state.turn = NOBODY
