from libc.stdint cimport int16_t, uint8_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct Dealing:
    # What a deal starts from, apart from its cards.
    int dealer
    const int16_t* carry  # or NULL for all 0; it may not point into the State that is dealt


# In a view that has not seen the holder of a card who moves next, these leave the turn at NOBODY. The caller
# then puts sought_card() into that hand, and calls begin_stage().
cdef void start(
    const RuleSpec* spec, State* state, const Bits* hands, const uint8_t* stock, int turn_up, Dealing dealing
) noexcept nogil
# Makes a move that the caller knows to be legal.
cdef void play(const RuleSpec* spec, State* state, int move) noexcept nogil
cdef void begin_stage(const RuleSpec* spec, State* state) noexcept nogil
cdef int sought_card(const RuleSpec* spec, const State* state) noexcept nogil

cdef Moves legal_moves(const RuleSpec* spec, const State* state) noexcept nogil
cdef bint is_legal(const RuleSpec* spec, const State* state, int move) noexcept nogil
# Starts from the whole deck in order: each seat's hand in turn, then the stock.
cdef void deal(const RuleSpec* spec, State* state, const uint8_t* order, Dealing dealing) noexcept nogil
cdef void deal_shuffled(const RuleSpec* spec, State* state, Rng* rng, Dealing dealing) noexcept nogil
# Writes the deal as it stood before its first move into another State. Of a view's hands, only the viewer's
# comes out whole.
cdef void rewind(const RuleSpec* spec, const State* state, State* opening) noexcept nogil
