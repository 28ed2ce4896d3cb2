from libc.stdint cimport uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.network.model cimport Model
from trickcore._engine.players.search.paired_estimates cimport PairedEstimates
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct Brief:
    const RuleSpec* spec
    const State* view  # of the seat to move
    const Sampler* assuming  # the view's sampler if it has assumptions, or NULL
    const Model* model  # or NULL
    uint64_t key
    double effort
    const int* pair  # two moves to try on every deal, in place of all the legal ones; or NULL


# Returns False if memory runs out.
cdef bint compare_by_rollouts(const Brief* brief, PairedEstimates* estimates, Watch* watch) except -1 nogil
