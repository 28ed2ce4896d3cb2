from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.players.search.brief cimport Brief


# Writes the chance that each seat holds each card, by seat and action. The view may be any seat's. Returns
# False if memory ran out.
cdef bint find_beliefs(const Brief* brief, double* chances, Watch* watch) except -1 nogil
