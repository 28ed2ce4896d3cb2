# What a seat knows, as bytes. Seats are counted from the viewer. Layouts 1 and 2 serve the rules that
# releases 1.0 and 1.1 could express, and layout 3 all others. Each adds parts to the one before. A layout is
# promised for every release, so a change needs a new number.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, DeckPlaces, Wide, both, has, is_empty, nothing, only, place_card, pop_first, store_bytes,
    wide, wide_either, wide_minus, widen
)
from trickcore._engine.knowledge.visibility cimport (
    known_discards, known_sides, sees_hand, traced_cards, unplaced_cards
)
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.ladder cimport rungs_in_use, seat_on_rung
from trickcore._engine.rules.melds cimport is_meld
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.score cimport totals_with_kept
from trickcore._engine.rules.spec cimport (
    ANNOUNCE, ANY_DUTY, AUCTION, CALL_CARD, CARRY, CLOSING, COUNTED_STOCK, DECLARE, DUMMY, EXCHANGE, LADDER,
    LATE_DUTY, MAX_PLAYERS, NOBODY, OFFERED_PLAY, OPEN_EXCHANGE, OPEN_HANDS, OTHER_AUCTION, OVER,
    PARTNERS_LOOK, PASS_CARDS, PIP_FOR_FOOL, SITTING_OUT, TRICK_BIDS, VULNERABILITY, RuleSpec, Shortcuts,
    call_count, last_resort, seat_after, steps_between, uses
)
from trickcore._engine.rules.stages.declare cimport announcers_of
from trickcore._engine.rules.stages.pass_cards cimport pass_steps, passed_by, received_by
from trickcore._engine.rules.state cimport (
    NO_SIDE, State, decider_of, discard_count, first_discard, has_open_hand, is_closed, place_after, play_of,
    sits_out, stock_left, tricks_won
)
from trickcore._engine.rules.trick cimport NO_GROUP, ROWS_PER_TRICK, Play, points_of


cdef enum:
    MAX_PLANES = 3 * MAX_PLAYERS + 3
    MAX_OBSERVATION = 5888  # with room for the spread's slack


# Writes a byte, 0 or 1, for each card of the deck in each of some sets. Each instruction set has its own.
ctypedef void (*Spread)(
    const uint64_t* sets, int count, const DeckPlaces* deck, int stride, uint8_t* out
) noexcept nogil


cdef struct Layout:
    # Where each part starts. Planes of a byte for each card come first, and end at `voids`.
    int hand, table, taken, known, turn_up, discards, unseen
    int voids, trump, phase, turn, leader, dealer, soloist, pip_owed, points, stock_size, tricks
    # From layout 2.
    int called, passed, received, allies, opponents, out_of_auction, passes_to, tricks_won, bids, announced
    int untraced, melds
    # From layout 3.
    int carry, carry_high, open_hands, trick_rules, auction_round, sitting_out, calls, on_play, vulnerable
    int closer
    int size


cdef inline void lay_out(const RuleSpec* spec, Layout* at) noexcept nogil:
    cdef int players = spec.players
    cdef int plane = spec.deck_size
    at.hand = 0
    at.table = at.hand + plane
    at.taken = at.table + plane * players
    at.known = at.taken + plane * players
    at.turn_up = at.known + plane * (players - 1)
    at.discards = at.turn_up + plane
    at.unseen = at.discards + plane * has_discards(spec)
    at.voids = at.unseen + plane
    at.trump = at.voids + NO_GROUP * players * uses(spec, ANY_DUTY)
    at.phase = at.trump + 5
    at.turn = at.phase + (4 if spec.layout == 1 else 8)
    at.leader = at.turn + players
    at.dealer = at.leader + players
    at.soloist = at.dealer + players
    at.pip_owed = at.soloist + players * uses(spec, AUCTION)
    at.points = at.pip_owed + players * uses(spec, PIP_FOR_FOOL)
    at.stock_size = at.points + players
    at.tricks = at.stock_size + 1
    at.called = at.tricks + 1
    if spec.layout == 1:
        players = 0
    at.passed = at.called + plane * uses(spec, CALL_CARD)
    at.received = at.passed + plane * uses(spec, PASS_CARDS)
    at.allies = at.received + plane * uses(spec, PASS_CARDS)
    at.opponents = at.allies + players
    at.out_of_auction = at.opponents + players
    at.passes_to = at.out_of_auction + players * uses(spec, AUCTION)
    at.tricks_won = at.passes_to + players * uses(spec, PASS_CARDS)
    at.bids = at.tricks_won + players
    at.announced = at.bids + players * call_count(spec) * uses(spec, AUCTION | TRICK_BIDS)
    at.untraced = at.announced + call_count(spec) * uses(spec, ANNOUNCE | DECLARE)
    at.melds = at.untraced + plane * uses(spec, OPEN_EXCHANGE)
    at.carry = at.melds + players * spec.meld_count
    at.carry_high = at.carry + players * uses(spec, CARRY)
    at.open_hands = at.carry_high + players * (spec.most_carry - spec.least_carry > 255)
    at.trick_rules = at.open_hands + players * uses(spec, OPEN_HANDS)
    cdef int tricks = spec.row_count // ROWS_PER_TRICK
    at.auction_round = at.trick_rules + tricks * uses(spec, OFFERED_PLAY | LATE_DUTY)
    at.sitting_out = at.auction_round + spec.auction_rounds * uses(spec, OTHER_AUCTION)
    at.calls = at.sitting_out + players * uses(spec, SITTING_OUT)
    at.on_play = at.calls + players * spec.rung_count * uses(spec, LADDER)
    at.vulnerable = at.on_play + players * uses(spec, DUMMY)
    at.closer = at.vulnerable + players * uses(spec, VULNERABILITY)
    at.size = at.closer + players * uses(spec, CLOSING)


cdef inline void write_flags(uint8_t* part, uint64_t flags) noexcept nogil:
    """A byte for each of up to seven bits."""
    store_bytes(part, (flags * 0x0002040810204081ULL) & 0x0101010101010101ULL)


cdef inline void write_one_hot(uint8_t* part, int place) noexcept nogil:
    store_bytes(part, <uint64_t>1 << (8 * place))


cdef inline void write_shortcuts(const RuleSpec* spec, Shortcuts* blank) noexcept nogil:
    cdef int i, seat
    for i in range(spec.deck_size):
        place_card(&blank.deck, spec.move_of[i])
        blank.only[spec.move_of[i]] = only(spec.move_of[i])
    for i in range(spec.players):
        for seat in range(spec.players):
            blank.seats_from[i][steps_between(spec, i, seat)] = seat
            blank.seat_flags[i][seat] = <uint64_t>1 << (8 * steps_between(spec, i, seat))


cdef inline void write_cards(const RuleSpec* spec, uint8_t* plane, Bits cards) noexcept nogil:
    while not is_empty(cards):
        plane[spec.action_of[pop_first(&cards)]] = 1


cdef inline void observe_contract(
    const RuleSpec* spec, const Layout* at, const State* state, int viewer, const uint8_t* sides, uint8_t* out
) noexcept nogil:
    """Writes the parts that the later layouts add. A spectator has seat 0's allies and opponents."""
    cdef int first = 0 if viewer == NOBODY else viewer
    cdef int step, seat, aside, rung
    memset(out + at.called, 0, at.size - at.called)
    if state.contract.called != UNKNOWN:
        write_cards(spec, out + at.called, only(state.contract.called))
    if uses(spec, PASS_CARDS) and viewer != NOBODY:
        write_cards(spec, out + at.passed, passed_by(spec, state, viewer))
        write_cards(spec, out + at.received, received_by(spec, state, viewer))
    if uses(spec, PASS_CARDS) and pass_steps(spec, state):
        out[at.passes_to + pass_steps(spec, state)] = 1
    for step in range(spec.players):
        seat = seat_after(spec, first, step)
        if max(sides[seat], sides[first]) < NO_SIDE:
            out[(at.allies if sides[seat] == sides[first] else at.opponents) + step] = 1
        if (state.out_of_auction >> seat) & 1:
            out[at.out_of_auction + step] = 1
        out[at.tricks_won + step] = tricks_won(state, seat)
        if at.carry_high > at.carry:
            out[at.carry + step] = (state.carry[seat] - spec.least_carry) & 255
        if at.open_hands > at.carry_high:
            out[at.carry_high + step] = (state.carry[seat] - spec.least_carry) >> 8
        if has_open_hand(state, seat):
            out[at.open_hands + step] = 1
        if sits_out(state, seat):
            out[at.sitting_out + step] = 1
        if (spec.vulnerable_seats >> seat) & 1:
            out[at.vulnerable + step] = 1
        if state.contract.bids[seat] != UNKNOWN:
            out[at.bids + step * call_count(spec) + state.contract.bids[seat] - FIRST_CALL] = 1
    for step in range(at.untraced - at.announced):
        out[at.announced + step] = announcers_of(spec, state, FIRST_CALL + step) != 0
    for rung in range(rungs_in_use(spec, state)):
        if (seat := seat_on_rung(spec, state, rung)) != NOBODY:
            out[at.calls + rung * spec.players + steps_between(spec, first, seat)] = 1
    if uses(spec, DUMMY) and state.turn != NOBODY:
        out[at.on_play + steps_between(spec, first, state.turn)] = 1
    if is_closed(state):
        out[at.closer + steps_between(spec, first, state.closer)] = 1
    if uses(spec, OFFERED_PLAY | LATE_DUTY):
        out[at.trick_rules + state.contract.play // ROWS_PER_TRICK] = 1
    if uses(spec, OTHER_AUCTION):
        out[at.auction_round + state.passed_rounds] = 1
    if uses(spec, OPEN_EXCHANGE):
        write_cards(spec, out + at.untraced, both(state.untraced, unplaced_cards(spec, state, viewer)))
    for aside in range(state.aside_count):
        if is_meld(spec, aside_move(state, aside)):
            step = steps_between(spec, first, aside_seat(spec, state, aside))
            out[at.melds + step * spec.meld_count + aside_move(state, aside) - spec.first_meld] = 1


cdef inline bint has_discards(const RuleSpec* spec) noexcept nogil:
    return uses(spec, EXCHANGE | COUNTED_STOCK)


cdef inline Wide seen_discards(
    const RuleSpec* spec, const State* state, int viewer, int* points
) noexcept nogil:
    """The known_discards(), and their points. A Batch asks with none of them and with all by turns, so this
    takes as many steps for either."""
    cdef const Play* row = play_of(spec, state)
    cdef Bits known
    cdef Wide found = widen(0, 0)
    cdef int total = 0
    cdef int i, card, is_seen
    if state.phase == OVER or not uses(spec, EXCHANGE):
        known = known_discards(spec, state, viewer) if has_discards(spec) else nothing()
        points[0] = points_of(row, known)
        return widen(known.low, known.high)
    for i in range(discard_count(spec, state)):
        card = state.moves[first_discard(spec, state) + i]
        is_seen = -<int>((viewer == state.contract.exchanger) | has(last_resort(spec), card))
        found = wide_either(found, wide(&spec.tables.shortcuts.only[(card | ~is_seen) & UNKNOWN]))
        total += row.points[card & is_seen] & is_seen
    points[0] = total
    return found


cdef inline void list_planes(
    const RuleSpec* spec, const State* state, int viewer, bint is_mover, Wide discards, Wide* planes
) noexcept nogil:
    cdef const Bits* set_of = &spec.tables.shortcuts.only[0]
    cdef int players = spec.players
    cdef int first = 0 if viewer == NOBODY else viewer
    cdef bint is_on_play = is_mover and not uses(spec, DUMMY)
    cdef int place = state.trick.size if is_on_play else steps_between(spec, state.leader, first)
    cdef Bits traced = traced_cards(spec, state, viewer)
    cdef Wide deck = wide(&spec.deck)
    cdef Wide secret = wide_minus(deck, widen(traced.low, traced.high))
    # Every card that has been seen is in these sets or in a plane, which is quicker than unseen_cards().
    cdef Wide seen = wide_either(wide_minus(deck, secret), discards)
    cdef Wide laid, pile, known
    cdef int table = state.move_count - state.trick.size
    cdef int step, seat, has_laid
    if uses(spec, OPEN_EXCHANGE):
        seen = wide_either(seen, wide(&state.untraced))
    for step in range(players):
        seat = spec.tables.shortcuts.seats_from[first][step] if step else first
        if uses(spec, SITTING_OUT):
            place = players - 1 if sits_out(state, seat) else place_after(spec, state, state.leader, seat)
        has_laid = -<int>(place < state.trick.size)  # a mask, since a branch here is a coin toss
        laid = wide(&set_of[(state.moves[(table + place) & has_laid] | ~has_laid) & UNKNOWN])
        if is_on_play and not step:
            laid = widen(0, 0)
        pile, known = wide(&state.piles[seat]), wide(&state.hands[seat])
        # Only the first seat can be the viewer, and to say so lets the compiler drop the test. An open hand
        # has no secret card.
        if (step and not uses(spec, PARTNERS_LOOK)) or not sees_hand(spec, state, viewer, seat):
            known = wide_minus(known, secret)
        planes[1 + step], planes[1 + players + step] = laid, pile
        planes[2 * players + step if step else 0] = known
        seen = wide_either(wide_either(seen, laid), wide_either(pile, known))
        place = seat_after(spec, place, 1)
    planes[3 * players] = laid = wide(&set_of[state.turn_up])
    planes[3 * players + 1] = discards
    planes[3 * players + 1 + has_discards(spec)] = wide_minus(deck, wide_either(seen, laid))


cdef inline void observe(
    const RuleSpec* spec, const Layout* at, Spread spread, const State* state, int viewer, uint8_t* out
) noexcept nogil:
    """Takes a deal or its view. It may write SPREAD_SLACK bytes past the observation's end."""
    write_observation(spec, at, spread, state, viewer, False, out)


cdef inline void write_observation(
    const RuleSpec* spec, const Layout* at, Spread spread, const State* state, int viewer, bint is_mover,
    uint8_t* out
) noexcept nogil:
    """To say that the viewer is to move saves a little work."""
    cdef Wide planes[MAX_PLANES]
    cdef int totals[MAX_PLAYERS]
    cdef uint8_t sides[MAX_PLAYERS]
    cdef int players = spec.players
    cdef int first = 0 if viewer == NOBODY else viewer
    cdef const Shortcuts* shortcuts = &spec.tables.shortcuts
    cdef const uint64_t* seat_flags = &shortcuts.seat_flags[first][0]
    cdef const uint8_t* seats = &shortcuts.seats_from[first][0]
    cdef Bits discards = nothing()
    cdef int step, kept
    list_planes(spec, state, viewer, is_mover, seen_discards(spec, state, viewer, &kept), planes)
    spread(
        <const uint64_t*>planes, 3 * players + 2 + has_discards(spec), &shortcuts.deck, spec.deck_size, out
    )
    if has_discards(spec):
        memcpy(&discards, &planes[3 * players + 1], sizeof(Bits))

    # Each part is written as a whole word, in order, so that the next overwrites what is left over. Counted
    # from the end of the planes, their places do not depend on the deck, and so can be constants.
    cdef uint8_t* rest = out + at.voids
    for step in range(players if at.trump != at.voids else 0):
        write_flags(rest + step * NO_GROUP, state.voids[seats[step]])
    write_one_hot(rest + (at.trump - at.voids), play_of(spec, state).trump)
    write_one_hot(rest + (at.phase - at.voids), state.phase)
    store_bytes(rest + (at.turn - at.voids), seat_flags[decider_of(spec, state)])
    store_bytes(rest + (at.leader - at.voids), seat_flags[state.leader])
    store_bytes(rest + (at.dealer - at.voids), seat_flags[state.dealer])
    if uses(spec, AUCTION):
        store_bytes(rest + (at.soloist - at.voids), seat_flags[state.contract.soloist])
    if uses(spec, PIP_FOR_FOOL):
        store_bytes(rest + (at.pip_owed - at.voids), seat_flags[state.debtor])
    known_sides(spec, state, viewer, sides)
    totals_with_kept(spec, state, sides, discards, kept, totals)
    for step in range(players):
        rest[at.points - at.voids + step] = min(max(totals[seats[step]], 0), 255)
    rest[at.stock_size - at.voids] = stock_left(spec, state)
    rest[at.tricks - at.voids] = state.tricks_done
    if spec.layout > 1:
        observe_contract(spec, at, state, viewer, sides, out)
