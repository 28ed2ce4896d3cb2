from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore.tricks.core cimport TrickRules


cdef class Rules:
    cdef RuleSpec spec
    cdef TrickRules trick_rules  # None until the rules are set up; spec points into it
    cdef object definition
    cdef object tables  # spec points into it too
    cdef tuple move_objects
    cdef tuple calls  # the moves that are words
    cdef object call_reader
    cdef object kernel_tables  # made when simulate first needs them


cdef Rules checked_rules(object rules)
cdef int read_move(Rules rules, object move, bint expects_word) except -1
cdef object move_object(Rules rules, int move)
cdef tuple card_tuple(Bits cards)
cdef tuple move_tuple(Rules rules, Moves moves)
cdef tuple moves_at(Rules rules, const uint8_t* moves, int size)
