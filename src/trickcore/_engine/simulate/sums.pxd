# What simulate adds up. It is all in integers, so that no order matters.

from libc.stdint cimport int64_t, uint32_t

from trickcore._engine.rules.score cimport share_of_stake
from trickcore._engine.rules.spec cimport FORMULA, LOWEST_WINS, MAX_PLAYERS, RuleSpec, uses
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.tally cimport Tally, find_payoffs, tally_deal
from trickcore._engine.simulate.tables cimport Block, score_in_lane


cdef enum:
    PARTS = 840  # a payoff is a whole number of these, for any number of players
    COUNTERS = 4  # for each result, which lanes use by turns, so that one need not wait for the one before


cdef struct Sums:
    int64_t points[MAX_PLAYERS]
    int64_t squares[MAX_PLAYERS]
    int64_t scores[MAX_PLAYERS]  # only with a formula
    uint32_t by_winners[1 << MAX_PLAYERS][COUNTERS]
    Tally* results  # or NULL. Each game's own is written here, and this moves on.


cdef inline void add_deal(const RuleSpec* spec, const State* state, Sums* sums) noexcept nogil:
    cdef Tally tally
    cdef int seat
    tally_deal(spec, state, &tally)
    if sums.results != NULL:
        sums.results[0] = tally
        sums.results += 1
    sums.by_winners[tally.winners][0] += 1
    for seat in range(spec.players):
        sums.points[seat] += tally.totals[seat]
        sums.squares[seat] += tally.totals[seat] * tally.totals[seat]
        if uses(spec, FORMULA):
            sums.scores[seat] += tally.scores[seat]


cdef inline void read_lane(
    const RuleSpec* spec, int least, const Block* block, int lane, Tally* tally
) noexcept nogil:
    cdef int seat
    tally.winners = block.winners[lane]
    for seat in range(spec.players):
        tally.totals[seat] = block.totals[seat][lane] + least
        tally.scores[seat] = score_in_lane(block, seat, lane) if uses(spec, FORMULA) else 0
    find_payoffs(spec, tally)


cdef inline void add_block(const RuleSpec* spec, int least, const Block* block, Sums* sums) noexcept nogil:
    """The block keeps its own running scores."""
    cdef int used = block.used
    cdef int lane, seat, excess, squares
    for lane in range(used):
        sums.by_winners[block.winners[lane]][lane & (COUNTERS - 1)] += 1
    for lane in range(used if sums.results != NULL else 0):
        read_lane(spec, least, block, lane, sums.results)
        sums.results += 1
    for seat in range(spec.players):
        excess = squares = 0
        for lane in range(used):
            excess += block.totals[seat][lane]
            squares += block.totals[seat][lane] * block.totals[seat][lane]
        sums.points[seat] += excess + used * least
        sums.squares[seat] += squares + 2 * excess * least + used * least * least
        sums.scores[seat] = block.score_sums[seat]


cdef inline int64_t games_won_by(const Sums* sums, int winners) noexcept nogil:
    """By just that mask of seats."""
    cdef int64_t games = 0
    cdef int i
    for i in range(COUNTERS):
        games += sums.by_winners[winners][i]
    return games


cdef inline int64_t wins_of(const RuleSpec* spec, const Sums* sums, int seat) noexcept nogil:
    cdef int64_t wins = 0
    cdef int winners
    for winners in range(1 << spec.players):
        wins += games_won_by(sums, winners) * ((winners >> seat) & 1)
    return wins


cdef inline int64_t payoff_of(const RuleSpec* spec, const Sums* sums, int seat) noexcept nogil:
    """In PARTS. A payoff is linear in the scores, so that of their sums is the sum of the payoffs."""
    cdef int64_t parts = 0
    cdef double share
    cdef int i
    if uses(spec, FORMULA):
        for i in range(spec.players):
            parts += sums.scores[seat] - sums.scores[i]
        return parts * (PARTS // spec.players) * (-1 if uses(spec, LOWEST_WINS) else 1)
    for i in range(1 << spec.players):
        if games_won_by(sums, i):
            share = share_of_stake(spec, i, seat)
            parts += games_won_by(sums, i) * <int64_t>(share * <int>PARTS + (0.5 if share > 0 else -0.5))
    return parts
