from trickcore._engine.state cimport RuleSpec, State


cdef tuple narrate(const RuleSpec* spec, const State* view, int viewer)
cdef tuple steps_of(const RuleSpec* spec, const State* view, int viewer)
