# What the score so far leaves possible, whoever takes the rest. These take a deal or a view that has a
# contract, with a side for every seat.

from libc.string cimport memset

from trickcore._engine.base.bits cimport Bits, add, count, minus, pop_first
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.fool cimport is_in_debt
from trickcore._engine.rules.score cimport (
    best_seats, chance_from, totals_with, whole_total, winners_on_points
)
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, CONDITIONS, FORMULA, MAX_PLAYERS, NOBODY, OFFERED_PLAY, OVER, PLAYING, TRUMP_ORDER,
    RuleSpec, uses
)
from trickcore._engine.rules.state cimport NO_SIDE, State, all_piles, allied, discards_of, play_of, side_of
from trickcore._engine.rules.trick cimport Play, points_of


cdef inline Bits cheapest_discards(const RuleSpec* spec, const State* state) noexcept nogil:
    """The discards, with the cheapest cards still out standing in for any that are unseen or to come."""
    cdef const Play* row = play_of(spec, state)
    cdef Bits discards = discards_of(spec, state)
    cdef int size = spec.stock_size if state.contract.keeper != NOBODY else 0
    cdef Bits left
    cdef int card, cheapest
    for _ in range(0 if state.phase == OVER else size - count(discards)):
        left = minus(minus(spec.deck, all_piles(spec, state)), discards)
        cheapest = pop_first(&left)
        for _ in range(count(left)):
            card = pop_first(&left)
            cheapest = card if row.points[card] < row.points[cheapest] else cheapest
        add(&discards, cheapest)
    return discards


cdef inline void total_limits(
    const RuleSpec* spec, const State* state, int* fewest, int* most
) noexcept nogil:
    """Writes, by seat, limits on the final total of its side. A side can lose only the penalties still out
    and a pip that it owes, and can gain only what the other sides do not have."""
    cdef const Play* row = play_of(spec, state)
    cdef int of_side[NO_SIDE + MAX_PLAYERS]
    cdef int penalties = 0
    cdef int undecided = 0
    cdef int seat
    totals_with(spec, state, state.contract.sides, cheapest_discards(spec, state), fewest)
    if state.phase != OVER:
        penalties = points_of(row, minus(row.penalties, all_piles(spec, state)))
        penalties += min(row.points_per_trick, 0) * (spec.trick_count - state.tricks_done)
        penalties += min(row.last_trick, 0)
        memset(of_side, 0, sizeof(of_side))
        for seat in range(spec.players):
            if is_in_debt(state, seat):
                fewest[seat] -= spec.fool_price
            of_side[side_of(state, seat)] = fewest[seat]
        undecided = whole_total(spec, row)
        for seat in range(NO_SIDE + spec.players):
            undecided -= of_side[seat]
    for seat in range(spec.players):
        most[seat] = fewest[seat] + undecided - penalties
        fewest[seat] += penalties


cdef inline double chance_limit(
    const RuleSpec* spec, const State* state, const int* fewest, const int* most, int seat, bint is_upper
) noexcept nogil:
    """The seat's result if its side ends at one limit and the other sides at the other. The limits are on
    the scores where there is a formula, and otherwise on the totals."""
    cdef bint is_high = is_upper != play_of(spec, state).lowest_wins
    cdef int numbers[MAX_PLAYERS]
    cdef int other
    for other in range(spec.players):
        numbers[other] = most[other] if allied(state, seat, other) == is_high else fewest[other]
    if uses(spec, FORMULA):
        return chance_from(best_seats(spec, state, numbers), seat)
    return chance_from(winners_on_points(spec, state, numbers), seat)


cdef inline bint has_contract(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether the stages have settled all that the limits depend on."""
    if may_end_early(spec, state):  # the limits count on every trick being played
        return False
    if uses(spec, FORMULA | CALL_CARD | CONDITIONS | OFFERED_PLAY | TRUMP_ORDER):
        return state.phase == PLAYING
    return state.contract.soloist != NOBODY or not uses(spec, AUCTION)
