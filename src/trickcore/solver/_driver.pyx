"""Runs the exact search for a Python caller: arguments, the limit on nodes, and Ctrl-C."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

from trickcore._engine.base.bits cimport has, remove
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport Moves, has_moves, pop_move
from trickcore._engine.rules.score cimport total_at_stake
from trickcore._engine.rules.spec cimport DISCARDING, IDLE_DISCARDS, LOWEST_WINS, PLAYING, RuleSpec, uses
from trickcore._engine.rules.state cimport State, discard_count, plays_left, side_of
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport (
    bound_total, exact_total, free_solver, moves_to_search, new_solver
)
from trickcore.game cimport Game
from trickcore.rules._rule_set cimport move_object
from trickcore.view._position cimport spec_of

from trickcore.errors import SearchLimit, TrickcoreError, wrong_type

cdef enum:
    NODES_BETWEEN_SIGNALS = 1 << 19


cdef class _Search:
    """One position's solver, which sees the deal as side 0 does."""

    cdef Game game  # keeps the rules alive
    cdef State state
    cdef Solver* solver
    cdef int whole
    cdef int64_t limit
    cdef object interruption

    def __cinit__(self, game, int64_t limit):
        if not isinstance(game, Game):
            raise wrong_type("game", "a Game, such as Game.from_view(view)", game)
        cdef const RuleSpec* spec = spec_of(game)
        self.game, self.state, self.limit = game, (<Game>game).state, limit
        check_solvable(spec, &self.state, game)
        cdef int cards_left = plays_left(spec, &self.state)
        cards_left += discard_count(spec, &self.state)
        self.whole = total_at_stake(spec, &self.state)
        # A table that fits the problem stays in the cache, and costs less to clear.
        self.solver = new_solver(spec, min(4 + (3 * cards_left) // 8, 22))
        if self.solver == NULL:
            raise MemoryError
        self.solver.whole, self.solver.counts_side_1 = self.whole, side_of(&self.state, self.state.turn)
        self.solver.context = <void*>self
        self.solver.may_continue = may_continue
        self.solver.next_check = min(<int64_t>NODES_BETWEEN_SIGNALS, limit)

    def __dealloc__(self):
        free_solver(self.solver)

    cdef int for_mover(self, int total) noexcept:
        return self.whole - total if side_of(&self.state, self.state.turn) else total

    cdef int raise_if_stopped(self) except -1:
        if self.interruption is not None:
            raise self.interruption
        if self.solver.stopped:
            raise SearchLimit(
                f"this position, with {self.solver.spec.trick_count - self.state.tricks_done} tricks left, "
                f"is not solved within {self.limit:,} nodes: solve it later in the deal, raise max_nodes, "
                "or get an estimate from ai.advise"
            )
        return 0


cdef int check_solvable(const RuleSpec* spec, const State* state, game) except -1:
    if spec.sides != 2:
        raise TrickcoreError(f"solve needs two sides, and these rules have {spec.sides}")
    if uses(spec, LOWEST_WINS):
        raise TrickcoreError("solve plays for the most points, and these rules have lowest_wins")
    if state.phase == DISCARDING and uses(spec, IDLE_DISCARDS):
        raise TrickcoreError("solve needs to know the points at stake, and these discards count for nobody")
    if state.phase != PLAYING and not (state.phase == DISCARDING and state.stage == spec.stage_count - 1):
        raise TrickcoreError(
            f"solve needs a card to play and settled sides, and this game's phase is {game.phase.value}"
        )
    return 0


cdef bint may_continue(Solver* solver) noexcept nogil:
    with gil:
        search = <_Search>solver.context
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            search.interruption = error
        solver.next_check = min(solver.nodes + NODES_BETWEEN_SIGNALS, search.limit)
        return search.interruption is None and solver.nodes < search.limit


cdef int best_move(Solver* solver, const State* state, int total) noexcept nogil:
    """A move after which side 0's total is still the one found."""
    cdef bint maximises = side_of(state, state.turn) == 0
    cdef int target = total if maximises else total + 1
    cdef Moves moves = moves_to_search(solver.spec, state)
    cdef State after
    cdef int move = solver.likely_move
    if has(moves.cards, move):
        remove(&moves.cards, move)
    else:
        move = pop_move(&moves)
    while has_moves(moves) and not solver.stopped:
        after = state[0]
        play(solver.spec, &after, move)
        if (bound_total(solver, &after, target) >= target) == maximises:
            break
        move = pop_move(&moves)
    return move


def best_play(game, int64_t limit):
    cdef _Search search = _Search(game, limit)
    cdef int total, move
    with nogil:
        total = exact_total(search.solver, &search.state, search.whole // 2)
        move = best_move(search.solver, &search.state, total)
    search.raise_if_stopped()
    return search.for_mover(total), move_object(search.game.rule_set, move)


def totals_by_move(game, int64_t limit):
    cdef _Search search = _Search(game, limit)
    cdef Moves moves = legal_moves(search.solver.spec, &search.state)
    cdef int total = search.whole // 2
    cdef State after
    cdef int move
    totals = {}
    while has_moves(moves):
        move, after = pop_move(&moves), search.state
        # The moves share what the solver has learnt, and each one's total is the guess for the next.
        with nogil:
            play(search.solver.spec, &after, move)
            total = exact_total(search.solver, &after, total)
        search.raise_if_stopped()
        totals[move_object(search.game.rule_set, move)] = search.for_mover(total)
    return totals
