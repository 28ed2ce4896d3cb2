from trickcore._engine.rules.state cimport State
from trickcore.rules.core cimport Rules


cdef tuple narrate(Rules rules, const State* view, int viewer)
cdef tuple steps_of(Rules rules, const State* view, int viewer)
