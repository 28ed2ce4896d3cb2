from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t

from trickcore._engine.state cimport MAX_PLAYERS, RuleSpec, State


cdef struct Entry:
    # Bounds on what side 0 will still gain from the start of a trick.
    uint64_t key
    int16_t lower
    int16_t upper
    uint8_t lead  # the best one found, counted among the cards still in play
    uint8_t tricks_left


cdef struct Table:
    # One deal with every card open. The cards still in play are renumbered 0 to 63, by group and then by
    # power, so that a set is one word and a stronger card has a higher number.
    int players
    int follow
    int tricks_left
    int per_trick
    int last_trick
    int excuse  # its number, or -1
    int refund  # what a pip is worth, if a debt may yet lapse
    int debts  # see POOR and DEBTOR in minimax.pyx
    int pot_left  # the points of the cards in play
    uint64_t salt
    uint64_t live
    uint64_t trumps
    uint64_t pips
    uint64_t excuse_bit
    uint64_t hands[MAX_PLAYERS]
    uint8_t side[MAX_PLAYERS]
    uint8_t next_seat[MAX_PLAYERS]
    int drawn
    int stock_size
    uint8_t stock[64]
    int16_t points[64]  # less the lowest card's, which per_trick makes up for
    uint8_t kind[64]  # equal for cards that differ only in power
    uint64_t group[64]  # the members of each card's group
    uint64_t label[64]  # a hash of the kind


cdef struct Solver:
    const RuleSpec* spec
    Entry* entries
    uint64_t entry_mask
    int64_t nodes
    int64_t next_check
    # Called at next_check, to move that on and return True, or to stop the search.
    bint (*may_continue)(Solver* solver) noexcept nogil
    void* context
    bint stopped
    Table table


cdef Solver* new_solver(const RuleSpec* spec, int size_bits) noexcept nogil
cdef void free_solver(Solver* solver) noexcept nogil
# Side 0's final total: at least the answer if that reaches the target, and otherwise at most the answer.
cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil
cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil
