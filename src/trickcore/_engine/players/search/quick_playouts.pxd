from libc.stdint cimport int16_t, uint8_t, uint64_t

from trickcore._engine.base.bits cimport CARD_COUNT
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.rules.spec cimport MAX_PLAYERS
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.tally cimport Tally
from trickcore._engine.simulate.dice cimport MAX_LANES
from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.runs cimport Lanes
from trickcore._engine.simulate.source cimport Source
from trickcore._engine.simulate.tables cimport Block, KernelRules


cdef struct QuickPlayouts:
    Source source
    Lanes lanes  # with no kernel, for the plain path
    Block block
    bint fits_kernels  # on some machine, if not on this one
    const State* deals
    int deal_count
    uint8_t bins[<int>MAX_LANES][CARD_COUNT]  # by deal, the gap that each hidden card is in


cdef struct Ending:
    Tally tally
    int16_t carry[MAX_PLAYERS]  # for the next deal; only on the plain path


# Takes zeros, and kernel rules of NULL for the plain path. False if memory ran out; close it in any case.
cdef bint open_playouts(
    QuickPlayouts* playouts, const Sampler* sampler, const QuickTables* quick, const KernelRules* rules,
    uint64_t key
) noexcept nogil
cdef void close_playouts(QuickPlayouts* playouts) noexcept nogil
# Takes up to MAX_LANES samples of the view, which must outlast the playouts of them.
cdef void load_deals(QuickPlayouts* playouts, const State* deals, int size) noexcept nogil
# Plays the move and then the rest of each deal, going round the deals until it has that many endings. Runs of
# the same number have the same luck. It returns the work done.
cdef int play_deals(QuickPlayouts* playouts, int move, int run, int size, Ending* endings) noexcept nogil
