# What a seat's payoff could still be, for each total that its side may end with.
#
# Most scores hang on that total, and on little else that is still open: in Belote, on a capot and a meld.
# Running the formula on ranges, as formula_limits.pxd does, bounds the payoff at each total. Where the bounds
# agree, a question about the payoff is one about the total, which the solver answers far sooner.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from trickcore._engine.base.bits cimport (
    Bits, both, count, either, is_empty, lowest_bit, minus, nothing, overlap, popcount
)
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.asides cimport has_just_spoken
from trickcore._engine.rules.formula cimport (
    OP_ADD, OP_HELD, OP_MATADORS, OP_MELDS, OP_PLAYED, OP_POINTS, OP_SAID, OP_TRICKS, cards_of,
    matadors_among, seats_in_group, term_of
)
from trickcore._engine.rules.formula_limits cimport Range, exactly, range_of_step, range_of_term
from trickcore._engine.rules.hands cimport played_by
from trickcore._engine.rules.melds cimport has_melded, holding_for, is_in_time, spares_of, value_of_meld
from trickcore._engine.rules.score cimport seats_on_side, total_at_stake, total_of_side, winners_on_points
from trickcore._engine.rules.score_limits cimport total_limits
from trickcore._engine.rules.sides cimport final_keeper
from trickcore._engine.rules.spec cimport (
    FORMULA, LOWEST_WINS, MAX_NODES, MAX_PLAYERS, MAX_POINTS, MAX_SCORE, RETURNED_FOOL, THREES, Holding, Node,
    RuleSpec, Word, uses, word_for
)
from trickcore._engine.rules.state cimport (
    State, all_piles, cards_at, draws_left, play_of, ranking_of, side_of, sits_out, stock_left, winner_of
)
from trickcore._engine.rules.tally cimport Tally
from trickcore._engine.rules.trick cimport Play, points_of


cdef enum:
    KNOWN_PROSPECTS = 1 << 12


cdef struct KnownProspect:
    uint64_t key
    int32_t low
    int32_t high


cdef struct Prospects:
    const RuleSpec* spec
    int seat  # whose payoff it is
    # These describe one position: see survey_position().
    int stake  # what the two totals add up to
    int fewest, most  # the limits on the side's total
    int worst, best  # its total if it takes none of the rest, and all of it
    bint total_tells_tricks
    int possible_melds[MAX_PLAYERS]  # masks of those that each seat may yet declare
    int assured_melds[MAX_PLAYERS]  # and of those that nothing can keep it from declaring
    uint64_t key  # of all that the payoff at a total depends on
    Range terms[MAX_NODES][MAX_PLAYERS]
    Range values[MAX_NODES][MAX_PLAYERS]
    KnownProspect known[KNOWN_PROSPECTS]


cdef inline int whole_payoff(const RuleSpec* spec, const Tally* tally, int seat) noexcept nogil:
    """A whole number that orders payoffs: the payoff times the players, or with no formula 1, 0 or -1."""
    if uses(spec, FORMULA):
        return <int>(tally.payoffs[seat] * spec.players + (0.5 if tally.payoffs[seat] > 0 else -0.5))
    return (tally.payoffs[seat] > 0) - (tally.payoffs[seat] < 0)


cdef inline void find_melds(Prospects* prospects, const State* state, int seat) noexcept nogil:
    """A seat's only meld is assured if it may come with whichever of its cards is played first."""
    cdef const RuleSpec* spec = prospects.spec
    cdef Bits hand = either(state.hands[seat], spares_of(spec, state, seat))
    cdef const Holding* holding
    cdef const Word* word
    cdef int possible = 0
    cdef int i
    for i in range(0 if sits_out(state, seat) else spec.meld_count):
        holding = holding_for(spec, state, spec.first_meld + i)
        if is_in_time(spec, state, spec.first_meld + i) and not has_melded(
            spec, state, seat, spec.first_meld + i
        ):
            possible |= (draws_left(spec, state) > 0 or count(both(hand, holding.cards)) >= holding.size) << i
    prospects.possible_melds[seat], prospects.assured_melds[seat] = possible, 0
    if popcount(<uint32_t>possible) != 1 or draws_left(spec, state) or has_just_spoken(spec, state):
        return
    i = spec.first_meld + lowest_bit(<uint32_t>possible)
    word, holding = word_for(spec, i), holding_for(spec, state, i)
    if word.in_any_trick and not word.on_lead and not word.when.size and is_empty(holding.without):
        prospects.assured_melds[seat] = possible if is_empty(minus(holding.cards, state.hands[seat])) else 0


cdef inline Range melds_to_come(
    const Prospects* prospects, const State* state, const Node* node, int seats, int prover
) noexcept nogil:
    """The side that is to prove something declares its assured melds. Any other may be declared or not."""
    cdef const RuleSpec* spec = prospects.spec
    cdef Range found = exactly(0)
    cdef int seat, i, worth
    for seat in range(spec.players):
        for i in range(spec.meld_count if (seats >> seat) & 1 and prospects.possible_melds[seat] else 0):
            if (prospects.possible_melds[seat] >> i) & 1:
                worth = node.number == spec.first_meld + i
                worth = value_of_meld(spec, state, spec.first_meld + i) if node.op == OP_MELDS else worth
                found.high += worth
                found.low += worth if prospects.assured_melds[seat] and side_of(state, seat) == prover else 0
    return found


cdef inline Bits cards_to_be_held(const RuleSpec* spec, const State* state, int seats) noexcept nogil:
    """With no draws left. The cards that count without being played are the ones that nobody holds."""
    cdef Bits cards = nothing()
    cdef Bits rest = spec.deck
    cdef Bits own
    cdef int seat
    for seat in range(spec.players):
        own = nothing() if sits_out(state, seat) else either(state.hands[seat], played_by(spec, state, seat))
        cards, rest = either(cards, own) if (seats >> seat) & 1 else cards, minus(rest, own)
    return either(cards, rest) if (seats >> final_keeper(state)) & 1 else cards


cdef inline Range range_now(
    const Prospects* prospects, const State* state, const Node* node, int seat
) noexcept nogil:
    """Of a term, before the total and the melds to come are put in."""
    cdef const RuleSpec* spec = prospects.spec
    cdef int seats = seats_in_group(spec, state, node.group, seat)
    cdef int64_t so_far
    cdef Bits cards
    if node.op == OP_POINTS:
        return Range(-MAX_POINTS, MAX_POINTS)
    if node.op in (OP_MELDS, OP_SAID):
        return exactly(term_of(spec, state, node, seat))
    if node.op in (OP_HELD, OP_MATADORS) and not draws_left(spec, state):
        cards = cards_to_be_held(spec, state, seats)
        so_far = count(both(cards, cards_of(state, node)))
        return exactly(so_far if node.op == OP_HELD else matadors_among(ranking_of(spec, state), cards))
    if node.op == OP_TRICKS and popcount(seats) == spec.players:
        return exactly(spec.trick_count)
    if node.op == OP_PLAYED and node.number >= state.tricks_done:
        if not overlap(cards_of(state, node), minus(spec.deck, all_piles(spec, state))):
            return exactly(0)
    return range_of_term(spec, state, node, NULL, NULL, seat)


cdef inline int total_with_stock(const RuleSpec* spec, const State* state, int side) noexcept nogil:
    """So far, with a stock that will count for it."""
    cdef int total = total_of_side(spec, state, side)
    if state.contract.stock_side != side:
        return total
    return total + points_of(
        play_of(spec, state), cards_at(&state.stock[state.drawn], stock_left(spec, state))
    )


cdef inline void find_totals(Prospects* prospects, const State* state) noexcept nogil:
    cdef const RuleSpec* spec = prospects.spec
    cdef int side = side_of(state, prospects.seat)
    cdef int[MAX_PLAYERS] fewest, most
    cdef int won = 0
    cdef int trick
    total_limits(spec, state, fewest, most)
    prospects.fewest, prospects.most = fewest[prospects.seat], most[prospects.seat]
    prospects.stake = total_at_stake(spec, state)
    for trick in range(state.tricks_done):
        won += side_of(state, winner_of(state, trick)) == side
    # Most scores ask only whether a side takes every trick, and the key is shorter once neither can.
    prospects.total_tells_tricks = not uses(spec, RETURNED_FOOL | THREES) and won in (0, state.tricks_done)
    prospects.worst = prospects.best = 0
    if prospects.total_tells_tricks:
        prospects.worst = total_with_stock(spec, state, side)
        prospects.best = prospects.stake - total_with_stock(spec, state, 1 - side)


cdef inline void survey_position(Prospects* prospects, const State* state) noexcept nogil:
    """Takes a position in card play that cannot end early."""
    cdef const RuleSpec* spec = prospects.spec
    cdef const Node* node
    cdef Range found
    cdef int i, seat
    find_totals(prospects, state)
    cdef uint64_t key = scramble(scramble(prospects.worst) + prospects.best) + prospects.total_tells_tricks
    key = scramble(key) + prospects.stake
    for seat in range(spec.players):
        find_melds(prospects, state, seat)
        key = scramble(key + <uint32_t>prospects.possible_melds[seat]) + prospects.assured_melds[seat]
    for i in range(spec.tables.score.size):
        node = &spec.tables.nodes[i]
        for seat in range(spec.players if node.op < OP_ADD else 0):
            found = prospects.terms[i][0] if seat and node.is_common else range_now(
                prospects, state, node, seat
            )
            prospects.terms[i][seat] = found
            key = (key * 0x9E3779B97F4A7C15ULL + found.low) * 0xBF58476D1CE4E5B9ULL + found.high
    prospects.key = scramble(key)


cdef inline Range range_at_total(
    const Prospects* prospects, const State* state, int index, int seat, int total, int prover
) noexcept nogil:
    """Of the term at that index."""
    cdef const RuleSpec* spec = prospects.spec
    cdef const Play* row = play_of(spec, state)
    cdef const Node* node = &spec.tables.nodes[index]
    cdef Range found = prospects.terms[index][seat]
    cdef Range melds
    if node.op not in (OP_POINTS, OP_TRICKS, OP_MELDS, OP_SAID):
        return found
    cdef int seats = seats_in_group(spec, state, node.group, seat)
    cdef int own_side = seats_on_side(spec, state.contract.sides, side_of(state, prospects.seat))
    cdef bint is_side = seats == own_side or seats == ((1 << spec.players) - 1) ^ own_side
    cdef int their_total = total if seats == own_side else prospects.stake - total
    if node.op in (OP_MELDS, OP_SAID):
        melds = melds_to_come(prospects, state, node, seats, prover)
        return Range(found.low + melds.low, found.high + melds.high)
    if node.op == OP_POINTS and is_side:
        return exactly(their_total)
    if node.op == OP_POINTS:
        return exactly(prospects.stake) if popcount(seats) == spec.players else found
    if is_side and counts_only_tricks(row):
        return exactly(min(max(<int64_t>(their_total // row.points_per_trick), found.low), found.high))
    if is_side and prospects.total_tells_tricks and found.low < found.high:
        # A side that ends with more than it has takes a trick, and one that ends with less than all loses
        # one.
        found.low += total != (prospects.worst if seats == own_side else prospects.best)
        found.high -= total != (prospects.best if seats == own_side else prospects.worst)
        found.low, found.high = min(found.low, found.high), max(found.low, found.high)
    return found


cdef inline bint counts_only_tricks(const Play* row) noexcept nogil:
    return row.points_per_trick and not row.deck_points and is_empty(row.penalties) and not row.last_trick


cdef inline Range payoff_by_formula(
    Prospects* prospects, const State* state, int total, int prover
) noexcept nogil:
    cdef const RuleSpec* spec = prospects.spec
    cdef const Range* scores = prospects.values[spec.tables.score.size - 1]
    cdef Range found = exactly(0)
    cdef const Node* node
    cdef int i, seat
    for i in range(spec.tables.score.size):
        node = &spec.tables.nodes[i]
        for seat in range(spec.players):
            if seat and node.is_common:
                prospects.values[i][seat] = prospects.values[i][0]
            elif node.op < OP_ADD:
                prospects.values[i][seat] = range_at_total(prospects, state, i, seat, total, prover)
            else:
                prospects.values[i][seat] = range_of_step(spec, state, node, prospects.values, seat)
    for seat in range(spec.players):
        if seat != prospects.seat:
            found.low += max(scores[prospects.seat].low - scores[seat].high, -2 * <int64_t>MAX_SCORE)
            found.high += min(scores[prospects.seat].high - scores[seat].low, 2 * <int64_t>MAX_SCORE)
    return Range(-found.high, -found.low) if uses(spec, LOWEST_WINS) else found


cdef inline KnownProspect payoff_at(Prospects* prospects, const State* state, int total) noexcept nogil:
    """In the position that was last surveyed: the least whole_payoff() that the seat's side can make sure of
    if it ends with that total, and the most that the other side need allow."""
    cdef const RuleSpec* spec = prospects.spec
    cdef int side = side_of(state, prospects.seat)
    cdef uint64_t key = prospects.key + total
    cdef KnownProspect* known = &prospects.known[key % KNOWN_PROSPECTS]
    cdef int totals[MAX_PLAYERS]
    cdef int seat, winners
    cdef Range found
    if not uses(spec, FORMULA):
        for seat in range(spec.players):
            totals[seat] = total if side_of(state, seat) == side else prospects.stake - total
        winners = winners_on_points(spec, state, totals)
        seat = 2 * ((winners >> prospects.seat) & 1) - 1 if winners else 0
        return KnownProspect(key, seat, seat)
    if known.key != key:
        found = payoff_by_formula(prospects, state, total, side)
        for seat in range(spec.players):
            if prospects.assured_melds[seat]:
                found.high = payoff_by_formula(prospects, state, total, 1 - side).high
                break
        known[0] = KnownProspect(key, found.low, found.high)
    return known[0]
