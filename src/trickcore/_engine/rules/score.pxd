# The count: each side's total, and who wins by it where there is no formula.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport Bits, count, either, minus, nothing, popcount, same
from trickcore._engine.rules.spec cimport (
    AUCTION, IDLE_DISCARDS, LEFT_OUT, MAX_PLAYERS, NOBODY, THREES, RuleSpec, uses
)
from trickcore._engine.rules.state cimport (
    State, bid_of, cards_at, discards_made, discards_of, play_of, side_of, sits_out, stock_left
)
from trickcore._engine.rules.trick cimport Play, points_of


cdef inline int counted(const RuleSpec* spec, int points, Bits cards) noexcept nogil:
    if not uses(spec, THREES):
        return points
    cdef int size = count(cards)
    return points - 2 * (size // 3) - (size % 3 != 0)


cdef inline int whole_total(const RuleSpec* spec, const Play* row) noexcept nogil:
    """What the sides' totals add up to, if every card counts for one of them."""
    cdef int bonuses = row.points_per_trick * spec.trick_count + row.last_trick
    return counted(spec, row.deck_points, spec.deck) + bonuses


cdef inline int total_at_stake(const RuleSpec* spec, const State* state) noexcept nogil:
    """What the sides' totals will add up to in a whole deal, where some cards may count for nobody."""
    cdef const Play* row = play_of(spec, state)
    cdef Bits cards = spec.deck
    cdef int seat
    if uses(spec, LEFT_OUT) and state.contract.stock_side == NOBODY:
        cards = minus(cards, cards_at(&state.stock[state.drawn], stock_left(spec, state)))
    if uses(spec, IDLE_DISCARDS):
        cards = minus(cards, discards_made(spec, state))
    for seat in range(spec.players):
        cards = minus(cards, state.hands[seat]) if sits_out(state, seat) else cards
    if same(cards, spec.deck):
        return whole_total(spec, row)
    cdef int bonuses = row.points_per_trick * spec.trick_count + row.last_trick
    return counted(spec, points_of(row, cards), cards) + bonuses


cdef inline int seats_on_side(const RuleSpec* spec, const uint8_t* sides, int side) noexcept nogil:
    cdef int seats = 0
    cdef int seat
    for seat in range(spec.players):
        seats |= (sides[seat] == side) << seat
    return seats


cdef inline Bits taken_by(const RuleSpec* spec, const State* state, int seats, Bits discards) noexcept nogil:
    cdef Bits cards = discards if (seats >> state.contract.keeper) & 1 else nothing()
    cdef int seat
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            cards = either(cards, state.piles[seat])
    return cards


cdef inline int own_points(const RuleSpec* spec, const State* state, int seat, Bits discards) noexcept nogil:
    if seat == state.contract.keeper:
        return state.points[seat] + points_of(play_of(spec, state), discards)
    return state.points[seat]


cdef inline int total_of(const RuleSpec* spec, const State* state, int seats, Bits discards) noexcept nogil:
    """The points of a mask of seats together, counting just the discards that are given."""
    cdef int points = 0
    cdef int seat
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            points += own_points(spec, state, seat, discards)
    return counted(spec, points, taken_by(spec, state, seats, discards)) if uses(spec, THREES) else points


cdef inline int total_of_side(const RuleSpec* spec, const State* state, int side) noexcept nogil:
    return total_of(spec, state, seats_on_side(spec, state.contract.sides, side), discards_of(spec, state))


cdef inline void totals_with(
    const RuleSpec* spec, const State* state, const uint8_t* sides, Bits discards, int* totals
) noexcept nogil:
    """Writes, by seat, the total of that seat's side."""
    totals_with_kept(spec, state, sides, discards, points_of(play_of(spec, state), discards), totals)


cdef inline void totals_with_kept(
    const RuleSpec* spec, const State* state, const uint8_t* sides, Bits discards, int kept, int* totals
) noexcept nogil:
    """Likewise, given the points of those discards."""
    cdef int own[MAX_PLAYERS]
    cdef Bits cards
    cdef int seat, other, total
    for seat in range(spec.players):
        own[seat] = state.points[seat] + (kept & -<int>(seat == state.contract.keeper))
    for seat in range(spec.players):
        total = 0
        for other in range(spec.players):
            total += own[other] & -<int>(sides[other] == sides[seat])
        totals[seat] = total
    for seat in range(spec.players if uses(spec, THREES) else 0):
        cards = taken_by(spec, state, seats_on_side(spec, sides, sides[seat]), discards)
        totals[seat] = counted(spec, totals[seat], cards)


cdef inline void side_totals(const RuleSpec* spec, const State* state, int* totals) noexcept nogil:
    totals_with(spec, state, state.contract.sides, discards_of(spec, state), totals)


cdef inline double lead_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """How far the seat's total is above the mean of its opponents'; where the lowest wins, how far below."""
    cdef int totals[MAX_PLAYERS]
    cdef int others = 0
    cdef int lead = 0
    cdef int other
    side_totals(spec, state, totals)
    for other in range(spec.players):
        if side_of(state, other) != side_of(state, seat):
            others += 1
            lead += totals[seat] - totals[other]
    return <double>(-lead if play_of(spec, state).lowest_wins else lead) / max(others, 1)


cdef inline int best_seats(const RuleSpec* spec, const State* state, const int* numbers) noexcept nogil:
    """A mask of the seats with the best number, and their allies; none if that is every seat."""
    cdef int sign = -1 if play_of(spec, state).lowest_wins else 1
    cdef int best = sign * numbers[0]
    cdef int winners = 0
    cdef int seat
    for seat in range(spec.players):
        best = max(best, sign * numbers[seat])
    for seat in range(spec.players):
        if sign * numbers[seat] == best:
            winners |= seats_on_side(spec, state.contract.sides, side_of(state, seat))
    return 0 if winners == (1 << spec.players) - 1 else winners


cdef inline int winners_on_points(const RuleSpec* spec, const State* state, const int* totals) noexcept nogil:
    """Who wins a finished deal that has no formula. After an auction, the soloist needs what it bid."""
    cdef int soloist = state.contract.soloist
    if not uses(spec, AUCTION):
        return best_seats(spec, state, totals)
    if soloist == NOBODY:
        return 0
    cdef int takers = seats_on_side(spec, state.contract.sides, side_of(state, soloist))
    return takers if totals[soloist] >= bid_of(spec, state, soloist) else takers ^ ((1 << spec.players) - 1)


cdef inline double chance_from(int winners, int seat) noexcept nogil:
    """1 for a win, 0 for a loss, and a half if nobody won."""
    return (winners >> seat) & 1 if winners else 0.5


cdef inline double share_of_stake(const RuleSpec* spec, int winners, int seat) noexcept nogil:
    cdef int winning = popcount(winners)
    cdef int losing = spec.players - winning
    if not winners:
        return 0
    cdef double stake = max(winning, losing)
    return stake / winning if (winners >> seat) & 1 else -stake / losing
