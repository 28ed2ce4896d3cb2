from trickcore._engine.rules.state cimport RuleSpec, State


cdef tuple narrate(const RuleSpec* spec, const State* view, int viewer)
cdef tuple steps_of(const RuleSpec* spec, const State* view, int viewer)
