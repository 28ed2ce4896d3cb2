"""Runs the exact search for a Python caller: arguments, the limit on nodes, and Ctrl-C."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.moves cimport Moves, has_moves, pop_move
from trickcore._engine.rules.score cimport total_at_stake
from trickcore._engine.rules.spec cimport LOWEST_WINS, RuleSpec, uses
from trickcore._engine.rules.state cimport DISCARDING, PLAYING, State, discard_count, play_count, side_of
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport (
    bound_total, exact_total, free_solver, moves_to_search, new_solver
)
from trickcore._position cimport spec_of
from trickcore.game cimport Game
from trickcore.rules.core cimport move_object

from trickcore.errors import SearchLimit, TrickcoreError, wrong_type

cdef enum:
    NODES_BETWEEN_SIGNALS = 1 << 19


cdef class _Watch:
    cdef int64_t limit
    cdef object interruption


cdef bint may_continue(Solver* solver) noexcept nogil:
    with gil:
        watch = <_Watch>solver.context
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            watch.interruption = error
        solver.next_check = min(solver.nodes + NODES_BETWEEN_SIGNALS, watch.limit)
        return watch.interruption is None and solver.nodes < watch.limit


cdef int best_move(Solver* solver, const State* state, int total) noexcept nogil:
    """The first move after which side 0's total is still the one found."""
    cdef bint maximises = side_of(state, state.turn) == 0
    cdef int target = total if maximises else total + 1
    cdef Moves moves = moves_to_search(solver.spec, state)
    cdef State after
    cdef int move = pop_move(&moves)
    while has_moves(moves) and not solver.stopped:
        after = state[0]
        play(solver.spec, &after, move)
        if (bound_total(solver, &after, target) >= target) == maximises:
            break
        move = pop_move(&moves)
    return move


def best_play(game, int64_t limit):
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game, such as Game.from_view(view)", game)
    cdef const RuleSpec* spec = spec_of(game)
    cdef State state = (<Game>game).state
    if spec.sides != 2:
        raise TrickcoreError(f"solve needs two sides, and these rules have {spec.sides}")
    if uses(spec, LOWEST_WINS):
        raise TrickcoreError("solve plays for the most points, and these rules have lowest_wins")
    if state.phase != PLAYING and not (state.phase == DISCARDING and state.stage == spec.stage_count - 1):
        raise TrickcoreError(
            f"solve needs a card to play and settled sides, and this game's phase is {game.phase.value}"
        )

    cdef int cards_left = spec.trick_count * spec.players - play_count(spec, &state)
    cards_left += discard_count(spec, &state)
    cdef int whole = total_at_stake(spec, &state)
    cdef _Watch watch = _Watch()
    # A table that fits the problem stays in the cache, and costs less to clear.
    cdef Solver* solver = new_solver(spec, min(4 + (3 * cards_left) // 8, 22))
    cdef int total, move
    if solver == NULL:
        raise MemoryError
    watch.limit = limit
    solver.context = <void*>watch
    solver.may_continue = may_continue
    solver.next_check = min(<int64_t>NODES_BETWEEN_SIGNALS, limit)
    with nogil:
        total = exact_total(solver, &state, whole // 2)
        move = best_move(solver, &state, total)
    cdef bint stopped = solver.stopped
    free_solver(solver)
    if watch.interruption is not None:
        raise watch.interruption
    if stopped:
        raise SearchLimit(
            f"this position, with {spec.trick_count - state.tricks_done} tricks left, is not solved within "
            f"{limit:,} nodes: solve it later in the deal, raise max_nodes, or get an estimate from ai.advise"
        )
    return whole - total if side_of(&state, state.turn) else total, move_object((<Game>game).rule_set, move)
