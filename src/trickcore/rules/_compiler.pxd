cimport cython

from trickcore._engine.rules.spec cimport RuleSpec, Tables


@cython.final
@cython.no_gc
cdef class TableStore:
    cdef Tables* tables
    cdef list buffers  # the tables, and what they point into

    cdef void* reserve(self, size_t size) except NULL


# The spec points into what this returns.
cdef TableStore compile_rules(object definition, dict move_by_word, RuleSpec* spec)
