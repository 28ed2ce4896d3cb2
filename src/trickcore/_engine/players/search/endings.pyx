"""Solves the rest of a sampled deal, with every card open."""

from libc.stdint cimport INT32_MAX, int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from trickcore._engine.base.rng cimport scramble
from trickcore._engine.players.search.twins cimport lowest_twin
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport Moves, count_moves, has_moves, pop_move
from trickcore._engine.rules.outcome cimport Outcome, outcome_in, outcome_of
from trickcore._engine.rules.score cimport chance_from, share_of_stake, total_at_stake, winners_on_points
from trickcore._engine.rules.spec cimport MAX_PLAYERS, OVER, PLAYING, RuleSpec
from trickcore._engine.rules.state cimport State, decider_of, side_of
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.solver.payoff cimport exact_payoff, payoff_of_answer
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.prospects cimport Prospects
from trickcore._engine.solver.renumbering cimport fits_open_deal
from trickcore._engine.solver.search cimport exact_total, free_solver, likely_total, new_solver
from trickcore._engine.solver.transpositions cimport forget_transpositions

cdef enum:
    WORK_OF_A_SOLVE = 20  # beside its nodes
    WORK_OF_A_NODE = 4  # that is played through the engine


cdef bint never_continue(Solver* solver) noexcept nogil:
    return False


cdef bint open_endings(Endings* endings, const State* view) noexcept nogil:
    cdef const RuleSpec* spec = endings.spec
    endings.seat = decider_of(spec, view)
    if spec.sides != 2 or view.phase != PLAYING:
        return True
    endings.solver = new_solver(spec, 14)
    if endings.solver == NULL:
        return False
    endings.solver.may_continue, endings.solver.has_transpositions = never_continue, True
    if is_settled_by_total(spec, view):
        return True
    endings.prospects = <Prospects*>calloc(1, sizeof(Prospects))
    if endings.prospects != NULL:
        endings.prospects.spec, endings.prospects.seat = spec, endings.seat
    return endings.prospects != NULL


cdef void close_endings(Endings* endings) noexcept nogil:
    free_solver(endings.solver)
    free(endings.prospects)


cdef void begin_deal(Endings* endings, const State* deal, int64_t most_work) noexcept nogil:
    cdef Solver* solver = endings.solver
    endings.work, endings.most_work = 0, most_work
    if solver == NULL:
        return
    forget_transpositions(&solver.transpositions)
    solver.whole, solver.stopped = total_at_stake(endings.spec, deal), False
    if endings.prospects == NULL:
        endings.guess = likely_total(solver, deal)
    elif deal.has_secret_sides:  # what a total pays then depends on the deal
        memset(endings.prospects.known, 0, sizeof(endings.prospects.known))


cdef Outcome outcome_by_total(Endings* endings, const State* state) noexcept nogil:
    cdef const RuleSpec* spec = endings.spec
    cdef int totals[MAX_PLAYERS]
    cdef int seat
    endings.guess = exact_total(endings.solver, state, endings.guess)
    for seat in range(spec.players):
        totals[seat] = endings.solver.whole - endings.guess if side_of(state, seat) else endings.guess
    cdef int winners = winners_on_points(spec, state, totals)
    seat = endings.seat
    return Outcome(chance_from(winners, seat), totals[seat], share_of_stake(spec, winners, seat))


cdef void solve_for_payoff(Endings* endings, const State* state, Outcome* outcome) noexcept nogil:
    endings.guess = exact_payoff(endings.solver, endings.prospects, state, endings.guess)
    outcome.payoff = payoff_of_answer(endings.spec, state, endings.seat, endings.guess)
    endings.guess = 0 if endings.solver.stopped else endings.guess


cdef void play_selfishly(Endings* endings, const State* state, Tally* best) noexcept nogil:
    """With more than two sides, each seat makes the move that pays it most. This is known as max^n. Of moves
    that pay alike, each is as likely."""
    cdef const RuleSpec* spec = endings.spec
    cdef int seat = state.turn
    cdef int ties = 0
    cdef State after
    cdef Tally tally
    cdef int move
    if state.phase == OVER:
        endings.work += 1 + spec.tables.score.size // 4
        tally_deal(spec, state, best)
        return
    cdef Moves moves = legal_moves(spec, state)
    cdef bint has_choice = count_moves(moves) > 1
    while has_moves(moves) and endings.work <= endings.most_work:
        move = pop_move(&moves)
        if has_choice and lowest_twin(spec, state, move) != move:
            continue
        after = state[0]
        play(spec, &after, move)
        endings.work += 1
        play_selfishly(endings, &after, &tally)
        if endings.work > endings.most_work or (ties and tally.payoffs[seat] < best.payoffs[seat]):
            continue
        ties = ties + 1 if ties and tally.payoffs[seat] == best.payoffs[seat] else 1
        if not scramble(state.hands[seat].low + ties) % ties:
            best[0] = tally


cdef bint solve_ending(Endings* endings, const State* state, Outcome* outcome) noexcept nogil:
    cdef Solver* solver = endings.solver
    cdef Tally tally
    if solver == NULL:
        play_selfishly(endings, state, &tally)
        if endings.work <= endings.most_work:
            outcome[0] = outcome_in(&tally, endings.seat)
        return endings.work <= endings.most_work
    cdef int cost = (
        1 if state.phase != PLAYING or fits_open_deal(endings.spec, state) else <int>WORK_OF_A_NODE
    )
    solver.nodes, solver.next_check = 0, (endings.most_work - endings.work) // cost
    if endings.prospects == NULL:
        outcome[0] = outcome_by_total(endings, state)
    else:
        solve_for_payoff(endings, state, outcome)
        endings.work += endings.spec.tables.score.size
    endings.work += WORK_OF_A_SOLVE + cost * solver.nodes
    return not solver.stopped


cdef Outcome solve_last_cards(Endings* endings, const State* state, int64_t* work) noexcept nogil:
    cdef Outcome outcome
    if state.phase == OVER:
        return outcome_of(endings.spec, state, endings.seat)
    begin_deal(endings, state, INT32_MAX)
    solve_ending(endings, state, &outcome)
    work[0] += endings.work // 2
    return outcome
