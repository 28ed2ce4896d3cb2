cimport cython

from trickcore._engine.network.model cimport Model
from trickcore.rules._rule_set cimport RuleSet


@cython.final
cdef class Networks:
    cdef Model model
    cdef tuple memory  # the model points into it
    cdef RuleSet rules  # it serves these, and any that are played alike
