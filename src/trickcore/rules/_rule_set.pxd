from libc.stdint cimport uint8_t, uint64_t

from trickcore._engine.base.bits cimport Bits, is_empty
from trickcore._engine.rules.moves cimport Moves, moves_of
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore.tricks.core cimport TrickRules


cdef enum:
    KEPT_CALL_BITS = 7


cdef class RuleSet:
    cdef RuleSpec spec
    cdef TrickRules trick_rules  # None until the rules are set up
    cdef object definition
    cdef object tables  # spec points into it
    cdef tuple move_objects
    cdef tuple calls  # the moves that are words
    cdef list kept_calls  # tuples of calls that were legal together, by a hash
    cdef Bits kept_call_sets[1 << KEPT_CALL_BITS]  # what is in each
    cdef dict move_by_word
    cdef object call_reader
    cdef object kernel_tables  # made when simulate first needs them


cdef inline Moves every_move(RuleSet rules) noexcept:
    cdef Bits any_call
    any_call.low = any_call.high = ~<uint64_t>0
    return moves_of(rules.spec.deck, any_call)


cdef RuleSet checked_rules(object rules)
cdef int own_call(RuleSet rules, object move) noexcept
cdef int move_written_as(RuleSet rules, object name) except -1
cdef int read_move(RuleSet rules, object move, int phase, Moves offered) except -1
cdef object move_object(RuleSet rules, int move)
cdef tuple card_tuple(Bits cards)
cdef tuple call_tuple(RuleSet rules, Bits calls)
cdef tuple moves_at(RuleSet rules, const uint8_t* moves, int size)


cdef inline tuple move_tuple(RuleSet rules, Moves moves):
    if is_empty(moves.calls):
        return card_tuple(moves.cards)
    if is_empty(moves.cards):
        return call_tuple(rules, moves.calls)
    return card_tuple(moves.cards) + call_tuple(rules, moves.calls)
