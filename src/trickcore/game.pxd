cimport cython

from trickcore._engine.rules.state cimport State
from trickcore._position cimport Position
from trickcore.rules.core cimport Rules


@cython.no_gc
cdef class Game(Position):
    pass


cdef Game game_at(Rules rules, const State* state)
