"""Puts a view to Expert's search, and reads its findings."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.knowledge.sampler cimport Sampler, free_sampler, new_sampler
from trickcore._engine.knowledge.visibility cimport view_hash
from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.players.heuristic.choice cimport heuristic_move
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.players.search.beliefs cimport find_beliefs
from trickcore._engine.players.search.calibration cimport effects_of_weights
from trickcore._engine.players.search.match_chances cimport (
    FOR_SOME_DEALS, TO_A_SCORE, TO_SOME_WINS, Length, Standing, survey_walk
)
from trickcore._engine.players.search.paired_estimates cimport (
    MATCH_CHANCE, PairedEstimates, Trials, error_of_lead
)
from trickcore._engine.players.search.rating cimport Rating, rate_moves, stretch_of_lead
from trickcore._engine.players.search.rollouts cimport Brief
from trickcore._engine.players.search.second_opinion cimport estimate_moves
from trickcore._engine.players.search.skill cimport FULL_SKILL, move_at_skill, share_of_effort
from trickcore._engine.players.search.twins cimport lowest_twin
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.ladder cimport is_on_ladder
from trickcore._engine.rules.moves cimport Moves, count_moves, has_moves, pop_move
from trickcore._engine.rules.spec cimport MAX_CHOICES, RuleSpec
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.tables cimport KernelRules
from trickcore._plumbing.array_pool cimport data_of
from trickcore.ai._advising cimport Advising
from trickcore.ai._built_in cimport BuiltIn, as_players_see_it, view_to_move
from trickcore.ai._kernel_tables cimport kernel_rules_of, prepare_heuristic, quick_tables_of
from trickcore.ai._networks cimport Networks
from trickcore.rules._rule_set cimport RuleSet, checked_rules, move_object
from trickcore.view._position cimport read_legal_move
from trickcore.view.core cimport View, checked_view, sampler_of

from trickcore._plumbing.optional import require_numpy
from trickcore.ai._kernel_tables import kept_for
from trickcore.ai._network import Network
from trickcore.ai._standing import standing_of
from trickcore.match import MatchView

_LENGTHS = {"target": TO_A_SCORE, "wins_needed": TO_SOME_WINS, "deals": FOR_SOME_DEALS}


cdef struct Findings:
    PairedEstimates estimates
    Rating ratings[MAX_CHOICES]  # the best first


cdef Findings* search_and_rate(const Brief* brief, Watch* watch) except? NULL nogil:
    """The caller frees the result, which is NULL if memory ran out."""
    cdef Findings* found = <Findings*>malloc(sizeof(Findings))
    cdef const Assumptions* assumed = NULL
    cdef Sampler* own = NULL
    cdef Brief sampled = brief[0]
    cdef bint has_run = False
    if brief.sampler == NULL:
        own = new_sampler(brief.spec, brief.view, decider_of(brief.spec, brief.view), NULL)
        sampled.sampler = own
    else:
        assumed = &brief.sampler.assumed
    try:
        if found != NULL and sampled.sampler != NULL and estimate_moves(&sampled, &found.estimates, watch):
            rate_moves(brief.spec, brief.view, assumed, &found.estimates, found.ratings, watch)
            has_run = True
    finally:
        free_sampler(own)
        if not has_run:
            free(found)
    return found if has_run else NULL


cdef int choose_move(const Brief* brief, int skill, Watch* watch) except -1 nogil:
    cdef Moves legal = legal_moves(brief.spec, brief.view)
    if count_moves(legal) == 1:
        return pop_move(&legal)
    cdef Findings* found = search_and_rate(brief, watch)
    if found == NULL:
        return heuristic_move(brief.spec, brief.view)  # it needs no memory
    cdef int move = found.ratings[0].move
    if skill < FULL_SKILL:
        move = move_at_skill(brief.spec, brief.view, &found.estimates, skill, brief.key)
    free(found)
    return move


@cython.final
cdef class Searcher(BuiltIn):
    """An Expert that has found its tables, and any networks, for one rule set."""

    cdef uint64_t key
    cdef double effort
    cdef int skill
    cdef RuleSet rules  # which owns the tables
    cdef const KernelRules* kernel_rules
    cdef const QuickTables* quick
    cdef Networks networks
    cdef Advising advising

    def __cinit__(self, rules, uint64_t key, double effort, int skill, aid):
        """The aid is None, a Network, or the Networks for these rules."""
        self.rules = checked_rules(rules)
        self.key, self.effort, self.skill = key, effort, skill
        if isinstance(aid, Network):
            self.advising = Advising(self.rules, aid)
        else:
            self.networks = aid
        prepare_heuristic(self.rules)
        self.kernel_rules, self.quick = kernel_rules_of(self.rules), quick_tables_of(self.rules)

    cdef Brief brief_for(self, const RuleSpec* spec, const State* view) noexcept nogil:
        """It has no sampler yet, and no match."""
        cdef Brief brief = Brief(
            spec, self.kernel_rules, self.quick, NULL, NULL, view, NULL, NULL,
            view_hash(spec, view, self.key), self.effort * share_of_effort(self.skill), NULL, NULL,
        )
        if self.advising is not None:
            brief.advisor = &self.advising.advisor
        # The networks know nothing of what a natural bid tells the partner.
        if self.networks is not None and not (is_on_ladder(spec, view) and bids_naturally(spec)):
            brief.model = &self.networks.model
        return brief

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        cdef Brief brief = self.brief_for(spec, state)
        return choose_move(&brief, self.skill, watch)


def beliefs_of(BuiltIn expert not None, view):
    cdef View checked = checked_view(view)
    cdef const RuleSpec* spec = &checked.rule_set.spec
    cdef Searcher searcher = <Searcher?>expert.ready_for(checked.rule_set)
    cdef Brief brief = searcher.brief_for(spec, &checked.state)
    cdef Watch watch = Watch(0, NULL)
    cdef bint has_run
    brief.sampler = sampler_of(checked)
    chances = require_numpy("beliefs").empty((spec.players, spec.deck_size))
    cdef double* out = <double*>data_of(chances, PyBUF_CONTIG)
    with nogil:
        has_run = find_beliefs(&brief, out, &watch)
    if not has_run:
        raise MemoryError
    return chances


@cython.final
cdef class Question:
    """A view that is put to an Expert, by one thread. It keeps alive all that its brief points to."""

    cdef RuleSet rules
    cdef View view
    cdef Searcher searcher
    cdef State seen
    cdef Standing standing
    cdef int pair[2]
    cdef Brief brief
    cdef Watch watch
    cdef Findings* found

    def __cinit__(self, BuiltIn expert not None, view):
        self.view = view_to_move(view)
        self.rules = self.view.rule_set
        self.searcher = <Searcher?>expert.ready_for(self.rules)
        self.seen = as_players_see_it(self.view)
        self.brief = self.searcher.brief_for(&self.rules.spec, &self.seen)
        if self.view.assumed != NULL:
            self.brief.sampler = sampler_of(self.view)
        if isinstance(view, MatchView):
            self.read_standing(standing_of(view))

    def __dealloc__(self):
        free(self.found)

    cdef int read_standing(self, standing) except -1:
        cdef int seat
        self.standing.length, self.standing.goal = <Length><int>_LENGTHS[standing.length], standing.goal
        for seat in range(self.rules.spec.players):
            self.standing.totals[seat], self.standing.sides[seat] = (
                standing.totals[seat], standing.sides[seat]
            )
        kept, name = kept_for(self.rules.definition), ("walk", standing.length)
        if name not in kept:
            kept[name] = survey_walk(&self.rules.spec, &self.standing)
        self.standing.walk = kept[name]
        self.brief.standing = &self.standing
        return 0

    cdef Findings* answer(self) except NULL:
        free(self.found)
        self.found = NULL
        with nogil:
            self.found = search_and_rate(&self.brief, &self.watch)
        if self.found == NULL:
            raise MemoryError
        return self.found

    def move(self):
        cdef int move
        with nogil:
            move = choose_move(&self.brief, self.searcher.skill, &self.watch)
        return move_object(self.rules, move)

    def forecast(self):
        """The move; and the log of its odds, then what a unit of each weight of a calibration
        would add to that. The list is empty if the result is certain, or the model was set aside."""
        cdef const Findings* found = self.answer()
        cdef const Rating* best = &found.ratings[0]
        cdef double effects[CALIBRATION_TERMS]
        odds = effects_of_weights(&self.rules.spec, &self.seen, best.forecast, effects)
        is_of_use = not best.is_certain and found.estimates.has_model == (self.searcher.networks is not None)
        return move_object(self.rules, best.move), [odds, *list(effects)] if is_of_use else []

    def verdicts(self):
        """Each legal move with its chance, expected points, payoff, error and chance in any match. The best
        is first."""
        cdef Findings* found = self.answer()
        cdef const Rating* ratings = found.ratings
        cdef Moves legal = legal_moves(&self.rules.spec, &self.seen)
        cdef int i, move
        places = {ratings[i].move: i for i in range(found.estimates.size)}
        ranked = []
        while has_moves(legal):
            move = pop_move(&legal)
            rated = move if move in places else lowest_twin(&self.rules.spec, &self.seen, move)
            ranked.append((places[rated], move != rated, move))
        return [
            (
                move_object(self.rules, move), ratings[i].chance, ratings[i].points, ratings[i].payoff,
                ratings[i].error, ratings[i].match if found.estimates.figure == MATCH_CHANCE else None,
            )
            for i, _, move in sorted(ranked)
        ]

    def lead(self, move, other):
        """By how much the move's payoff exceeds the other's, that lead's standard error, and the size of a
        win beside a loss. The deals are not those from which the move was chosen, so they favour neither
        move."""
        cdef const RuleSpec* spec = &self.rules.spec
        cdef int* pair = self.pair
        pair[0] = lowest_twin(spec, &self.seen, read_legal_move(self.rules, &self.seen, other))
        pair[1] = lowest_twin(spec, &self.seen, read_legal_move(self.rules, &self.seen, move))
        if pair[0] == pair[1]:
            return 0.0, 0.0, 0.0
        if self.found != NULL and not self.found.estimates.has_model:  # the verdicts set it aside
            self.brief.model = NULL
        self.brief.pair, self.brief.key = self.pair, scramble(self.brief.key)
        cdef const PairedEstimates* estimates = &self.answer().estimates
        cdef const Trials* trials = &estimates.candidates[1].trials
        cdef double stretch = stretch_of_lead(spec, &self.seen, estimates)
        cdef double lead = trials.lead.outcome.payoff / trials.weight
        return stretch * lead, stretch * error_of_lead(estimates, 1), estimates.payoff_stake
