# The structs of a rule set and of a deal in progress, and what can be read off them.

from libc.stdint cimport int16_t, uint8_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, MOVE_COUNT, UNKNOWN, Bits, add, either, first, is_empty, minus, nothing, remove
)
from trickcore._engine.rules.trick cimport Ranking, Trick, TrickSpec


cdef enum:
    MAX_PLAYERS = 8
    NOBODY = 15
    MAX_TRICKS = CARD_COUNT >> 1
    MAX_STOCK = CARD_COUNT - 2
    MAX_MOVES = CARD_COUNT + 3  # every card, and three bids


cdef enum:
    BIDDING
    DISCARDING
    PLAYING
    OVER


cdef enum:
    TRUMP_FIXED
    TRUMP_TURN_UP
    TRUMP_DEALERS_LAST


cdef enum:
    # The mechanisms that rules may use. A fast path lists those that it knows, and declines the rest.
    DRAWS = 1 << 0
    PARTNERS_LOOK = 1 << 1
    SOLO = 1 << 2


cdef struct RuleSpec:
    const TrickSpec* trick
    int players
    int sides
    int hand_size
    int deck_size
    int deck_points
    int stock_size
    int trick_count
    int action_count
    int trump_source
    int fixed_trump  # an index into TrickSpec.rankings
    int points_per_trick
    int last_trick
    int first_lead  # seats after the dealer
    bint partners_look
    # With bidding, a soloist takes the stock, discards as many cards, and plays the rest for a target.
    bint bidding
    bint dealer_must_play
    bint count_in_threes
    int target
    Bits penalties  # the cards with negative points
    Bits undiscardable
    Bits pips  # what the excuse is exchanged for; if empty, it goes with the trick like any card
    uint8_t side[MAX_PLAYERS]  # without bidding
    uint8_t move_of[MOVE_COUNT]  # by action number; the deck's cards come first
    uint8_t action_of[MOVE_COUNT]


cdef struct State:
    # Plain bytes with no pointer and no stale field, so memcmp compares two. The dealt hands are not
    # stored, since dealt_hands() recovers them. A view is a State too: see visibility.pxd.
    Bits hands[MAX_PLAYERS]
    Bits piles[MAX_PLAYERS]
    int16_t points[MAX_PLAYERS]  # of the seat's own pile, with its bonuses for tricks
    uint8_t voids[MAX_PLAYERS]  # masks of the groups that play has shown each seat to lack
    Trick trick
    uint8_t phase
    uint8_t turn  # NOBODY once the deal is over
    uint8_t leader
    uint8_t dealer
    uint8_t soloist  # or NOBODY
    uint8_t trump  # an index into TrickSpec.rankings
    uint8_t turn_up  # or UNKNOWN
    uint8_t move_count
    uint8_t bid_count
    uint8_t tricks_done
    uint8_t drawn  # cards taken from the stock
    uint8_t debtor  # who played the excuse and still owes a pip for it, or NOBODY
    uint8_t creditor
    uint8_t pip  # the pip once it is paid, or UNKNOWN
    uint8_t payer
    uint8_t winners[(MAX_TRICKS + 1) >> 1]  # four bits a trick, to keep a Game under 512 bytes
    uint8_t moves[MAX_MOVES]
    uint8_t stock[MAX_STOCK]  # as dealt, in drawing order


cdef inline int seat_after(const RuleSpec* spec, int seat, int steps) noexcept nogil:
    """steps is from 0 to the number of players."""
    seat += steps
    return seat - (spec.players & -<int>(seat >= spec.players))  # a branch here would be a coin toss


cdef inline int steps_between(const RuleSpec* spec, int start, int seat) noexcept nogil:
    return seat_after(spec, seat, spec.players - start)


cdef inline const Ranking* ranking_of(const RuleSpec* spec, const State* state) noexcept nogil:
    return &spec.trick.rankings[state.trump]


cdef inline int side_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """With bidding the soloist is side 0, and the answer means nothing until there is one."""
    return seat != state.soloist if spec.bidding else spec.side[seat]


cdef inline bint allied(const RuleSpec* spec, const State* state, int a, int b) noexcept nogil:
    return side_of(spec, state, a) == side_of(spec, state, b)


cdef inline bint draws_cards(const RuleSpec* spec) noexcept nogil:
    return spec.stock_size > 0 and not spec.bidding


cdef inline bint uses_only(const RuleSpec* spec, int mechanisms) noexcept nogil:
    cdef int used = DRAWS * draws_cards(spec) | PARTNERS_LOOK * spec.partners_look | SOLO * spec.bidding
    return not used & ~mechanisms


cdef inline int pip_value(const RuleSpec* spec) noexcept nogil:
    """All pips are worth the same."""
    return 0 if is_empty(spec.pips) else spec.trick.points[first(spec.pips)]


cdef inline int winner_of(const State* state, int trick) noexcept nogil:
    return (state.winners[trick >> 1] >> (4 * (trick & 1))) & 15


cdef inline int leader_of(const RuleSpec* spec, const State* state, int trick) noexcept nogil:
    return winner_of(state, trick - 1) if trick else seat_after(spec, state.dealer, spec.first_lead)


cdef inline int drawer_of(const RuleSpec* spec, const State* state, int position) noexcept nogil:
    """Who took the card at a position of the stock that has been drawn."""
    if spec.bidding:
        return state.soloist
    return seat_after(spec, winner_of(state, position // spec.players), position % spec.players)


cdef inline int play_count(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.tricks_done * spec.players + state.trick.size


cdef inline const uint8_t* plays_of(const RuleSpec* spec, const State* state) noexcept nogil:
    """The cards played to tricks, in order."""
    return &state.moves[state.move_count - play_count(spec, state)]


cdef inline const uint8_t* table_of(const State* state) noexcept nogil:
    return &state.moves[state.move_count - state.trick.size]


cdef inline int player_of(const RuleSpec* spec, const State* state, int play) noexcept nogil:
    return seat_after(spec, leader_of(spec, state, play // spec.players), play % spec.players)


cdef inline int discard_count(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.move_count - state.bid_count - play_count(spec, state)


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


cdef inline Bits discards_of(const RuleSpec* spec, const State* state) noexcept nogil:
    if state.soloist == NOBODY:
        return nothing()
    if state.phase == OVER:
        # They are what nobody took, which is also how a view comes to know them.
        return minus(spec.trick.deck, all_piles(spec, state))
    return cards_at(&state.moves[state.bid_count], discard_count(spec, state))


cdef inline int hand_size_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    if state.phase == DISCARDING and seat == state.soloist:
        return spec.hand_size + spec.stock_size - discard_count(spec, state)
    cdef bint has_played = steps_between(spec, state.leader, seat) < state.trick.size
    return min(spec.hand_size, spec.trick_count - state.tricks_done) - has_played


cdef inline void dealt_hands(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil:
    """Recovers the hands as dealt. In a view, only the viewer's comes out right."""
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef int i
    for i in range(spec.players):
        hands[i] = state.hands[i]
    for i in range(play_count(spec, state)):
        add(&hands[player_of(spec, state, i)], plays[i])
    for i in range(discard_count(spec, state)):
        add(&hands[state.soloist], state.moves[state.bid_count + i])
    for i in range(state.drawn):
        remove(&hands[drawer_of(spec, state, i)], state.stock[i])
    for i in range(spec.players):
        remove(&hands[i], UNKNOWN)
