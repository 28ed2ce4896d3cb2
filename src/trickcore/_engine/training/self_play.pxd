from trickcore._engine.training.example cimport Notebook
from trickcore._engine.training.teacher cimport Teacher


# Each passes its carry on to the next. Heuristic must be prepared for the rules.
cdef int play_games(Teacher* teacher, int games, Notebook* for_policy, Notebook* for_critic) except -1 nogil
