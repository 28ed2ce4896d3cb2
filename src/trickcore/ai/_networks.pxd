cimport cython

from trickcore._engine.network.model cimport Model
from trickcore.rules._rule_set cimport RuleSet


@cython.final
cdef class Networks:
    cdef Model model
    cdef bytearray memory  # the model points into it
    cdef object played

    cpdef bint can_play(self, RuleSet rules) except -1
