cimport cython

from trickcore._engine.base.interruption cimport Watch
from trickcore.ai._networks cimport Networks
from trickcore.batch._stepping cimport Step
from trickcore.game cimport Game
from trickcore.rules._rule_set cimport RuleSet


cdef enum:
    THE_MOVER = -1  # in place of a viewer


@cython.final
@cython.freelist(4)
cdef class Frame:
    cdef RuleSet rules
    cdef object numpy
    cdef Step step  # the one that makes this frame, or has made it
    cdef Watch watch
    cdef object storage, ending_storage, waiting  # they hold step.rows, step.endings and step.waiting
    cdef object observations, masks, turns, rewards, done
    cdef bint has_own_observations  # they are written, and no caller has had a chance to change them
    cdef object known_finished, known_states, known_histories  # None until they are read

    cdef Game game(self, Py_ssize_t index)
    cdef object new_array(self, tuple shape, object dtype)
    cdef object unfinished(self, object where)
    cdef object seen_by(self, int viewer, object rows=*)
    cdef object leads(self, int viewer)
    cdef object finished(self)
    cdef object states(self)
    cdef object histories(self)
    cdef object answers(self, Networks networks, bint are_values)
