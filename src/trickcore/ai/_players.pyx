"""The built-in players."""

cimport cython
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcmp, memcpy

from trickcore._arguments cimport as_int, seed_key
from trickcore._built_in cimport BuiltIn, as_players_see_it, view_to_move
from trickcore._engine.base.bits cimport CACHE_LINE
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.knowledge.visibility cimport view_hash
from trickcore._engine.players.deal_weights cimport lowest_twin
from trickcore._engine.players.heuristic cimport heuristic_move
from trickcore._engine.players.lookahead cimport compare_by_lookahead
from trickcore._engine.players.network cimport LAST_TRICK, model_size
from trickcore._engine.players.rating cimport Rating, rate_moves
from trickcore._engine.players.rollouts cimport compare_by_rollouts
from trickcore._engine.players.trials cimport Trials
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport MAX_CHOICES, Moves, count_moves, has_moves, nth_move, pop_move
from trickcore._engine.rules.spec cimport DRAWS, RuleSpec, uses_only
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.trick cimport TrickSpec
from trickcore.rules.core cimport Rules, move_object
from trickcore.view.core cimport View, sampler_of

import sys
from array import array
from importlib import resources
from numbers import Real

from trickcore.errors import TrickcoreError, shown, wrong_type
from trickcore.games import Briscola


cdef const int16_t* load_model(bytearray memory) except NULL:
    """It starts a cache line, since vectors that span two lines make Expert take up to half as long again."""
    numbers = array("h", resources.files("trickcore.ai").joinpath("briscola.bin").read_bytes())
    if len(numbers) != model_size():
        raise ImportError("trickcore's briscola.bin is damaged: install the package again")
    if sys.byteorder == "big":
        numbers.byteswap()
    cdef bytes weights = numbers.tobytes()
    cdef char* start = memory
    start += -<size_t>start % CACHE_LINE
    memcpy(start, <const char*>weights, len(weights))
    return <const int16_t*>start


cdef bytearray MODEL_MEMORY = bytearray(model_size() * sizeof(int16_t) + CACHE_LINE)
cdef const int16_t* MODEL = load_model(MODEL_MEMORY)
cdef Rules MODEL_RULES = Briscola()
cdef const RuleSpec* MODEL_SPEC = &MODEL_RULES.spec


cdef bint fits_model(const RuleSpec* spec) noexcept nogil:
    """Whether the rules are those that the model learnt, under whatever name."""
    return (
        uses_only(spec, DRAWS) and spec.players == MODEL_SPEC.players
        and spec.hand_size == MODEL_SPEC.hand_size and spec.trump_source == MODEL_SPEC.trump_source
        and not spec.points_per_trick and not spec.last_trick
        and not memcmp(spec.trick, MODEL_SPEC.trick, sizeof(TrickSpec))
    )


cdef const Sampler* sampler_if_assuming(View view) except? NULL:
    if view.assumed == NULL:
        return NULL
    return sampler_of(view)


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

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        return heuristic_move(spec, state)


@cython.final
cdef class Expert(BuiltIn):
    """Expert(seed=0, effort=1.0)
--

Searches deals that fit its view for the move that is most likely to win or, with a score formula, has
    the best expected payoff. It releases the GIL, and stops on Ctrl-C.

    :param effort: above 0 and up to 100. It scales a count of nodes, never a clock, so the same settings
        and view give the same move on any machine.
    """

    cdef readonly object seed
    """The seed."""
    cdef readonly double effort
    """The effort."""
    cdef uint64_t key

    def __cinit__(self, seed=0, effort=1.0):
        if isinstance(effort, bool) or not isinstance(effort, Real):
            raise wrong_type("effort", "a number", effort)
        if not 0 < effort <= 100 or not float(effort):
            raise TrickcoreError(f"effort must be above 0 and at most 100, not {shown(effort)}")
        self.seed = as_int(seed, "seed")
        self.key = seed_key(self.seed)
        self.effort = effort

    cdef int rate(
        self, const RuleSpec* spec, const State* view, const Sampler* assuming, Rating* ratings, Watch* watch
    ) except -1 nogil:
        """Returns how many ratings it wrote, the best first; or 0 if memory ran out."""
        cdef Trials trials
        cdef const Assumptions* assumed = NULL
        cdef bint has_run
        cdef uint64_t key = view_hash(spec, view, self.key)
        if view.tricks_done < LAST_TRICK and fits_model(spec):
            has_run = compare_by_lookahead(MODEL, spec, view, assuming, key, self.effort, &trials, watch)
        else:
            has_run = compare_by_rollouts(spec, view, assuming, key, self.effort, &trials, watch)
        if not has_run:
            return 0
        if assuming != NULL:
            assumed = &assuming.assumed
        rate_moves(spec, view, assumed, &trials, ratings, watch)
        return trials.size

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        return self.choose_assuming(spec, state, NULL, watch)

    cdef int choose_assuming(
        self, const RuleSpec* spec, const State* state, const Sampler* assuming, Watch* watch
    ) except -1 nogil:
        cdef Moves legal = legal_moves(spec, state)
        cdef Rating ratings[MAX_CHOICES]
        if count_moves(legal) == 1:
            return pop_move(&legal)
        if not self.rate(spec, state, assuming, ratings, watch):
            return heuristic_move(spec, state)  # it needs no memory
        return ratings[0].move

    def __call__(self, view):
        cdef View checked = view_to_move(view)
        cdef Watch watch = Watch(0, NULL)
        cdef const Sampler* assuming = sampler_if_assuming(checked)
        cdef State seen = as_players_see_it(checked)
        cdef int move
        with nogil:
            move = self.choose_assuming(&checked.rule_set.spec, &seen, assuming, &watch)
        return move_object(checked.rule_set, move)

    def _verdicts(self, view):
        """Each legal move with its chance, expected points and payoff, this player's choice first."""
        cdef View checked = view_to_move(view)
        cdef const RuleSpec* spec = &checked.rule_set.spec
        cdef Moves legal = legal_moves(spec, &checked.state)
        cdef Watch watch = Watch(0, NULL)
        cdef Rating ratings[MAX_CHOICES]
        cdef const Sampler* assuming = sampler_if_assuming(checked)
        cdef State seen = as_players_see_it(checked)
        cdef int size, i, move
        with nogil:
            size = self.rate(spec, &seen, assuming, ratings, &watch)
        if not size:
            raise MemoryError
        places = {ratings[i].move: i for i in range(size)}
        ranked = []
        while has_moves(legal):
            move = pop_move(&legal)
            rated = move if move in places else lowest_twin(spec, &checked.state, move)
            ranked.append((places[rated], move != rated, move))
        return [
            (move_object(checked.rule_set, move), ratings[i].chance, ratings[i].points, ratings[i].payoff)
            for i, _, move in sorted(ranked)
        ]

    def _settings(self):
        return {"seed": self.seed, "effort": self.effort}
