# The score and the conditions, in the kernels' form.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport Bits, bit_of, lowest_bit
from trickcore._engine.rules.formula cimport (
    GROUP_ME, GROUP_SIDE, GROUP_SOLOIST, OP_ADD, OP_HELD, OP_IS_TAKER, OP_MATADORS, OP_POINTS, OP_SAID,
    OP_SUM, OP_TOOK, OP_TRICKS
)
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport (
    CALL_CARD, MAX_NODES, PIP_FOR_FOOL, Node, Program, RuleSpec, auction_makes_sides, uses
)
from trickcore._engine.simulate.kernel_forms cimport word_number
from trickcore._engine.simulate.kernel_rows cimport write_named_cards
from trickcore._engine.simulate.tables cimport KernelNode, KernelProgram, KernelRules


cdef enum:
    # Which seats are sure to get the same value from a node.
    ALL_AGREE
    SIDES_AGREE
    NONE_AGREE


cdef inline uint64_t ops_in(const RuleSpec* spec, Program program) noexcept nogil:
    """A bit for each."""
    cdef uint64_t ops = 0
    cdef int i
    for i in range(program.start, program.start + program.size):
        ops |= bit_of(spec.tables.nodes[i].op)
    return ops


cdef inline KernelProgram kernel_program(Program program) noexcept nogil:
    return KernelProgram(program.start, program.size)


cdef inline int agreement_on(const RuleSpec* spec, const Node* node, const int* earlier) noexcept nogil:
    """An operand that is not used is node 0, which can only make this too careful."""
    cdef int by_side = NONE_AGREE if auction_makes_sides(spec) else SIDES_AGREE
    if node.is_common:
        return ALL_AGREE
    if node.op == OP_IS_TAKER or node.group == GROUP_SIDE:
        return by_side
    if node.op < OP_ADD or node.op == OP_SUM:
        return NONE_AGREE
    return max(earlier[node.operands[0]], earlier[node.operands[1]], earlier[node.operands[2]])


cdef inline KernelProgram write_program(
    const RuleSpec* spec, Program program, KernelRules* rules
) noexcept nogil:
    cdef int agreements[MAX_NODES]
    cdef const Node* node
    cdef KernelNode* written
    cdef int values = 0
    cdef int i, seat, first_alike
    for i in range(program.size):
        node = &spec.tables.nodes[program.start + i]
        written = &rules.nodes[program.start + i]
        if written.scored:  # equal formulas share their nodes
            break
        written.op, written.group = node.op, node.group
        memcpy(written.operands, node.operands, sizeof(node.operands))
        written.number = word_number(node.number) if node.op == OP_SAID else node.number
        write_named_cards(spec, node.cards, sizeof(Bits), rules, &written.cards)
        agreements[i] = agreement_on(spec, node, agreements)
        for seat in range(spec.players):
            first_alike = 0 if agreements[i] == ALL_AGREE else seat
            if agreements[i] == SIDES_AGREE:
                first_alike = lowest_bit(seats_on_side(spec, spec.side, spec.side[seat]))
            written.values[seat] = values if first_alike == seat else written.values[first_alike]
            written.scored |= (first_alike == seat) << seat
            values += first_alike == seat
    rules.value_count = max(rules.value_count, values)
    return kernel_program(program)


cdef inline KernelProgram write_condition(
    const RuleSpec* spec, Program program, KernelRules* rules
) noexcept nogil:
    cdef uint64_t ops = ops_in(spec, program)
    rules.counts_points |= ops & (bit_of(OP_POINTS) | bit_of(OP_TOOK)) != 0
    rules.counts_tricks |= rules.counts_points | (ops & bit_of(OP_TRICKS) != 0)
    return write_program(spec, program, rules)


cdef inline bint reads_who_paid_the_pip(const RuleSpec* spec) noexcept nogil:
    """The kernels follow a pip that is paid for the excuse only from side to side."""
    cdef bint is_soloist_alone = auction_makes_sides(spec) and not uses(spec, CALL_CARD)
    cdef const Node* node
    cdef bint splits_a_side
    cdef int i
    for i in range(spec.tables.node_count if uses(spec, PIP_FOR_FOOL) else 0):
        node = &spec.tables.nodes[i]
        splits_a_side = node.group == GROUP_ME or (node.group == GROUP_SOLOIST and not is_soloist_alone)
        if node.op in (OP_TOOK, OP_HELD, OP_MATADORS) or (node.op == OP_POINTS and splits_a_side):
            return True
    return False
