# Each seat names a number of tricks, aloud. The dealer is last.

from trickcore._engine.base.bits cimport Bits, bit_of, bits, count, nth, remove
from trickcore._engine.rules.moves cimport Moves, call_moves
from trickcore._engine.rules.spec cimport BIDDING, CAPPED_BIDS, TRICK_BIDS, RuleSpec, Stage, seat_after, uses
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.state cimport State, allied, bid_of


cdef inline Bits members_below(Bits members, int limit) noexcept nogil:
    if limit < 64:
        return bits(members.low & (bit_of(limit) - 1), 0)
    return bits(members.low, members.high & (bit_of(limit) - 1))


cdef inline Moves trick_bid_moves(
    const RuleSpec* spec, const Stage* stage, const State* state
) noexcept nogil:
    cdef Bits legal = stage.calls
    cdef int unclaimed = spec.trick_count
    cdef int claimed_by_side = 0
    cdef int seat
    for seat in range(spec.players):
        unclaimed -= bid_of(spec, state, seat)
        claimed_by_side += bid_of(spec, state, seat) * allied(state, seat, state.turn)
    if uses(spec, CAPPED_BIDS) and claimed_by_side:
        legal = members_below(legal, nth(legal, count(legal) - claimed_by_side))
    if stage.dealer_may_not_even and state.turn == state.dealer and unclaimed >= 0 and count(legal) > 1:
        remove(&legal, nth(stage.calls, unclaimed))
    return call_moves(legal)


cdef inline bint play_trick_bid(
    const RuleSpec* spec, const Stage* stage, State* state, int move
) noexcept nogil:
    cdef int seat = state.turn
    state.contract.bids[seat] = move
    state.turn = seat_after(spec, seat, 1)
    return seat == state.dealer


cdef inline void describe_trick_bids(StageKind* kind) noexcept:
    kind.mechanism, kind.phase = TRICK_BIDS, BIDDING
    kind.is_aloud = True
    kind.legal_moves = trick_bid_moves
    kind.play = play_trick_bid
