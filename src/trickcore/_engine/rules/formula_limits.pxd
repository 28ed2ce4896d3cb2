# Runs a formula on ranges, to find what it could come to in the rest of card play. With 2 tricks won and 3
# left, me.tricks is 2 to 5, so me.tricks == 1 is surely false. The limits may be wider than play allows.

from libc.stdint cimport INT32_MAX, INT32_MIN, int64_t

from trickcore._engine.base.bits cimport Bits, both, count, either, lowest_bit, minus, nothing, popcount
from trickcore._engine.rules.formula cimport (
    OP_ABS, OP_ADD, OP_AND, OP_AT_MOST, OP_CLOSED, OP_DIVIDE, OP_EQUAL, OP_HELD, OP_HIGHEST, OP_LESS,
    OP_LOOKUP, OP_MATADORS, OP_MELDS, OP_MULTIPLY, OP_PLAYED, OP_POINTS, OP_SAID, OP_SUBTRACT, OP_SUM,
    OP_TOOK, OP_TRICKS, OP_UNEQUAL, OP_WHERE, OP_WON, cards_of, floor_divided, seats_in_group, term_of
)
from trickcore._engine.rules.melds cimport is_meld, may_yet_meld
from trickcore._engine.rules.score cimport seats_on_side, taken_by
from trickcore._engine.rules.spec cimport MAX_NODES, MAX_PLAYERS, Node, Program, RuleSpec
from trickcore._engine.rules.state cimport State, all_piles, is_closed, ranking_of, side_of
from trickcore._engine.rules.trick cimport TRUMP_GROUP


cdef struct Range:
    int64_t low
    int64_t high


cdef inline Range hull(Range a, Range b) noexcept nogil:
    return Range(min(a.low, b.low), max(a.high, b.high))


cdef inline Range exactly(int64_t number) noexcept nogil:
    return Range(number, number)


cdef inline int64_t within_32_bits(int64_t number) noexcept nogil:
    return min(max(number, <int64_t>INT32_MIN), <int64_t>INT32_MAX)


cdef inline Range truth_of(Range a) noexcept nogil:
    return Range(a.low > 0 or a.high < 0, a.low != 0 or a.high != 0)


cdef inline Range range_of_term(
    const RuleSpec* spec, const State* state, const Node* node, const int* fewest, const int* most, int scored
) noexcept nogil:
    cdef int seats = seats_in_group(spec, state, node.group, scored)
    cdef int side = seats_on_side(spec, state.contract.sides, side_of(state, lowest_bit(seats)))
    cdef Bits loose = either(minus(spec.deck, all_piles(spec, state)), spec.pips)
    cdef int64_t so_far
    if node.op == OP_POINTS and seats == side:
        return Range(fewest[lowest_bit(seats)], most[lowest_bit(seats)])
    if node.op == OP_POINTS or (node.op >= OP_CLOSED and not is_closed(state)):
        return Range(INT32_MIN, INT32_MAX)
    if node.op == OP_TOOK:
        so_far = count(minus(both(cards_of(state, node), taken_by(spec, state, seats, nothing())), loose))
        return Range(so_far, so_far + count(both(cards_of(state, node), loose)))
    if node.op == OP_HELD:
        return Range(0, count(cards_of(state, node)))
    if node.op == OP_MATADORS:
        return Range(0, count(ranking_of(spec, state).members[TRUMP_GROUP]))
    if node.op in (OP_WON, OP_PLAYED) and node.number >= state.tricks_done:
        return Range(0, popcount(seats))
    so_far = term_of(spec, state, node, scored)
    cdef bint reads_melds = node.op == OP_MELDS or (node.op == OP_SAID and is_meld(spec, node.number))
    if reads_melds and may_yet_meld(spec, state):
        return Range(so_far, INT32_MAX)
    return Range(so_far, so_far + (spec.trick_count - state.tricks_done) * (node.op == OP_TRICKS))


cdef inline Range range_of_operation(
    const RuleSpec* spec, const Node* node, Range a, Range b, Range c
) noexcept nogil:
    cdef Range found
    cdef int64_t i
    if node.op == OP_ADD:
        return Range(a.low + b.low, a.high + b.high)
    if node.op == OP_SUBTRACT:
        return Range(a.low - b.high, a.high - b.low)
    if node.op == OP_MULTIPLY:
        found = hull(exactly(a.low * b.low), exactly(a.low * b.high))
        return hull(found, hull(exactly(a.high * b.low), exactly(a.high * b.high)))
    if node.op == OP_DIVIDE:
        return Range(floor_divided(a.low, node.number), floor_divided(a.high, node.number))
    if node.op == OP_ABS:
        return Range(max(a.low, -a.high, 0), max(a.high, -a.low))
    if node.op in (OP_EQUAL, OP_UNEQUAL):
        found = truth_of(Range(a.low - b.high, a.high - b.low))
        return found if node.op == OP_UNEQUAL else Range(not found.high, not found.low)
    if node.op == OP_LESS:
        return Range(a.high < b.low, a.low < b.high)
    if node.op == OP_AT_MOST:
        return Range(a.high <= b.low, a.low <= b.high)
    if node.op == OP_LOOKUP:
        found = Range(INT32_MAX, INT32_MIN)
        for i in range(max(a.low, 0), min(a.high + 1, <int64_t>node.size)):
            found = hull(found, exactly(spec.tables.numbers[node.number + i]))
        return found
    a = truth_of(a)
    if node.op == OP_WHERE:
        return b if a.low else hull(b, c) if a.high else c
    b = truth_of(b)
    if node.op == OP_AND:
        return Range(a.low & b.low, a.high & b.high)
    return Range(a.low | b.low, a.high | b.high)


cdef inline Range range_of_group(
    const RuleSpec* spec, const State* state, const Node* node, const Range* by_seat, int scored
) noexcept nogil:
    cdef int seats = seats_in_group(spec, state, node.group, scored)
    cdef Range found = by_seat[0] if node.op == OP_HIGHEST else exactly(0)
    cdef int seat
    for seat in range(spec.players):
        if node.op == OP_HIGHEST:
            found = Range(max(found.low, by_seat[seat].low), max(found.high, by_seat[seat].high))
        elif (seats >> seat) & 1:
            found = Range(found.low + by_seat[seat].low, found.high + by_seat[seat].high)
    return found


cdef inline Range range_of_step(
    const RuleSpec* spec, const State* state, const Node* node, const Range (*values)[MAX_PLAYERS], int seat
) noexcept nogil:
    """Of a node that has operands."""
    cdef const int* operands = &node.operands[0]
    cdef Range found
    if node.op >= OP_SUM:
        found = range_of_group(spec, state, node, values[operands[0]], seat)
    else:
        found = range_of_operation(
            spec, node, values[operands[0]][seat], values[operands[1]][seat], values[operands[2]][seat]
        )
    # Python has proved that every real value fits 32 bits.
    return Range(within_32_bits(found.low), within_32_bits(found.high))


cdef inline void formula_limits(
    const RuleSpec* spec, const State* state, Program program, int* fewest, int* most
) noexcept nogil:
    """Takes the limits on the totals, and replaces them by limits on the formula."""
    cdef Range values[MAX_NODES][MAX_PLAYERS]
    cdef const Node* node
    cdef Range found
    cdef int i, seat
    for i in range(program.size):
        node = &spec.tables.nodes[program.start + i]
        for seat in range(spec.players):
            if seat and node.is_common:
                values[i][seat] = values[i][0]
            elif node.op < OP_ADD:
                values[i][seat] = range_of_term(spec, state, node, fewest, most, seat)
            else:
                values[i][seat] = range_of_step(spec, state, node, values, seat)
    for seat in range(spec.players):
        found = values[program.size - 1][seat]
        # Where the lowest wins, these are negated, and INT32_MIN has no negative.
        fewest[seat], most[seat] = max(found.low, -<int64_t>INT32_MAX), found.high
