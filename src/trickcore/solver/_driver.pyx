"""Runs the exact search for a Python caller: arguments, the limit on nodes, threads and Ctrl-C."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from trickcore._engine.base.bits cimport add, has
from trickcore._engine.base.interruption cimport Watch, check_for_interruption
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport NO_SUCH_CALL, Moves, count_moves, pop_move
from trickcore._engine.rules.score cimport total_at_stake
from trickcore._engine.rules.spec cimport (
    DISCARDING, IDLE_DISCARDS, LOWEST_WINS, MAX_CHOICES, PLAYING, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, decider_of, discard_count, plays_left, side_of
from trickcore._engine.solver.engine_moves cimport distinct_moves, pop_likeliest, rank_moves
from trickcore._engine.solver.payoff cimport bound_payoff, exact_payoff, payoff_of_answer
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.prospects cimport Prospects
from trickcore._engine.solver.renumbering cimport fits_open_deal
from trickcore._engine.solver.search cimport bound_total, exact_total, free_solver, likely_total, reset_solver
from trickcore._engine.solver.transpositions cimport forget_transpositions
from trickcore._plumbing.threads cimport read_threads, share_out
from trickcore.game cimport Game
from trickcore.rules._rule_set cimport RuleSet, move_object
from trickcore.view._position cimport spec_of

from trickcore.errors import SearchLimit, TrickcoreError, wrong_type

cdef enum:
    NODES_BETWEEN_SIGNALS = 1 << 17


@cython.final
@cython.internal
cdef class Problem:
    """A position to solve, and what was found. A value is side 0's total, or the mover's whole_payoff()."""

    cdef RuleSet rules
    cdef State state
    cdef bint is_for_payoff, is_for_each_move
    cdef int64_t limit
    cdef bint is_past_limit
    cdef int value, move
    cdef int values[MAX_CHOICES]  # by legal move

    def __cinit__(self, game, str name, bint is_for_payoff, bint is_for_each_move, int64_t limit):
        if not isinstance(game, Game):
            raise wrong_type(name, "a Game, such as Game.from_view(view)", game)
        spec_of(game)
        self.rules, self.state = (<Game>game).rule_set, (<Game>game).state
        self.is_for_payoff, self.is_for_each_move, self.limit = is_for_payoff, is_for_each_move, limit
        if (refusal := why_unsolvable(&self.rules.spec, &self.state, is_for_payoff, game)) is not None:
            raise TrickcoreError(refusal if name == "game" else f"{name}: {refusal}")

    cdef tuple deal_key(self):
        """Problems with the same one can learn from each other: they have the same cards, under one row."""
        cdef bytes hands = (<const char*>self.state.hands)[:sizeof(self.state.hands)]
        return self.rules.definition, self.state.contract.play, hands

    cdef object for_mover(self, int value):
        cdef const RuleSpec* spec = &self.rules.spec
        cdef int seat = decider_of(spec, &self.state)
        if not self.is_for_payoff:
            return total_at_stake(spec, &self.state) - value if side_of(&self.state, seat) else value
        return payoff_of_answer(spec, &self.state, seat, value)

    cdef object answer(self, str name):
        cdef Moves moves = legal_moves(&self.rules.spec, &self.state)
        if self.is_past_limit:
            raise SearchLimit(
                f"{name}, with {self.rules.spec.trick_count - self.state.tricks_done} tricks left, is not "
                f"solved within {self.limit:,} nodes: solve it later in the deal, raise max_nodes, or get an "
                "estimate from ai.advise"
            )
        if not self.is_for_each_move:
            return self.for_mover(self.value), move_object(self.rules, self.move)
        listed = [move_object(self.rules, pop_move(&moves)) for _ in range(count_moves(moves))]
        return {move: self.for_mover(self.values[i]) for i, move in enumerate(listed)}


cdef str why_unsolvable(const RuleSpec* spec, const State* state, bint is_for_payoff, game):
    if spec.sides != 2:
        return f"solve needs two sides, and these rules have {spec.sides}"
    if uses(spec, LOWEST_WINS) and not is_for_payoff:
        return 'solve plays for the most points, and these rules have lowest_wins: use goal="payoff"'
    if state.phase == DISCARDING and uses(spec, IDLE_DISCARDS):
        return "solve needs to know the points at stake, and these discards count for nobody"
    if state.phase != PLAYING and not (state.phase == DISCARDING and state.stage == spec.stage_count - 1):
        return f"solve needs a card to play and settled sides, and this game's phase is {game.phase.value}"
    return None


@cython.final
@cython.internal
cdef class Searcher:
    """One thread's solver, which goes from problem to problem."""

    cdef Solver* solver
    cdef Prospects* prospects  # NULL until a payoff is asked for
    cdef Watch* watch
    cdef bint is_for_payoff
    cdef int64_t limit
    cdef object interruption

    def __cinit__(self):
        self.solver = <Solver*>calloc(1, sizeof(Solver))
        if self.solver == NULL:
            raise MemoryError

    def __dealloc__(self):
        free_solver(self.solver)
        free(self.prospects)

    cdef int begin_deal(self, Problem problem) except -1:
        """What it learnt from other deals is forgotten, so no answer depends on which thread finds it."""
        cdef const RuleSpec* spec = &problem.rules.spec
        cdef const State* state = &problem.state
        cdef int cards_left = plays_left(spec, state) + discard_count(spec, state)
        cdef bint needs_engine = (
            problem.is_for_payoff or state.phase != PLAYING or not fits_open_deal(spec, state)
        )
        self.is_for_payoff = problem.is_for_payoff
        if self.is_for_payoff and self.prospects == NULL:
            self.prospects = <Prospects*>calloc(1, sizeof(Prospects))
            if self.prospects == NULL:
                raise MemoryError
        # A table that fits the problem stays in the cache, and costs less to clear.
        if not reset_solver(self.solver, spec, min(4 + (3 * cards_left) // 8, 21), needs_engine):
            raise MemoryError
        self.solver.context, self.solver.may_continue = <void*>self, may_continue
        return 0

    cdef void begin_problem(self, const State* state, int64_t limit) noexcept nogil:
        cdef Solver* solver = self.solver
        forget_transpositions(&solver.transpositions)
        solver.whole = total_at_stake(solver.spec, state)
        solver.counts_side_1 = side_of(state, state.turn) and not self.is_for_payoff
        solver.nodes, solver.stopped, self.limit = 0, False, limit
        solver.next_check = min(<int64_t>NODES_BETWEEN_SIGNALS, limit)
        if self.is_for_payoff:
            self.prospects.spec, self.prospects.seat = solver.spec, decider_of(solver.spec, state)
            memset(self.prospects.known, 0, sizeof(self.prospects.known))

    cdef int bound(self, const State* state, int target) noexcept nogil:
        if self.is_for_payoff:
            return bound_payoff(self.solver, self.prospects, state, target)
        return bound_total(self.solver, state, target)

    cdef int exact(self, const State* state, int guess) noexcept nogil:
        if self.is_for_payoff:
            return exact_payoff(self.solver, self.prospects, state, guess)
        return exact_total(self.solver, state, guess)

    cdef int best_move(self, const State* state, int value) noexcept nogil:
        """One after which the value is still the one found."""
        cdef const RuleSpec* spec = self.solver.spec
        cdef bint maximises = self.is_for_payoff or side_of(state, state.turn) == 0
        cdef int target = value if maximises else value + 1
        cdef Moves moves = distinct_moves(self.solver, state, self.is_for_payoff)
        cdef int ranked[MAX_CHOICES]
        cdef State after
        cdef int move = NO_SUCH_CALL
        cdef int size
        if has(legal_moves(spec, state).cards, self.solver.likely_move):
            add(&moves.cards, self.solver.likely_move)
        size = rank_moves(spec, state, moves, self.solver.likely_move, True, ranked)
        while size:
            move, size = pop_likeliest(ranked, size), size - 1
            after = state[0]
            play(spec, &after, move)
            if not size or self.solver.stopped or (self.bound(&after, target) >= target) == maximises:
                break
        return move

    cdef int value_moves(self, const State* state, int guess, int* values) noexcept nogil:
        """The moves share what the solver has learnt, and each one's value is the guess for the next."""
        cdef Moves moves = legal_moves(self.solver.spec, state)
        cdef State after
        cdef int i
        for i in range(count_moves(moves)):
            after = state[0]
            play(self.solver.spec, &after, pop_move(&moves))
            values[i] = guess = guess if self.solver.stopped else self.exact(&after, guess)
        return guess

    cdef int solve_deal(self, list problems) except -1:
        cdef Problem problem = problems[0]
        self.begin_deal(problem)
        cdef int guess = 0 if problem.is_for_payoff else likely_total(self.solver, &problem.state)
        for problem in problems:
            with nogil:
                self.begin_problem(&problem.state, problem.limit)
                if problem.is_for_each_move:
                    guess = self.value_moves(&problem.state, guess, problem.values)
                else:
                    problem.value = guess = self.exact(&problem.state, guess)
                    problem.move = self.best_move(&problem.state, problem.value)
            if self.interruption is not None:
                raise self.interruption
            check_for_interruption(self.watch)
            problem.is_past_limit = self.solver.stopped
            guess = 0 if self.solver.stopped else guess
        return 0


cdef bint may_continue(Solver* solver) noexcept nogil:
    with gil:
        searcher = <Searcher>solver.context
        try:
            check_for_interruption(searcher.watch)
        except BaseException as error:
            searcher.interruption = error
        solver.next_check = min(solver.nodes + NODES_BETWEEN_SIGNALS, searcher.limit)
        return searcher.interruption is None and solver.nodes < searcher.limit


cdef int solve_part(void* context, Py_ssize_t part, int worker, Watch* watch) except -1 nogil:
    with gil:
        deals, searchers = <tuple>context
        if searchers[worker] is None:
            searchers[worker] = Searcher()
        (<Searcher>searchers[worker]).watch = watch
        return (<Searcher>searchers[worker]).solve_deal(deals[part])


cdef int solve_problems(list problems, int threads) except -1:
    cdef dict by_deal = {}
    cdef Problem problem
    for problem in problems:
        by_deal.setdefault(problem.deal_key() if len(problems) > 1 else None, []).append(problem)
    cdef tuple context = (list(by_deal.values()), [None] * threads)
    return share_out(solve_part, <void*>context, len(by_deal), threads, True)


def solve_one(game, bint is_for_payoff, bint is_for_each_move, int64_t limit):
    cdef Problem problem = Problem(game, "game", is_for_payoff, is_for_each_move, limit)
    solve_problems([problem], 1)
    return problem.answer("this position")


def solve_all(list games not None, bint is_for_payoff, int64_t limit, threads):
    cdef int thread_count = read_threads(threads)
    problems = [Problem(game, f"games[{i}]", is_for_payoff, False, limit) for i, game in enumerate(games)]
    solve_problems(problems, thread_count)
    return [(<Problem>problem).answer(f"games[{i}]") for i, problem in enumerate(problems)]
