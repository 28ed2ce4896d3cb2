# The record of an auction in which a pass is not final. It may run to hundreds of calls, too many to list in
# State.moves. But its calls other than the pass can come in only one order, such as 1C, double, redouble, 1D,
# double and so on. Those are the *rungs* of a ladder, and the stage's part of State.moves has four bits for
# each: the seat that made that call, if any did. The passes follow from the seats. If seat 0 has the rung of
# 1C and seat 3 the next that is taken, then seats 1 and 2 passed.

from libc.stdint cimport uint8_t

from trickcore._engine.rules.spec cimport (
    AUCTION, LADDER, NOBODY, RuleSpec, Stage, seat_after, stage_at, stage_index, uses
)
from trickcore._engine.rules.state cimport State, moves_in_stage


cdef inline const Stage* auction_of(const RuleSpec* spec) noexcept nogil:
    return stage_at(spec, stage_index(spec, AUCTION))


cdef inline bint is_on_ladder(const RuleSpec* spec, const State* state) noexcept nogil:
    return uses(spec, LADDER) and state.stage == stage_index(spec, AUCTION)


cdef inline bint is_double(const Stage* auction, int move) noexcept nogil:
    """Or a redouble."""
    return 0 <= move - auction.first_double < auction.doubles


cdef inline bint is_bid(const RuleSpec* spec, int move) noexcept nogil:
    """In the bidding: it is no pass and no double."""
    return move != spec.pass_move and not (uses(spec, LADDER) and is_double(auction_of(spec), move))


cdef inline int rung_of(const Stage* auction, int rank, int doubles) noexcept nogil:
    """Of the offer with that rank, or of a double of it."""
    return (rank - 1) * (1 + auction.doubles) + doubles


cdef inline int call_on_rung(const Stage* auction, int rung) noexcept nogil:
    cdef int doubles = rung % (1 + auction.doubles)
    return auction.first_double + doubles - 1 if doubles else auction.offers[rung // (1 + auction.doubles)]


cdef inline int rungs_in_use(const RuleSpec* spec, const State* state) noexcept nogil:
    """None until the first call."""
    return spec.rung_count if state.ladder_calls else 0


cdef inline int seat_on_rung(const RuleSpec* spec, const State* state, int rung) noexcept nogil:
    """Or NOBODY. A seat is kept as one more than its number, so that a blank ladder is empty."""
    cdef int pair = state.moves[state.stage_starts[stage_index(spec, AUCTION)] + (rung >> 1)]
    return ((pair >> (4 * (rung & 1))) - 1) & NOBODY


cdef inline void count_call(const RuleSpec* spec, State* state) noexcept nogil:
    """The first one makes room for the ladder."""
    state.move_count = state.stage_starts[state.stage] + (spec.rung_count + 1) // 2
    state.ladder_calls += 1


cdef inline void take_rung(State* state, int rung) noexcept nogil:
    state.moves[state.stage_starts[state.stage] + (rung >> 1)] |= (state.turn + 1) << (4 * (rung & 1))


cdef inline int calls_beyond_ladder(const RuleSpec* spec, const State* state) noexcept nogil:
    """How many more calls it holds than the places that it takes in State.moves. It may be negative."""
    return state.ladder_calls - moves_in_stage(state, stage_index(spec, AUCTION)) if state.ladder_calls else 0


cdef inline void list_calls(const RuleSpec* spec, const State* state, uint8_t* calls) noexcept nogil:
    cdef int seat = state.openers[stage_index(spec, AUCTION)]
    cdef int rung = 0
    cdef int i
    for i in range(state.ladder_calls):
        while rung < spec.rung_count and seat_on_rung(spec, state, rung) == NOBODY:
            rung += 1
        calls[i] = spec.pass_move
        if rung < spec.rung_count and seat_on_rung(spec, state, rung) == seat:
            calls[i] = call_on_rung(auction_of(spec), rung)
            rung += 1
        seat = seat_after(spec, seat, 1)
