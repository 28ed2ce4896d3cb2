"""What the built-in players share, and what lets simulate and a Batch run them without the GIL."""

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.knowledge.assumptions cimport show_as_seen
from trickcore._engine.rules.deal cimport is_legal, legal_moves
from trickcore._engine.rules.moves cimport nth_move
from trickcore._engine.rules.spec cimport OVER, RuleSpec
from trickcore._engine.rules.state cimport State, decider_of
from trickcore.rules._rule_set cimport RuleSet, move_object
from trickcore.view._position cimport read_legal_move, refuse_action
from trickcore.view.core cimport View, checked_view, view_of

from trickcore.ai._standing import deal_in
from trickcore.errors import Reason, wrong_type
from trickcore.match import MatchView
from trickcore.tricks._refusals import refusal


cpdef View view_to_move(object view):
    cdef View checked = checked_view(deal_in(view) if isinstance(view, MatchView) else view)
    if checked.state.phase == OVER:
        raise refusal(Reason.GAME_OVER, (), checked.rule_set.deck)
    if checked.viewer != decider_of(&checked.rule_set.spec, &checked.state):
        raise refusal(Reason.OUT_OF_TURN, (), checked.rule_set.deck)
    return checked


def move_numbered(view, action):
    """The move with that action number, if the view's seat may make it."""
    cdef View checked = view_to_move(view)
    cdef const RuleSpec* spec = &checked.rule_set.spec
    cdef int number = action if 0 <= action < spec.action_count else -1
    if number >= 0 and is_legal(spec, &checked.state, spec.move_of[number]):
        return move_object(checked.rule_set, spec.move_of[number])
    raise refuse_action(checked.rule_set, &checked.state, action)


cdef State as_players_see_it(View view) noexcept:
    cdef State seen = view.state
    if view.assumed != NULL:
        show_as_seen(&view.rule_set.spec, view.assumed, view.viewer, &seen)
    return seen


cdef int check_player(object player) except -1:
    if not callable(player) or isinstance(player, type):
        raise wrong_type("player", "a player, such as ai.Heuristic()", player)
    return 0


cdef int ask_callable(object player, RuleSet rules, const State* state) except -1:
    return read_legal_move(rules, state, player(view_of(rules, state, decider_of(&rules.spec, state))))


cdef str _source_of(object setting):
    """Any int is a seed, but Python may refuse to write one of over 640 digits in decimal."""
    return hex(setting) if isinstance(setting, int) and setting.bit_length() > 2000 else repr(setting)


cdef class BuiltIn:
    cdef BuiltIn ready_for(self, RuleSet rules):
        return self

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        return nth_move(legal_moves(spec, state), 0)

    def __call__(self, view):
        cdef View checked = view_to_move(view)
        cdef State seen = as_players_see_it(checked)
        cdef BuiltIn ready = self.ready_for(checked.rule_set)
        return move_object(checked.rule_set, ready.choose(&checked.rule_set.spec, &seen, NULL))

    def _settings(self):
        return {}

    def __eq__(self, other):
        return self._settings() == other._settings() if type(other) is type(self) else NotImplemented

    def __hash__(self):
        return hash((type(self).__name__, *self._settings().values()))

    def __repr__(self):
        settings = [f"{name}={_source_of(value)}" for name, value in self._settings().items()]
        return f"{type(self).__name__}({', '.join(settings)})"

    def __reduce__(self):
        return type(self), tuple(self._settings().values())
