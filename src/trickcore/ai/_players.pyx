"""The built-in players."""

cimport cython
from libc.stdint cimport uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.knowledge.visibility cimport view_hash
from trickcore._engine.players.heuristic.choice cimport heuristic_move
from trickcore._engine.players.search.skill cimport FULL_SKILL
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport Moves, count_moves, nth_move
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._plumbing.arguments cimport as_int, seed_key, whole
from trickcore.ai._built_in cimport BuiltIn
from trickcore.ai._kernel_tables cimport prepare_heuristic
from trickcore.rules._rule_set cimport RuleSet

from numbers import Real

from trickcore.ai._model import Model, model_from
from trickcore.ai._network import Network
from trickcore.ai._searcher import Question, Searcher
from trickcore.ai._shipped import model_for
from trickcore.errors import TrickcoreError, shown, wrong_type


@cython.final
cdef class Random(BuiltIn):
    """Random(seed=0)
--

Picks uniformly among the legal moves. The same seed and view give the same move."""

    cdef readonly object seed
    """The seed."""
    cdef uint64_t key

    def __cinit__(self, seed=0):
        self.seed = as_int(seed, "seed")
        self.key = seed_key(self.seed)

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        cdef Moves legal = legal_moves(spec, state)
        return nth_move(legal, view_hash(spec, state, self.key) % count_moves(legal))

    def _settings(self):
        return {"seed": self.seed}


@cython.final
cdef class Heuristic(BuiltIn):
    """A quick rule-based player for every rule set. It bids, calls, passes cards and helps its partner."""

    cdef BuiltIn ready_for(self, RuleSet rules):
        prepare_heuristic(rules)
        return self

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        return heuristic_move(spec, state)


@cython.final
cdef class Expert(BuiltIn):
    """Expert(seed=0, effort=1.0, model=None, skill=10)
--

Searches deals that fit its view for the move that is most likely to win or, with a score formula, has
    the best expected payoff. Given a :class:`~trickcore.MatchView`, it plays to win the match. It releases
    the GIL, and stops on Ctrl-C.

    :param effort: above 0 and up to 100. It scales a count of work, never a clock, so the same settings
        and view give the same move on any machine.
    :param model: a :class:`Model`, or the path of one. Asked to play other rules than the model's, it raises
        :class:`~trickcore.InvalidModel`. It may also be a :class:`Network`. By default it is the one that
        :func:`model_for` gives, if any. With ``False`` there is none.
    :param skill: from 1, a beginner, to 10, its best.
    """

    cdef readonly object seed
    """The seed."""
    cdef readonly double effort
    """The effort."""
    cdef readonly object model
    """The :class:`Model` or the :class:`Network` that it was given; or None, or False."""
    cdef readonly int skill
    """The skill."""
    cdef uint64_t key

    def __cinit__(self, seed=0, effort=1.0, model=None, skill=10):
        if isinstance(effort, bool) or not isinstance(effort, Real):
            raise wrong_type("effort", "a number", effort)
        if not 0 < effort <= 100 or not float(effort):
            raise TrickcoreError(f"effort must be above 0 and at most 100, not {shown(effort)}")
        self.seed = as_int(seed, "seed")
        self.key = seed_key(self.seed)
        self.effort = effort
        self.model = model if model is False or isinstance(model, Network) else model_from(model, "model")
        self.skill = whole(skill, "skill", 1, FULL_SKILL)

    cdef BuiltIn ready_for(self, RuleSet rules):
        model = model_for(rules) if self.model is None else self.model
        aid = model._aid_for(rules) if isinstance(model, Model) else model or None
        return Searcher(rules, self.key, self.effort, self.skill, aid)

    def __call__(self, view):
        return Question(self, view).move()

    def _settings(self):
        settings = {"seed": self.seed, "effort": self.effort}
        settings |= {} if self.model is None else {"model": self.model}
        return settings if self.skill == FULL_SKILL else {**settings, "skill": self.skill}

    def __reduce__(self):
        settings = self.seed, self.effort, self.model, self.skill
        return BuiltIn.__reduce__(self) if self.skill == FULL_SKILL else (Expert, settings)
