# Observation layout 1: what a seat knows, as bytes. Seats are counted from the viewer. The layout is
# promised for every release, so a change needs a new number.

from libc.stdint cimport uint8_t, uint64_t

from trickcore._engine.base.bits cimport Bits, minus, nothing, only, store_bytes
from trickcore._engine.knowledge.visibility cimport known_cards, known_discards
from trickcore._engine.rules.score cimport totals_with
from trickcore._engine.rules.state cimport (
    MAX_PLAYERS, NOBODY, RuleSpec, State, seat_after, steps_between, table_of
)
from trickcore._engine.rules.trick cimport FOLLOW_FREE, NO_GROUP


cdef enum:
    MAX_PLANES = 3 * MAX_PLAYERS + 3
    MAX_OBSERVATION = 2304  # with room for the spread's slack


# Writes a byte, 0 or 1, for each card of the deck in each of some sets. Each instruction set has its own.
ctypedef void (*Spread)(const uint64_t* sets, int count, const uint64_t* deck, uint8_t* out) noexcept nogil


cdef struct Layout:
    # Where each part starts. Planes of a byte for each card come first, and end at `voids`.
    int hand, table, taken, known, turn_up, discards, unseen
    int voids, trump, phase, turn, leader, dealer, soloist, pip_owed, points, stock_size, tricks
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
    at.unseen = at.discards + plane * spec.bidding
    at.voids = at.unseen + plane
    at.trump = at.voids + NO_GROUP * players * (spec.trick.follow != FOLLOW_FREE)
    at.phase = at.trump + 5
    at.turn = at.phase + 4
    at.leader = at.turn + players
    at.dealer = at.leader + players
    at.soloist = at.dealer + players
    at.pip_owed = at.soloist + players * spec.bidding
    at.points = at.pip_owed + players * spec.bidding
    at.stock_size = at.points + players
    at.tricks = at.stock_size + 1
    at.size = at.tricks + 1


cdef inline void write_flags(uint8_t* part, uint64_t flags) noexcept nogil:
    """A byte for each of up to seven bits."""
    store_bytes(part, (flags * 0x0002040810204081ULL) & 0x0101010101010101ULL)


cdef inline void write_one_hot(uint8_t* part, int place) noexcept nogil:
    store_bytes(part, <uint64_t>1 << (8 * place))


cdef inline void write_seat(const RuleSpec* spec, uint8_t* part, int first, int seat) noexcept nogil:
    store_bytes(part, 0 if seat == NOBODY else <uint64_t>1 << (8 * steps_between(spec, first, seat)))


cdef inline void observe(
    const RuleSpec* spec, const Layout* at, Spread spread, const State* state, int viewer, uint8_t* out
) noexcept nogil:
    """Takes a deal or its view. It may write SPREAD_SLACK bytes past the observation's end."""
    cdef Bits planes[MAX_PLANES]
    cdef int totals[MAX_PLAYERS]
    cdef int players = spec.players
    cdef int first = 0 if viewer == NOBODY else viewer
    cdef Bits discards = known_discards(spec, state, viewer)
    cdef int size = 3 * players + 1
    cdef int step, seat, place
    for step in range(players):
        seat = seat_after(spec, first, step)
        place = steps_between(spec, state.leader, seat)
        planes[1 + step] = only(table_of(state)[place]) if place < state.trick.size else nothing()
        planes[1 + players + step] = state.piles[seat]
        planes[2 * players + step if step else 0] = known_cards(spec, state, viewer, seat)
    planes[3 * players] = only(state.turn_up)
    planes[size] = discards
    size += spec.bidding
    # Every card that has been seen is in a plane by now, and that is quicker than unseen_cards().
    cdef Bits unseen = spec.trick.deck
    for step in range(size):
        unseen = minus(unseen, planes[step])
    planes[size] = unseen
    spread(<const uint64_t*>planes, size + 1, <const uint64_t*>&spec.trick.deck, out)

    # Each part is written as a whole word, in order, so that the next overwrites what is left over.
    for step in range(players if at.trump != at.voids else 0):
        write_flags(out + at.voids + step * NO_GROUP, state.voids[seat_after(spec, first, step)])
    write_one_hot(out + at.trump, state.trump)
    write_one_hot(out + at.phase, state.phase)
    write_seat(spec, out + at.turn, first, state.turn)
    write_seat(spec, out + at.leader, first, state.leader)
    write_seat(spec, out + at.dealer, first, state.dealer)
    if spec.bidding:
        write_seat(spec, out + at.soloist, first, state.soloist)
        write_seat(spec, out + at.pip_owed, first, state.debtor)
    totals_with(spec, state, discards, totals)
    for step in range(players):
        out[at.points + step] = min(max(totals[seat_after(spec, first, step)], 0), 255)
    out[at.stock_size] = spec.stock_size - state.drawn
    out[at.tricks] = state.tricks_done
