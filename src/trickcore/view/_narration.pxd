from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet


cdef tuple narrate(RuleSet rules, const State* view, int viewer)
