from libc.stdint cimport uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.simulate.dispatch cimport Kernel, Tier
from trickcore._engine.simulate.source cimport Source
from trickcore._engine.simulate.sums cimport Sums
from trickcore._engine.simulate.tables cimport Block, KernelRules, Start


cdef struct Lanes:
    # A kernel with all that it reads.
    Kernel kernel
    int count
    const KernelRules* rules
    Start start


# False where the plain path is needed. The rules fit the kernels.
cdef bint choose_kernel(
    const Source* source, const Tier* tier, const KernelRules* rules, Lanes* lanes
) noexcept nogil
# The first game's number is a multiple of the lanes. The block's `used`, `trace` and `workspace` are set.
cdef void play_block(const Source* source, const Lanes* lanes, uint64_t first, Block* block) noexcept nogil
# Likewise, once the block has the bin of each card.
cdef void play_placed_block(
    const Source* source, const Lanes* lanes, uint64_t first, Block* block
) noexcept nogil
cdef int run_kernel(
    const Source* source, const Lanes* lanes, uint64_t first, int games, Sums* sums
) except -1 nogil
cdef int run_plain(const Source* source, uint64_t first, int games, Sums* sums, Watch* watch) except -1 nogil
