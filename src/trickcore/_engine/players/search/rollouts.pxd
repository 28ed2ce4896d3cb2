from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.players.search.brief cimport Brief
from trickcore._engine.players.search.paired_estimates cimport PairedEstimates


cdef enum Glance:
    BY_QUICK_ALONE
    WITH_HEURISTIC
    AT_RANDOM


# Each returns False if memory runs out.
cdef bint compare_by_rollouts(const Brief* brief, PairedEstimates* estimates, Watch* watch) except -1 nogil
# One round of playouts, with that move as the favourite.
cdef bint glance_at_moves(
    const Brief* brief, int favourite, Glance glance, PairedEstimates* estimates, Watch* watch
) except -1 nogil
