# What one seat can see. A view is a blank State with just that copied into it, so a new field stays hidden
# until it is added here. Other hands have only the cards seen to be in them, and unseen draws and discards
# read UNKNOWN. A spectator is NOBODY. Each function gives the same answer for a deal and for its view.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport UNKNOWN, Bits, bits, both, either, has, is_empty, minus, nothing
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.asides cimport copy_asides
from trickcore._engine.rules.bans cimport cards_played
from trickcore._engine.rules.move_list cimport list_kept_moves, with_calls
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    CALL_CARD, DRAWS, MAX_PLAYERS, NOBODY, PARTNERS_LOOK, PASS_CARDS, SHOWN_DRAWS, TRUMP_TURN_UP, RuleSpec,
    last_resort, steps_between, uses
)
from trickcore._engine.rules.stage_kind cimport Span, arrivals_in, kind_at
from trickcore._engine.rules.stages.pass_cards cimport passed_by
from trickcore._engine.rules.state cimport (
    NO_SIDE, State, allied, are_discards_turned_up, discards_of, has_open_hand, holder_of, moves_in_stage,
    play_count, plays_of, winner_of
)


cdef inline bint sees_hand(const RuleSpec* spec, const State* state, int viewer, int seat) noexcept nogil:
    if viewer == seat or has_open_hand(state, seat):
        return True
    return (
        uses(spec, PARTNERS_LOOK) and viewer != NOBODY and state.drawn == spec.stock_size
        and allied(state, viewer, seat)
    )


cdef inline bint is_newly_shown(
    const RuleSpec* spec, const State* before, const State* now, int viewer, int seat
) noexcept nogil:
    """Whether a move showed the viewer that whole hand, or showed its own to the table."""
    if seat == viewer:
        return has_open_hand(now, seat) and not has_open_hand(before, seat)
    return sees_hand(spec, now, viewer, seat) and not sees_hand(spec, before, viewer, seat)


cdef inline Bits given_by(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    """The cards that the viewer gave to another seat, face down."""
    return passed_by(spec, state, viewer) if uses(spec, PASS_CARDS) and viewer != NOBODY else nothing()


cdef inline Bits traced_cards(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    """The cards that the viewer can follow from hand to hand."""
    return either(state.shown, given_by(spec, state, viewer))


cdef inline Bits known_among(
    const RuleSpec* spec, const State* state, int viewer, int seat, Bits traced
) noexcept nogil:
    return state.hands[seat] if sees_hand(spec, state, viewer, seat) else both(state.hands[seat], traced)


cdef inline Bits known_cards(const RuleSpec* spec, const State* state, int viewer, int seat) noexcept nogil:
    return known_among(spec, state, viewer, seat, traced_cards(spec, state, viewer))


cdef inline Bits known_discards(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    # A mask, since in a Batch a branch here is a coin toss.
    cdef uint64_t sees_all = (
        -<uint64_t>((viewer == state.contract.exchanger) | are_discards_turned_up(spec, state))
    )
    return both(discards_of(spec, state), either(bits(sees_all, sees_all), last_resort(spec)))


cdef inline Bits unseen_cards(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    cdef Bits seen = either(cards_played(spec, state), traced_cards(spec, state, viewer))
    cdef int seat
    seen = either(either(seen, state.untraced), known_discards(spec, state, viewer))
    for seat in range(spec.players):
        if sees_hand(spec, state, viewer, seat):
            seen = either(seen, state.hands[seat])
    return minus(spec.deck, seen)


cdef inline Bits unplaced_cards(const RuleSpec* spec, const State* state, int viewer) noexcept nogil:
    """The unseen cards, and those that the viewer saw with the exchanger and has lost track of."""
    cdef Bits unseen = unseen_cards(spec, state, viewer)
    if is_empty(state.untraced) or viewer == state.contract.exchanger or are_discards_turned_up(spec, state):
        return unseen
    return either(unseen, minus(state.untraced, either(state.shown, cards_played(spec, state))))


cdef inline Bits may_be_held(const RuleSpec* spec, const State* state, int viewer, int seat) noexcept nogil:
    """The cards that could turn out to be in the seat's hand, before anything is deduced."""
    if seat == state.contract.exchanger:
        return unplaced_cards(spec, state, viewer)
    return unseen_cards(spec, state, viewer)


cdef inline void known_sides(
    const RuleSpec* spec, const State* state, int viewer, uint8_t* sides
) noexcept nogil:
    """Writes each seat's side, or NO_SIDE plus its number where the viewer does not know that."""
    cdef int called = state.contract.called
    cdef bint is_ruled_out
    cdef int seat
    if not (uses(spec, CALL_CARD) and state.has_secret_sides):
        memcpy(sides, state.contract.sides, MAX_PLAYERS)
    elif not has(unseen_cards(spec, state, viewer), called):
        form_sides(spec, state.contract.soloist, holder_of(spec, state, called), sides)
    else:
        for seat in range(spec.players):
            is_ruled_out = sees_hand(spec, state, viewer, seat) or (state.cannot_be_partner >> seat) & 1
            sides[seat] = 1 if is_ruled_out else NO_SIDE + seat
        sides[state.contract.soloist] = 0


cdef inline void copy_public_facts(const State* state, State* view) noexcept nogil:
    memcpy(view.piles, state.piles, sizeof(view.piles))
    memcpy(view.points, state.points, sizeof(view.points))
    memcpy(view.carry, state.carry, sizeof(view.carry))
    memcpy(view.voids, state.voids, sizeof(view.voids))
    memcpy(view.winners, state.winners, sizeof(view.winners))
    memcpy(view.stage_starts, state.stage_starts, sizeof(view.stage_starts))
    memcpy(view.openers, state.openers, sizeof(view.openers))
    memcpy(view.contract.bids, state.contract.bids, sizeof(view.contract.bids))
    view.shown, view.trick, view.contract.play = state.shown, state.trick, state.contract.play
    view.contract.leader, view.contract.soloist = state.contract.leader, state.contract.soloist
    view.contract.exchanger, view.contract.called = state.contract.exchanger, state.contract.called
    view.contract.stock_side, view.contract.keeper = state.contract.stock_side, state.contract.keeper
    view.contract.sitting_out = state.contract.sitting_out
    view.contract.sitter_count = state.contract.sitter_count
    view.contract.dummies, view.contract.doubles = state.contract.dummies, state.contract.doubles
    view.contract.may_end_early = state.contract.may_end_early
    view.contract.may_open_hands = state.contract.may_open_hands
    view.phase, view.turn, view.leader, view.dealer = state.phase, state.turn, state.leader, state.dealer
    view.turn_up, view.move_count, view.tricks_done = state.turn_up, state.move_count, state.tricks_done
    view.drawn, view.stage, view.untraced = state.drawn, state.stage, state.untraced
    view.first_turn_up, view.thrower, view.open_seats = state.first_turn_up, state.thrower, state.open_seats
    copy_asides(state, view)
    view.top_bidder, view.out_of_auction = state.top_bidder, state.out_of_auction
    view.passed_rounds, view.hand_size = state.passed_rounds, state.hand_size
    view.turn_up_taker, view.closer, view.ladder_calls = state.turn_up_taker, state.closer, state.ladder_calls
    view.has_secret_sides, view.cannot_be_partner = state.has_secret_sides, state.cannot_be_partner
    view.debtor, view.creditor, view.pip, view.payer = state.debtor, state.creditor, state.pip, state.payer


cdef inline void copy_moves(const RuleSpec* spec, const State* state, int viewer, State* view) noexcept nogil:
    cdef int stage, at
    for stage in range(state.stage + 1):
        at = state.stage_starts[stage]
        if stage == spec.stage_count or kind_at(spec, stage).is_aloud:
            memcpy(&view.moves[at], &state.moves[at], moves_in_stage(state, stage))
        else:
            kind_at(spec, stage).show(spec, state, viewer, view)


cdef inline void fill_view(const RuleSpec* spec, const State* state, int viewer, State* view) noexcept nogil:
    """Writes a seat's view of a deal into a blank State."""
    cdef Bits traced = traced_cards(spec, state, viewer)
    cdef int seat, position, trick
    copy_public_facts(state, view)
    known_sides(spec, state, viewer, view.contract.sides)
    for seat in range(spec.players):
        view.hands[seat] = known_among(spec, state, viewer, seat, traced)
    memset(view.stock, UNKNOWN, spec.stock_size)
    if spec.trump_source == TRUMP_TURN_UP:
        view.stock[spec.stock_size - 1] = state.turn_up
    copy_moves(spec, state, viewer, view)
    if uses(spec, SHOWN_DRAWS):
        memcpy(view.stock, state.stock, state.drawn)
    elif uses(spec, DRAWS) and viewer != NOBODY:
        for trick in range(state.drawn // spec.players):
            position = trick * spec.players + steps_between(spec, winner_of(state, trick), viewer)
            view.stock[position] = state.stock[position]


cdef inline void copy_view(const RuleSpec* spec, const State* state, int viewer, State* view) noexcept nogil:
    memset(view, 0, sizeof(State))
    fill_view(spec, state, viewer, view)


cdef inline int list_seen_history(
    const RuleSpec* spec, const State* view, int viewer, uint8_t* moves
) noexcept nogil:
    """Takes a view. Writes its moves, with UNKNOWN for those not seen, and returns how many there are."""
    cdef int size = list_kept_moves(spec, view, moves)
    cdef Span arrived
    cdef int stage
    # A view keeps the cards that came to it in their giver's moves, but it did not see which move was which.
    for stage in range(view.stage):
        arrived = arrivals_in(spec, view, stage, viewer)
        memset(&moves[arrived.start], UNKNOWN, arrived.size)
    return with_calls(spec, view, moves, size)


cdef inline uint64_t view_hash(const RuleSpec* spec, const State* state, uint64_t key) noexcept nogil:
    """Mixes what the seat to move can see into a key, so that a player's chance events depend on its
    view alone."""
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef Bits hand = state.hands[state.turn]
    cdef int i
    key = scramble(scramble(scramble(key) ^ hand.low) ^ hand.high)
    for i in range(play_count(spec, state)):
        key = key * 131 + plays[i]
    key += state.aside_count + 256 * state.ladder_calls
    return scramble(key ^ (state.move_count | state.turn << 8 | state.dealer << 16 | state.turn_up << 24))
