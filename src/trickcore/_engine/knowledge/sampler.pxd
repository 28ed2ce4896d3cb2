from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from trickcore._engine.base.bits cimport CARD_COUNT, Bits
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.knowledge.rejection cimport Rejection
from trickcore._engine.rules.places cimport MAX_PLACES, Knowledge
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct Gap:
    # The unknown part of a place.
    int place
    int room
    Bits allowed


cdef struct Sampler:
    # Read-only once it is made, so threads may share one.
    const RuleSpec* spec
    State view  # with the cards that are assumed to be in each hand
    Assumptions assumed
    int viewer
    int pool_size
    uint8_t pool[CARD_COUNT]  # the cards to be placed
    int gap_count
    Gap gaps[MAX_PLACES]
    # Gaps that allow the same cards are counted as one bin, and split by a shuffle afterwards.
    int bin_count
    int bin_of[MAX_PLACES]
    int bin_room[MAX_PLACES]
    int stride[MAX_PLACES]
    uint16_t bins_for[CARD_COUNT]  # by index in the pool, a mask of the bins that may take the card
    # By the room left in each bin, the ways to fill it from the start of the pool, in `words` words.
    uint64_t* ways
    int table_size
    int words
    Rejection* rejection  # in place of that table, where it would be too large; or NULL


cdef bint can_be_placed(const Knowledge* knowledge) noexcept nogil
cdef Sampler* new_sampler(
    const RuleSpec* spec, const State* view, int viewer, const Assumptions* assumed
) noexcept nogil
cdef void free_sampler(Sampler* sampler) noexcept nogil
# The first half of up to 64 samples, each with its own generator, for a sampler with a table of ways. It
# writes the bin of each card of the pool to bins[card * stride + sample]. The second half splits each bin
# evenly.
cdef void choose_bins(const Sampler* sampler, Rng* rngs, int wanted, uint8_t* bins, int stride) noexcept nogil
cdef void fill_place(
    const Sampler* sampler, int place, const uint8_t* cards, int size, State* state
) noexcept nogil
cdef int64_t sample_present(const Sampler* sampler, Rng* rng, State* state, Watch* watch) except -1 nogil
cdef void sample_past(const Sampler* sampler, Rng* rng, State* state) noexcept nogil
