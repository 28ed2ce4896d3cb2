from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet


cdef int add_assumptions(
    RuleSet rules, const State* view, object holds, object lacks, Assumptions* assumed
) except -1
# As the two mappings that View.assuming takes, with the cards' names.
cdef tuple listed_assumptions(const Assumptions* assumed)
