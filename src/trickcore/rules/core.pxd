from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.rules.state cimport RuleSpec
from trickcore.tricks.core cimport TrickRules


cdef class Rules:
    cdef RuleSpec spec
    cdef TrickRules trick_rules  # None until the rules are set up; spec points into it
    cdef object definition
    cdef tuple move_objects


cdef Rules checked_rules(object rules)
cdef int read_move(Rules rules, object move) except -1
cdef object move_object(int move)
cdef tuple move_tuple(Bits moves)
cdef tuple moves_at(const uint8_t* moves, int size)
