from trickcore._engine.rules.deal cimport Dealing
from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet


cdef int open_view(
    RuleSet rules, State* view, int viewer, object hand, object turn_up, Dealing dealing, object open_hands,
    object turn
) except -1
cdef int follow(
    RuleSet rules, const State* view, int viewer, object move, object drew, object shown, object turn,
    State* after
) except -1
