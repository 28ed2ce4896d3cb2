from libc.stdint cimport uint64_t

from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore.ai._built_in cimport BuiltIn
from trickcore.rules._rule_set cimport RuleSet


cdef class ReadyQuick(BuiltIn):
    cdef RuleSet rules  # which owns the tables
    cdef const QuickTables* tables
    cdef uint64_t key
