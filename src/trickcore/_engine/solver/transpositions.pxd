# A memory for the positions that the solver plays through the engine. Two share a key if the same moves are
# open from here on, and all that the goal reads of their pasts is the same.

from libc.stdint cimport INT32_MAX, int32_t, uint64_t
from libc.stdlib cimport calloc, free

from trickcore._engine.base.bits cimport Bits, both, count, either
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.formula cimport (
    OP_ADD, OP_CLOSED, OP_HELD, OP_MATADORS, OP_PLAYED, OP_POINTS, OP_TOOK, OP_TRICKS, OP_WON, term_of
)
from trickcore._engine.rules.hands cimport played_by
from trickcore._engine.rules.moves cimport NO_SUCH_CALL
from trickcore._engine.rules.spec cimport (
    EXCHANGE, FRENCH_FOOL, RETURNED_FOOL, SWAPS, THREES, Node, Program, RuleSpec, call_count, uses
)
from trickcore._engine.rules.state cimport State, discards_of, ranking_of, side_of, winner_of
from trickcore._engine.rules.trick cimport TRUMP_GROUP


cdef enum:
    MOST_TRANSPOSITIONS = 1 << 20  # 16 MiB
    FEWEST_TRANSPOSITIONS = 1 << 10


cdef struct Transposition:
    uint64_t key  # its lowest byte is the move to try first, and the next the tricks left
    int32_t lower
    int32_t upper


cdef struct Transpositions:
    Transposition* entries  # or NULL for none
    uint64_t size
    uint64_t stored  # since it last grew


cdef inline uint64_t mixed(uint64_t key, Bits cards) noexcept nogil:
    return scramble(scramble(key + cards.low) + cards.high)


cdef inline uint64_t key_of_play(const RuleSpec* spec, const State* state, uint64_t salt) noexcept nogil:
    """All that the rest of the moves and their points depend on, unless a condition reads more. For a
    position between tricks, before any word."""
    cdef uint64_t key = salt + (state.turn | state.turn_up << 8 | state.drawn << 16 | state.closer << 24)
    cdef uint64_t winning_sides = 0
    cdef int i
    for i in range(spec.players):
        key = mixed(key, state.hands[i])
    for i in range(state.tricks_done if uses(spec, SWAPS | FRENCH_FOOL) else 0):
        winning_sides |= 1 << side_of(state, winner_of(state, i))
    key += winning_sides
    if uses(spec, EXCHANGE):
        key = mixed(key, discards_of(spec, state))
    if uses(spec, RETURNED_FOOL | THREES):
        key = scramble(key) + (state.debtor | state.creditor << 8)
        for i in range(spec.players):
            key = mixed(key + count(state.piles[i]), both(state.piles[i], either(spec.pips, spec.excuse)))
    return key


cdef inline uint64_t with_terms(
    const RuleSpec* spec, const State* state, int first_node, uint64_t key
) noexcept nogil:
    """Adds the words said, in any order, and what each formula from that node on has read so far."""
    cdef const Node* node
    cdef uint64_t words = 0
    cdef int i, seat
    for i in range(state.aside_count):
        words += scramble(aside_move(state, i) << 8 | aside_seat(spec, state, i))
    key = scramble(key) + words
    for i in range(first_node, spec.tables.node_count):
        node = &spec.tables.nodes[i]
        if node.op == OP_MATADORS:
            for seat in range(spec.players):
                key = mixed(
                    key, both(played_by(spec, state, seat), ranking_of(spec, state).members[TRUMP_GROUP])
                )
        elif (
            node.op in (OP_POINTS, OP_TRICKS, OP_TOOK, OP_WON, OP_PLAYED, OP_HELD)
            or OP_CLOSED < node.op < OP_ADD
        ):
            for seat in range(1 if node.is_common else spec.players):
                key = key * 0x9E3779B97F4A7C15ULL + term_of(spec, state, node, seat)
    return key


cdef inline int first_node_of_conditions(const RuleSpec* spec) noexcept nogil:
    """They follow the score's, unless one is the same formula."""
    cdef int first_node = spec.tables.score.size
    cdef Program when = spec.tables.ends_when
    cdef int i
    for i in range(-1, call_count(spec)):
        when = spec.tables.words[i].when if i >= 0 else when
        first_node = min(first_node, <int>when.start) if when.size else first_node
    return first_node


cdef inline Transposition* pair_for(const Transpositions* table, uint64_t key) noexcept nogil:
    return &table.entries[(key >> 32) & (table.size - 2)]


cdef inline Transposition recall(const Transpositions* table, uint64_t key) noexcept nogil:
    """What is known of the position, which may be nothing. The key has been scrambled."""
    cdef const Transposition* pair
    cdef int i
    for i in range(2 if table.entries != NULL else 0):
        pair = pair_for(table, key)
        if (pair[i].key ^ key) >> 16 == 0:
            return pair[i]
    return Transposition(key | NO_SUCH_CALL, -INT32_MAX, INT32_MAX)


cdef inline void put(Transpositions* table, Transposition entry) noexcept nogil:
    """The first of a pair keeps the deeper position, and the second takes whatever comes."""
    cdef Transposition* pair = pair_for(table, entry.key)
    cdef bint is_first = (pair[0].key ^ entry.key) >> 16 == 0
    if not is_first and pair[0].key & 0xFF00 <= entry.key & 0xFF00:
        pair[1], is_first = pair[0], True
    pair[not is_first] = entry


cdef inline void grow_transpositions(Transpositions* table) noexcept nogil:
    """Without the memory, a search is only slower."""
    cdef Transpositions old = table[0]
    cdef uint64_t size = min(
        max(4 * old.size, <uint64_t>FEWEST_TRANSPOSITIONS), <uint64_t>MOST_TRANSPOSITIONS
    )
    cdef Transposition* entries = <Transposition*>calloc(size, sizeof(Transposition))
    cdef uint64_t i
    table.stored = 0
    if entries == NULL:
        return
    table.entries, table.size = entries, size
    for i in range(old.size):
        if old.entries[i].key:
            put(table, old.entries[i])
    free(old.entries)


cdef inline void note_bound(
    Transpositions* table, Transposition known, int bound, bint is_lower, int move, int tricks_left
) noexcept nogil:
    if 2 * table.stored >= table.size and table.size < MOST_TRANSPOSITIONS:
        grow_transpositions(table)
    if table.entries != NULL:
        known.key = known.key >> 16 << 16 | tricks_left << 8 | move
        known.lower = bound if is_lower else known.lower
        known.upper = known.upper if is_lower else bound
        put(table, known)
        table.stored += 1


cdef inline void forget_transpositions(Transpositions* table) noexcept nogil:
    free(table.entries)
    table[0] = Transpositions(NULL, 0, 0)
