cimport cython

from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet
from trickcore.view._position cimport Position


@cython.final
@cython.no_gc
cdef class View(Position):
    pass


cdef View view_of(RuleSet rules, const State* state, int viewer)
cdef View checked_view(object view)
cdef const Sampler* sampler_of(View view) except NULL
