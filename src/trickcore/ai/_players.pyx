"""The built-in players."""

cimport cython
from libc.stdint cimport uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.knowledge.visibility cimport view_hash
from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.players.heuristic.choice cimport heuristic_move
from trickcore._engine.players.search.calibration cimport effects_of_weights
from trickcore._engine.players.search.paired_estimates cimport PairedEstimates, error_of_lead, size_of_a_win
from trickcore._engine.players.search.rating cimport Rating, rate_moves
from trickcore._engine.players.search.rollouts cimport Brief, compare_by_rollouts
from trickcore._engine.players.search.twins cimport lowest_twin
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport Moves, count_moves, has_moves, nth_move, pop_move
from trickcore._engine.rules.spec cimport MAX_CHOICES, RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._plumbing.arguments cimport as_int, seed_key
from trickcore.ai._built_in cimport BuiltIn, as_players_see_it, view_to_move
from trickcore.ai._kernel_tables cimport prepare_heuristic
from trickcore.ai._networks cimport Networks
from trickcore.rules._rule_set cimport RuleSet, move_object
from trickcore.view._position cimport read_legal_move
from trickcore.view.core cimport View, sampler_of

from numbers import Real

from trickcore.ai._model import model_from
from trickcore.ai._shipped import shipped_model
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


cdef int search_and_rate(const Brief* brief, Rating* ratings, Watch* watch) except -1 nogil:
    """Returns how many ratings it wrote, the best first; or 0 if memory ran out."""
    cdef const Assumptions* assumed = NULL
    cdef PairedEstimates estimates
    if not compare_by_rollouts(brief, &estimates, watch):
        return 0
    if brief.assuming != NULL:
        assumed = &brief.assuming.assumed
    rate_moves(brief.spec, brief.view, assumed, &estimates, ratings, watch)
    return estimates.size


cdef int best_move(const Brief* brief, Watch* watch) except -1 nogil:
    cdef Moves legal = legal_moves(brief.spec, brief.view)
    cdef Rating ratings[MAX_CHOICES]
    if count_moves(legal) == 1:
        return pop_move(&legal)
    if not search_and_rate(brief, ratings, watch):
        return heuristic_move(brief.spec, brief.view)  # it needs no memory
    return ratings[0].move


@cython.final
@cython.internal
cdef class Searcher(BuiltIn):
    """An Expert that has found its networks, if any, for one rule set."""

    cdef uint64_t key
    cdef double effort
    cdef Networks networks

    cdef Brief brief_for(
        self, const RuleSpec* spec, const State* view, const Sampler* assuming
    ) noexcept nogil:
        cdef Brief brief = Brief(
            spec, view, assuming, NULL, view_hash(spec, view, self.key), self.effort, NULL
        )
        if self.networks is not None:
            brief.model = &self.networks.model
        return brief

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        cdef Brief brief = self.brief_for(spec, state, NULL)
        return best_move(&brief, watch)


@cython.final
@cython.internal
cdef class Question:
    """A view that is put to an Expert. It keeps alive all that its brief points to."""

    cdef RuleSet rules
    cdef View view
    cdef Searcher searcher
    cdef State seen
    cdef Brief brief
    cdef Watch watch

    def __cinit__(self, Expert expert not None, view):
        cdef const Sampler* assuming = NULL
        self.view = view_to_move(view)
        self.rules = self.view.rule_set
        self.searcher = expert.ready_for(self.rules)
        if self.view.assumed != NULL:
            assuming = sampler_of(self.view)
        self.seen = as_players_see_it(self.view)
        self.brief = self.searcher.brief_for(&self.rules.spec, &self.seen, assuming)

    cdef int rate(self, Rating* ratings) except -1:
        cdef int size
        with nogil:
            size = search_and_rate(&self.brief, ratings, &self.watch)
        if not size:
            raise MemoryError
        return size


@cython.final
cdef class Expert(BuiltIn):
    """Expert(seed=0, effort=1.0, model=None)
--

Searches deals that fit its view for the move that is most likely to win or, with a score formula, has
    the best expected payoff. It releases the GIL, and stops on Ctrl-C.

    :param effort: above 0 and up to 100. It scales a count of nodes, never a clock, so the same settings
        and view give the same move on any machine.
    :param model: a :class:`Model`, or the path of one. Asked to play other rules than the model's, it raises
        :class:`~trickcore.InvalidModel`. By default it uses a model of its own, where it has one.
    """

    cdef readonly object seed
    """The seed."""
    cdef readonly double effort
    """The effort."""
    cdef readonly object model
    """The :class:`Model` that it was given, or None."""
    cdef uint64_t key

    def __cinit__(self, seed=0, effort=1.0, model=None):
        if isinstance(effort, bool) or not isinstance(effort, Real):
            raise wrong_type("effort", "a number", effort)
        if not 0 < effort <= 100 or not float(effort):
            raise TrickcoreError(f"effort must be above 0 and at most 100, not {shown(effort)}")
        self.seed = as_int(seed, "seed")
        self.key = seed_key(self.seed)
        self.effort = effort
        self.model = model_from(model, "model")

    cdef BuiltIn ready_for(self, RuleSet rules):
        cdef Searcher searcher = Searcher.__new__(Searcher)
        prepare_heuristic(rules)
        searcher.key, searcher.effort = self.key, self.effort
        model = shipped_model(rules) if self.model is None else self.model
        if model is not None:
            searcher.networks = <Networks?>model._networks
            if not searcher.networks.can_play(rules):
                raise model._refusal(rules)
        return searcher

    def __call__(self, view):
        cdef Question asked = Question(self, view)
        cdef int move
        with nogil:
            move = best_move(&asked.brief, &asked.watch)
        return move_object(asked.rules, move)

    def _forecast(self, view):
        """This player's move; and the log of its odds, then what a unit of each weight of a calibration
        would add to that. The list is empty if the result is certain."""
        cdef Question asked = Question(self, view)
        cdef Rating ratings[MAX_CHOICES]
        cdef double effects[CALIBRATION_TERMS]
        asked.rate(ratings)
        odds = effects_of_weights(&asked.rules.spec, &asked.seen, ratings[0].forecast, effects)
        row = [odds, *list(effects)]
        return move_object(asked.rules, ratings[0].move), [] if ratings[0].is_certain else row

    def _verdicts(self, view):
        """Each legal move with its chance, expected points, payoff and error, this player's choice first."""
        cdef Question asked = Question(self, view)
        cdef Moves legal = legal_moves(&asked.rules.spec, &asked.seen)
        cdef Rating ratings[MAX_CHOICES]
        cdef int size = asked.rate(ratings)
        cdef int i, move
        places = {ratings[i].move: i for i in range(size)}
        ranked = []
        while has_moves(legal):
            move = pop_move(&legal)
            rated = move if move in places else lowest_twin(&asked.rules.spec, &asked.seen, move)
            ranked.append((places[rated], move != rated, move))
        return [
            (
                move_object(asked.rules, move), ratings[i].chance, ratings[i].points, ratings[i].payoff,
                ratings[i].error,
            )
            for i, _, move in sorted(ranked)
        ]

    def _lead(self, view, move, other):
        """By how much the move's payoff exceeds the other's, that lead's standard error, and the size of a
        win beside a loss. The deals are not those from which this player chose, so they favour neither
        move."""
        cdef Question asked = Question(self, view)
        cdef const RuleSpec* spec = &asked.rules.spec
        cdef PairedEstimates estimates
        cdef int pair[2]
        cdef bint has_run
        pair[0] = lowest_twin(spec, &asked.seen, read_legal_move(asked.rules, &asked.seen, other))
        pair[1] = lowest_twin(spec, &asked.seen, read_legal_move(asked.rules, &asked.seen, move))
        if pair[0] == pair[1]:
            return 0.0, 0.0, 0.0
        asked.brief.pair, asked.brief.key = pair, scramble(asked.brief.key)
        with nogil:
            has_run = compare_by_rollouts(&asked.brief, &estimates, &asked.watch)
        if not has_run:
            raise MemoryError
        lead = estimates.candidates[1].lead.payoff / estimates.candidates[1].weight
        return lead, error_of_lead(&estimates, 1), size_of_a_win(&estimates)

    def _settings(self):
        settings = {"seed": self.seed, "effort": self.effort}
        return settings if self.model is None else {**settings, "model": self.model}
