cimport cython

from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet
from trickcore.view._position cimport Position


@cython.no_gc
cdef class Game(Position):
    pass


cdef Game game_at(RuleSet rules, const State* state)
