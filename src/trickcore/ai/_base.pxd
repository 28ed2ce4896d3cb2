from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.rules.state cimport RuleSpec, State
from trickcore.view.core cimport View


cdef class BuiltIn:
    # Takes a deal or its view, reads only what the seat to move can see, and returns a legal move.
    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil


cdef View view_to_move(object view)
