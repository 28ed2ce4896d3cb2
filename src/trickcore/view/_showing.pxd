from trickcore._engine.base.bits cimport Bits
from trickcore._engine.rules.state cimport State
from trickcore.rules._rule_set cimport RuleSet


# A report maps a seat, or None for the stock, to a list of card ids.
cdef dict read_report(RuleSet rules, object shown)
cdef list read_reported(RuleSet rules, object cards)
cdef Bits set_of(list cards) except *
# Takes the view before a move and the state after it. `given_away` is what the move itself showed.
cdef int take_report(
    RuleSet rules, const State* view, State* after, int viewer, list drew, dict report, Bits given_away
) except -1


cdef int take_first_hands(RuleSet rules, State* opening, int viewer, dict report) except -1
