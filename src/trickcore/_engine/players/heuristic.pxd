from trickcore._engine.rules.spec cimport CALL_CARD, RuleSpec, uses
from trickcore._engine.rules.state cimport PLAYING, State


# It reads only what the seat to move can see, whether it is given a deal or its view.
cdef int heuristic_move(const RuleSpec* spec, const State* state) noexcept nogil


cdef inline int work_of_choosing(const RuleSpec* spec, const State* state) noexcept nogil:
    """About how long heuristic_move() takes, with a card as 1. A bid to call tries out many calls."""
    if state.phase == PLAYING or spec.is_simple_solo:
        return 1
    return 12 if uses(spec, CALL_CARD) else 2
