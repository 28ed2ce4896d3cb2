# Runs a formula. Each node has a value for every seat, worked out from the nodes before it, and the last is
# the answer. Python has proved that no value overflows and that no lookup leaves its table.

from trickcore._engine.base.bits cimport Bits, both, count, either, has, is_empty, minus, nothing, pop_first
from trickcore._engine.rules.closing cimport asides_before_closing, points_at_closing, tricks_won_at_closing
from trickcore._engine.rules.hands cimport played_by
from trickcore._engine.rules.melds cimport has_declared, value_of_melds
from trickcore._engine.rules.score cimport seats_on_side, taken_by, total_of
from trickcore._engine.rules.spec cimport MAX_NODES, MAX_PLAYERS, Node, Program, RuleSpec
from trickcore._engine.rules.stages.declare cimport announcers_of
from trickcore._engine.rules.state cimport (
    State, bid_of, discards_of, play_by, play_of, plays_of, ranking_of, side_of, sits_out, takers_side,
    tricks_won, winner_of
)
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Ranking


cdef extern from "rules/formula_ops.h":
    enum:
        OP_CONSTANT, OP_POINTS, OP_TRICKS, OP_BID, OP_MELDS, OP_SIZE, OP_SAID, OP_TOOK, OP_WON, OP_PLAYED
        OP_CARRY, OP_IS_SOLOIST, OP_IS_TAKER, OP_IS_DEALER, OP_TRUMP_IS, OP_TURNED_UP, OP_AUCTION_ROUND
        OP_HELD, OP_MATADORS, OP_DOUBLES, OP_VULNERABLE
        OP_CLOSED, OP_POINTS_AT_CLOSING, OP_TRICKS_AT_CLOSING, OP_MELDS_AT_CLOSING
        OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_ABS, OP_EQUAL, OP_UNEQUAL, OP_LESS, OP_AT_MOST, OP_AND
        OP_OR, OP_WHERE, OP_LOOKUP, OP_SUM, OP_HIGHEST
        GROUP_ME, GROUP_SIDE, GROUP_SOLOIST, GROUP_TAKERS, GROUP_TABLE


cdef inline Bits cards_of(const State* state, const Node* node) noexcept nogil:
    return node.cards[state.contract.play]


cdef inline int seats_in_group(const RuleSpec* spec, const State* state, int group, int seat) noexcept nogil:
    if group == GROUP_ME:
        return 1 << seat
    if group == GROUP_SOLOIST:
        return 1 << state.contract.soloist
    if group == GROUP_TABLE:
        return (1 << spec.players) - 1
    cdef int side = side_of(state, seat) if group == GROUP_SIDE else takers_side(state)
    return seats_on_side(spec, state.contract.sides, side)


cdef inline Bits held_by(const RuleSpec* spec, const State* state, int seats) noexcept nogil:
    """The cards that they have played, and those that count for them without being played."""
    cdef Bits cards = discards_of(spec, state) if (seats >> state.contract.keeper) & 1 else nothing()
    cdef int seat
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            cards = either(cards, played_by(spec, state, seat))
    return cards


cdef inline int matadors_among(const Ranking* ranking, Bits cards) noexcept nogil:
    cdef Bits trumps = both(cards, ranking.members[TRUMP_GROUP])
    cdef int run = 0
    while not is_empty(trumps):
        run += is_empty(minus(ranking.above[pop_first(&trumps)], cards))
    return run


cdef inline int term_of_closing(const RuleSpec* spec, const State* state, int op, int seat) noexcept nogil:
    if op == OP_CLOSED:
        return seat == state.closer
    if op == OP_POINTS_AT_CLOSING:
        return points_at_closing(spec, state, seat)
    if op == OP_TRICKS_AT_CLOSING:
        return tricks_won_at_closing(spec, state, seat)
    return value_of_melds(spec, state, seat, asides_before_closing(spec, state))


cdef inline int term_of_seat(
    const RuleSpec* spec, const State* state, const Node* node, int seat
) noexcept nogil:
    if node.op == OP_TRICKS:
        return tricks_won(state, seat)
    if node.op == OP_BID:
        return bid_of(spec, state, seat)
    if node.op == OP_CARRY:
        return state.carry[seat]
    if node.op == OP_MELDS:
        return value_of_melds(spec, state, seat, state.aside_count)
    if node.op == OP_VULNERABLE:
        return (spec.vulnerable_seats >> seat) & 1
    if node.op >= OP_CLOSED:
        return term_of_closing(spec, state, node.op, seat)
    if node.op == OP_SAID:
        return state.contract.bids[seat] == node.number or has_declared(spec, state, seat, node.number) or (
            (announcers_of(spec, state, node.number) >> seat) & 1
        )
    if node.op in (OP_WON, OP_PLAYED) and (node.number >= state.tricks_done or sits_out(state, seat)):
        return 0
    if node.op == OP_WON:
        return winner_of(state, node.number) == seat
    if node.op == OP_PLAYED:
        return has(cards_of(state, node), plays_of(spec, state)[play_by(spec, state, seat, node.number)])
    return 1  # towards the group's size


cdef inline int term_of_group(
    const RuleSpec* spec, const State* state, const Node* node, int seats
) noexcept nogil:
    cdef int total = 0
    cdef int seat
    if node.op == OP_POINTS:
        return total_of(spec, state, seats, discards_of(spec, state))
    if node.op == OP_TOOK:
        return count(both(cards_of(state, node), taken_by(spec, state, seats, discards_of(spec, state))))
    if node.op == OP_HELD:
        return count(both(cards_of(state, node), held_by(spec, state, seats)))
    if node.op == OP_MATADORS:
        return matadors_among(ranking_of(spec, state), held_by(spec, state, seats))
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            total += term_of_seat(spec, state, node, seat)
    return total


cdef inline int term_of(
    const RuleSpec* spec, const State* state, const Node* node, int scored
) noexcept nogil:
    """What a node with no operands is worth to the seat that is scored."""
    if node.op == OP_CONSTANT:
        return node.number
    if node.op == OP_IS_SOLOIST:
        return scored == state.contract.soloist
    if node.op == OP_IS_TAKER:
        return side_of(state, scored) == takers_side(state)
    if node.op == OP_IS_DEALER:
        return scored == state.dealer
    if node.op == OP_TRUMP_IS:
        return play_of(spec, state).trump == node.number
    if node.op == OP_TURNED_UP:
        return has(cards_of(state, node), state.first_turn_up)
    if node.op == OP_AUCTION_ROUND:
        return state.passed_rounds + 1
    if node.op == OP_DOUBLES:
        return state.contract.doubles
    return term_of_group(spec, state, node, seats_in_group(spec, state, node.group, scored))


cdef inline int floor_divided(int number, int divisor) noexcept nogil:
    """C rounds towards zero: -7 / 2 is -3 there, and -4 here."""
    return number // divisor - (number % divisor < 0)


cdef inline int operate(const RuleSpec* spec, const Node* node, int a, int b, int c) noexcept nogil:
    if node.op == OP_ADD:
        return a + b
    elif node.op == OP_SUBTRACT:
        return a - b
    elif node.op == OP_MULTIPLY:
        return a * b
    elif node.op == OP_DIVIDE:
        return floor_divided(a, node.number)
    elif node.op == OP_ABS:
        return max(a, -a)
    elif node.op == OP_EQUAL:
        return a == b
    elif node.op == OP_UNEQUAL:
        return a != b
    elif node.op == OP_LESS:
        return a < b
    elif node.op == OP_AT_MOST:
        return a <= b
    elif node.op == OP_AND:
        return a != 0 and b != 0
    elif node.op == OP_OR:
        return a != 0 or b != 0
    elif node.op == OP_WHERE:
        return b if a else c
    return spec.tables.numbers[node.number + a]


cdef inline int gather(
    const RuleSpec* spec, const State* state, const Node* node, const int* by_seat, int scored
) noexcept nogil:
    """A group's sum, or the highest of all."""
    cdef int seats = seats_in_group(spec, state, node.group, scored)
    cdef int found = by_seat[0] if node.op == OP_HIGHEST else 0
    cdef int seat
    for seat in range(spec.players):
        if node.op == OP_HIGHEST:
            found = max(found, by_seat[seat])
        elif (seats >> seat) & 1:
            found += by_seat[seat]
    return found


cdef inline int value_of(
    const RuleSpec* spec, const State* state, const Node* node, int (*values)[MAX_PLAYERS], int seat
) noexcept nogil:
    cdef const int* operands = &node.operands[0]
    if node.op < OP_ADD:
        return term_of(spec, state, node, seat)
    if node.op >= OP_SUM:
        return gather(spec, state, node, values[operands[0]], seat)
    return operate(
        spec, node, values[operands[0]][seat], values[operands[1]][seat], values[operands[2]][seat]
    )


cdef inline bint is_common(const Node* nodes, const Node* node, int operands) noexcept nogil:
    """Whether every seat gets the same value from it. `nodes` are those of its formula."""
    cdef int i
    if node.op in (OP_CONSTANT, OP_TRUMP_IS, OP_TURNED_UP, OP_AUCTION_ROUND, OP_DOUBLES, OP_HIGHEST):
        return True
    if node.op in (OP_IS_SOLOIST, OP_IS_TAKER, OP_IS_DEALER):
        return False
    if node.op < OP_ADD or node.op == OP_SUM:
        return node.group != GROUP_ME and node.group != GROUP_SIDE
    for i in range(operands):
        if not nodes[node.operands[i]].is_common:
            return False
    return True


cdef inline void run_formula(
    const RuleSpec* spec, const State* state, Program program, int* by_seat
) noexcept nogil:
    """Takes a deal or a view."""
    cdef int values[MAX_NODES][MAX_PLAYERS]
    cdef const Node* node
    cdef int i, seat, value
    for i in range(program.size):
        node = &spec.tables.nodes[program.start + i]
        if node.is_common:
            value = value_of(spec, state, node, values, 0)
            for seat in range(MAX_PLAYERS):
                values[i][seat] = value
        else:
            for seat in range(spec.players):
                values[i][seat] = value_of(spec, state, node, values, seat)
    for seat in range(spec.players):
        by_seat[seat] = values[program.size - 1][seat]


cdef inline int common_value(const RuleSpec* spec, const State* state, Program program) noexcept nogil:
    """Of a program that is_common, as most conditions are: one seat's values are enough."""
    cdef int values[MAX_NODES][MAX_PLAYERS]
    cdef int i
    for i in range(program.size):
        values[i][0] = value_of(spec, state, &spec.tables.nodes[program.start + i], values, 0)
    return values[program.size - 1][0]
