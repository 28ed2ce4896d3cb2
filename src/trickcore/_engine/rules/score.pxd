# The count: each side's total, who has won, and what that pays.

from libc.string cimport memset

from trickcore._engine.base.bits cimport Bits, count, either, minus
from trickcore._engine.rules.state cimport MAX_PLAYERS, NOBODY, RuleSpec, State, all_piles, discards_of
from trickcore._engine.rules.trick cimport points_of


cdef inline int counted(const RuleSpec* spec, int points, Bits cards) noexcept nogil:
    if not spec.count_in_threes:
        return points
    cdef int size = count(cards)
    return points - 2 * (size // 3) - (size % 3 != 0)


cdef inline int whole_total(const RuleSpec* spec) noexcept nogil:
    """What the sides' totals add up to."""
    cdef int bonuses = spec.points_per_trick * spec.trick_count + spec.last_trick
    return counted(spec, spec.deck_points, spec.trick.deck) + bonuses


cdef inline void solo_totals(
    const RuleSpec* spec, const State* state, Bits discards, int* totals
) noexcept nogil:
    cdef int points = 0
    cdef int seat
    for seat in range(spec.players):
        points += state.points[seat]
    if state.soloist == NOBODY:
        memset(totals, 0, spec.players * sizeof(int))
        return
    cdef Bits pile = state.piles[state.soloist]
    points = counted(spec, points - state.points[state.soloist], minus(all_piles(spec, state), pile))
    for seat in range(spec.players):
        totals[seat] = points
    points = state.points[state.soloist] + points_of(spec.trick, discards)
    totals[state.soloist] = counted(spec, points, either(pile, discards))


cdef inline void totals_with(
    const RuleSpec* spec, const State* state, Bits discards, int* totals
) noexcept nogil:
    """Writes, by seat, the total of that seat's side, counting just the discards that are given."""
    cdef int seat, partner, total
    if spec.bidding:
        solo_totals(spec, state, discards, totals)
        return
    for seat in range(spec.players):
        total = 0
        partner = spec.side[seat]
        while partner < spec.players:
            total += state.points[partner]
            partner += spec.sides
        totals[seat] = total


cdef inline void side_totals(const RuleSpec* spec, const State* state, int* totals) noexcept nogil:
    totals_with(spec, state, discards_of(spec, state), totals)


cdef inline int winning_seats(const RuleSpec* spec, const State* state, const int* totals) noexcept nogil:
    """A mask of the seats that won a finished deal: none in a draw or a thrown-in deal."""
    cdef int everybody = (1 << spec.players) - 1
    cdef int best = totals[0]
    cdef int winners = 0
    cdef int seat
    if spec.bidding:
        if state.soloist == NOBODY:
            return 0
        winners = 1 << state.soloist
        return winners if totals[state.soloist] >= spec.target else everybody ^ winners
    for seat in range(spec.players):
        best = max(best, totals[seat])
    for seat in range(spec.players):
        winners |= (totals[seat] == best) << seat
    return 0 if winners == everybody else winners


cdef inline double chance_for(
    const RuleSpec* spec, const State* state, const int* totals, int seat
) noexcept nogil:
    """1 for a win, 0 for a loss, and a half if nobody won."""
    cdef int winners = winning_seats(spec, state, totals)
    return (winners >> seat) & 1 if winners else 0.5


cdef inline int winners_of(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef int totals[MAX_PLAYERS]
    side_totals(spec, state, totals)
    return winning_seats(spec, state, totals)


cdef inline double payoff(const RuleSpec* spec, int winners, int seat) noexcept nogil:
    cdef int winning = 0
    cdef int other
    if not winners:
        return 0
    for other in range(spec.players):
        winning += (winners >> other) & 1
    cdef int losing = spec.players - winning
    cdef double stake = max(winning, losing)
    return stake / winning if (winners >> seat) & 1 else -stake / losing
