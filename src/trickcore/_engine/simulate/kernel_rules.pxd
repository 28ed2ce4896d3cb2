from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.simulate.tables cimport KernelRules


cdef bint fits_kernels(const RuleSpec* spec) noexcept nogil
# One block of memory, for free(); or NULL if there is none.
cdef KernelRules* new_kernel_rules(const RuleSpec* spec) noexcept nogil
