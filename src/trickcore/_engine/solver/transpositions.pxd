# A memory for the positions that the solver plays through the engine, as it must where a deal may end early.
# There the points so far matter to the rest, so they are part of a position, and the bounds are on the total.

from libc.stdint cimport uint64_t

from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.formula cimport (
    OP_ADD, OP_CLOSED, OP_HELD, OP_MATADORS, OP_PLAYED, OP_TOOK, OP_WON
)
from trickcore._engine.rules.limits cimport MAX_ALL_NODES
from trickcore._engine.rules.spec cimport CLOSING, EARLY_END, RuleSpec, uses
from trickcore._engine.rules.state cimport State, tricks_won


cdef inline bint has_transpositions(const RuleSpec* spec) noexcept nogil:
    """Whether a deal may end early, and no condition asks which cards made up a total, or when."""
    cdef int i, op
    if not uses(spec, EARLY_END | CLOSING):
        return False
    for i in range(spec.tables.score.size, MAX_ALL_NODES):
        op = spec.tables.nodes[i].op
        if op in (OP_TOOK, OP_WON, OP_PLAYED, OP_HELD, OP_MATADORS) or OP_CLOSED < op < OP_ADD:
            return False
    return True


cdef inline uint64_t transposition_key(const RuleSpec* spec, const State* state) noexcept nogil:
    """For a position between tricks, before any word. The order of earlier words does not matter."""
    cdef uint64_t key = state.turn | state.turn_up << 8 | state.drawn << 16
    cdef int i
    for i in range(state.aside_count):
        key += scramble(aside_move(state, i) << 8 | aside_seat(spec, state, i))
    for i in range(spec.players):
        key = scramble(scramble(key) + state.hands[i].low) + state.hands[i].high
        key = scramble(key) + (state.points[i] << 8 | tricks_won(state, i))
    return scramble(key) | 1
