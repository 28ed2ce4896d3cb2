from trickcore._engine.rules.state cimport State
from trickcore.rules.core cimport Rules


cdef int open_view(
    Rules rules, State* view, int viewer, object hand, object turn_up, int dealer, object turn
) except -1
cdef int follow(
    Rules rules, const State* view, int viewer, object move, object drew, object shown, object turn,
    State* after
) except -1
