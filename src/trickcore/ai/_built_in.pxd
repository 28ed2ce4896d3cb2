from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet
from trickcore.view.core cimport View


cdef class BuiltIn:
    # What to call choose() on for these rules. It raises an error if this player cannot play them.
    cdef BuiltIn ready_for(self, RuleSet rules)
    # Takes the view of the seat to move, and returns a legal move.
    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil


cpdef View view_to_move(object view)
cdef State as_players_see_it(View view) noexcept

cdef int check_player(object player) except -1
# Shows any player just the mover's view of a deal, and returns its move, which is legal.
cdef int ask_callable(object player, RuleSet rules, const State* state) except -1
