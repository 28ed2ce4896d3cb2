from trickcore._engine.network.model cimport Choices
from trickcore._engine.players.search.brief cimport Brief
from trickcore._engine.players.search.judges cimport Search


# As a model's policy would score them.
cdef int score_by_advisor(const Brief* brief, Choices* choices) except -1 nogil
# Records a trial for each deal of the round. Quick has been first.
cdef int try_round_by_advisor(Search* search) except -1 nogil
