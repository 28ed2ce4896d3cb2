cimport cython

from trickcore._engine.rules.state cimport State
from trickcore.rules.core cimport Rules
from trickcore.view._position cimport Position


@cython.no_gc
cdef class Game(Position):
    pass


cdef Game game_at(Rules rules, const State* state)
