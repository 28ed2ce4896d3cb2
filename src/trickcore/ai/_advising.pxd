cimport cython

from trickcore._engine.players.search.advisor cimport Advisor
from trickcore.rules._rule_set cimport RuleSet


@cython.final
cdef class Advising:
    cdef RuleSet rules
    cdef object network, numpy
    cdef Advisor advisor
