"""The tables that the kernels and the players read. A search asks thousands of times, so the rules keep
them."""

cimport cython
from libc.stdlib cimport free

from trickcore._engine.players.heuristic.hand_weights cimport fit_hand_weights
from trickcore._engine.players.quick.tables cimport new_quick_tables
from trickcore._engine.rules.spec cimport AUCTION, Aims, HandWeights, uses
from trickcore._engine.simulate.kernel_rules cimport fits_kernels, new_kernel_rules
from trickcore.rules._rule_set cimport RuleSet

import functools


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


@functools.lru_cache(256)
def kept_for(definition):
    """A dict for what players measure on those rules. That may take longer than a move, and a program may
    make its rules for each deal."""
    return {}


cdef int prepare_heuristic(RuleSet rules) except -1:
    """Each player calls it first, and it keeps the GIL, so no thread can be reading what it writes."""
    cdef Aims* aims = <Aims*>&rules.spec.tables.aims
    cdef HandWeights weights
    if not aims.has_hand_weights and uses(&rules.spec, AUCTION):
        kept = kept_for(rules.definition)
        if "hand weights" not in kept:
            kept["hand weights"] = fit_hand_weights(&rules.spec)
        weights = kept["hand weights"]
        if not aims.has_hand_weights:  # unless another thread got there meanwhile
            aims.hand_weights, aims.has_hand_weights = weights, True
    return 0
