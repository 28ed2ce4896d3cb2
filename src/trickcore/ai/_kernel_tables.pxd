from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.tables cimport KernelRules
from trickcore.rules._rule_set cimport RuleSet


# They last as long as the rules. The first is NULL for rules that no kernel plays.
cdef const KernelRules* kernel_rules_of(RuleSet rules) except? NULL
cdef const QuickTables* quick_tables_of(RuleSet rules) except NULL
# Before Heuristic plays by the rules, or a search does.
cdef int prepare_heuristic(RuleSet rules) except -1
