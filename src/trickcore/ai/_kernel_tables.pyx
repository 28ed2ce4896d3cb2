"""The tables that the kernels and Quick read. A search asks thousands of times, so the rules keep them."""

cimport cython
from libc.stdlib cimport free

from trickcore._engine.players.quick.tables cimport new_quick_tables
from trickcore._engine.simulate.kernel_rules cimport fits_kernels, new_kernel_rules
from trickcore.rules._rule_set cimport RuleSet


@cython.final
@cython.no_gc
@cython.internal
cdef class KernelTables:
    cdef KernelRules* rules
    cdef QuickTables* quick  # NULL until it is needed
    cdef bint fits

    def __dealloc__(self):
        free(self.rules)
        free(self.quick)


cdef KernelTables tables_of(RuleSet rules):
    cdef KernelTables made
    if rules.kernel_tables is None:
        made = KernelTables()
        made.rules, made.fits = new_kernel_rules(&rules.spec), fits_kernels(&rules.spec)
        if made.rules == NULL:
            raise MemoryError
        if rules.kernel_tables is None:  # unless another thread got there meanwhile, and is reading its own
            rules.kernel_tables = made
    return <KernelTables>rules.kernel_tables


cdef const KernelRules* kernel_rules_of(RuleSet rules) except? NULL:
    cdef KernelTables tables = tables_of(rules)
    return tables.rules if tables.fits else NULL


cdef const QuickTables* quick_tables_of(RuleSet rules) except NULL:
    cdef KernelTables tables = tables_of(rules)
    if tables.quick == NULL:
        tables.quick = new_quick_tables(&rules.spec, tables.rules)
        if tables.quick == NULL:
            raise MemoryError
    return tables.quick
