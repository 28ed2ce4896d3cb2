from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.tables cimport KernelRules


# One block of memory, for free(); or NULL if there is none. The rules need not fit the kernels.
cdef QuickTables* new_quick_tables(const RuleSpec* spec, const KernelRules* rules) noexcept nogil
