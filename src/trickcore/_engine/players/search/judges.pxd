# How each judge tries the moves on a round of sampled deals.

from libc.stdint cimport int64_t

from trickcore._engine.base.bits cimport Bits, count, nth
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.rng cimport Rng, below, seed_rng
from trickcore._engine.network.model cimport Model, is_short_of
from trickcore._engine.players.heuristic.choice cimport heuristic_move, work_of_choosing
from trickcore._engine.players.search.brief cimport Brief
from trickcore._engine.players.search.common_random_numbers cimport play_with_common_draws
from trickcore._engine.players.search.deal_weights cimport DealSource
from trickcore._engine.players.search.endings cimport (
    Endings, begin_deal, is_settled_by_total, solve_ending, solve_last_cards, tricks_before_solving
)
from trickcore._engine.players.search.lookahead cimport critics_verdict, ending_by_policy
from trickcore._engine.players.search.match_chances cimport match_chance
from trickcore._engine.players.search.match_slopes cimport Slopes, add_to_slopes, amended
from trickcore._engine.players.search.outcome_bounds cimport OutcomeBounds, allow_payoff, note_ending
from trickcore._engine.players.search.paired_estimates cimport (
    Candidate, PairedEstimates, count_solved_wins, record_trial
)
from trickcore._engine.players.search.quick_playouts cimport Ending, QuickPlayouts, play_deals
from trickcore._engine.players.search.verdict cimport (
    BY_HEURISTIC, BY_MODEL, BY_QUICK, BY_SOLVER, JUDGES, ROUND, Judge, Verdict, add_verdict, no_verdict
)
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.outcome cimport Outcome, outcome_in
from trickcore._engine.rules.spec cimport CARRY, DRAWS, MAX_CHOICES, OVER, PLAYING, RuleSpec, uses
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.tally cimport find_next_carry, tally_deal


cdef struct Search:
    const Brief* brief
    const RuleSpec* spec
    PairedEstimates* estimates
    Watch* watch
    int seat
    double budget  # of work, in units of about 100 ns
    int64_t most_for_a_solve  # of one deal
    int64_t work[<int>JUDGES]
    double shares[<int>JUDGES]  # of work, beside that of the sampling and of the judges that try every deal
    int trials[<int>JUDGES]
    int unsolved  # the deals on which the solver gave up
    bint has_odd_winners  # in some playout, the sign of the seat's payoff did not tell whether it won
    int horizon  # with a model
    int rounds
    int size  # of a round
    DealSource source
    QuickPlayouts playouts
    Endings endings
    Slopes slopes
    # The round in hand. These need not start as zeros.
    State deals[<int>ROUND]
    double weights[<int>ROUND]
    Ending lanes[<int>ROUND]
    Verdict quicks[<int>ROUND][MAX_CHOICES]  # by deal and candidate


cdef inline double chance_by_sign(double payoff) noexcept nogil:
    return (payoff > 0) if payoff else 0.5


cdef inline Verdict verdict_on(const Search* search, const Ending* ending) noexcept nogil:
    cdef Verdict verdict = Verdict(outcome_in(&ending.tally, search.seat), 0)
    if search.brief.standing != NULL:
        verdict.match = match_chance(
            search.spec, search.brief.standing, search.seat, &ending.tally, ending.carry
        )
    return verdict


cdef inline int find_quicks_verdicts(Search* search, int index) except -1 nogil:
    """Of one candidate. A kernel has lanes to spare in a small round, and plays each deal in several."""
    cdef Candidate* candidate = &search.estimates.candidates[index]
    cdef int repeats = ROUND // search.size if search.playouts.fits_kernels else 1
    cdef int work = play_deals(
        &search.playouts, candidate.move, search.rounds, repeats * search.size, search.lanes
    )
    cdef Verdict verdict
    cdef int lane
    for lane in range(search.size):
        search.quicks[lane][index] = no_verdict()
    for lane in range(repeats * search.size):
        verdict = verdict_on(search, &search.lanes[lane])
        note_ending(&candidate.bounds, verdict.outcome)
        search.has_odd_winners |= verdict.outcome.chance != chance_by_sign(verdict.outcome.payoff)
        add_verdict(&search.quicks[lane % search.size][index], &verdict, 1.0 / repeats)
        if search.brief.standing != NULL:
            add_to_slopes(&search.slopes, &verdict)
    search.work[<int>BY_QUICK] += work
    return report_work(search.watch, work)


cdef inline void play_by_heuristic(Search* search, State* state, int tricks) noexcept nogil:
    """Until that many tricks are done.

    As in Quick's playouts, the other seats sometimes slip; and at the same turns after each candidate."""
    cdef const RuleSpec* spec = search.spec
    cdef int careful = search.playouts.source.careful_seats
    cdef Bits cards
    cdef Rng rng
    seed_rng(&rng, search.brief.key + search.trials[<int>BY_HEURISTIC])
    while is_short_of(state, tricks):
        search.work[<int>BY_HEURISTIC] += work_of_choosing(spec, state)
        if not below(&rng, 20) and state.phase == PLAYING and not (careful >> state.turn) & 1:
            cards = legal_moves(spec, state).cards
            play_with_common_draws(spec, state, nth(cards, below(&rng, count(cards))))
        else:
            play_with_common_draws(spec, state, heuristic_move(spec, state))


cdef inline Verdict heuristics_verdict(
    Search* search, State* state, const Verdict* quicks, OutcomeBounds* bounds
) noexcept nogil:
    """Once a stock has run out, the seats know much of each other's hands. So the solver may finish."""
    cdef const RuleSpec* spec = search.spec
    cdef Outcome outcome
    cdef Ending ending
    cdef int tricks = tricks_before_solving(&search.endings) if uses(spec, DRAWS) else spec.trick_count
    play_by_heuristic(search, state, tricks)
    if state.phase != OVER:
        outcome = solve_last_cards(&search.endings, state, &search.work[<int>BY_HEURISTIC])
        note_ending(bounds, outcome)
        return amended(&search.slopes, quicks, outcome)
    search.work[<int>BY_HEURISTIC] += 2
    tally_deal(spec, state, &ending.tally)
    find_next_carry(spec, state, ending.carry)
    note_ending(bounds, outcome_in(&ending.tally, search.seat))
    return verdict_on(search, &ending)


cdef inline Outcome models_outcome(Search* search, State* state, OutcomeBounds* bounds) noexcept nogil:
    cdef const Model* model = search.brief.model
    cdef int64_t* work = &search.work[<int>BY_MODEL]
    cdef Outcome outcome
    work[0] += 1
    if search.estimates.has_critic:
        outcome = critics_verdict(model, search.spec, state, search.seat, search.horizon, work)
    else:
        outcome = ending_by_policy(model, &search.endings, state, work)
    if state.phase == OVER or not search.estimates.has_critic:
        note_ending(bounds, outcome)
    return outcome


cdef inline void play_out_deal(Search* search, Judge judge, int deal, Verdict* verdicts) noexcept nogil:
    cdef Candidate* candidate
    cdef Outcome outcome
    cdef State state
    cdef int i
    for i in range(search.estimates.size):
        candidate = &search.estimates.candidates[i]
        if candidate.is_dropped:
            continue
        state = search.deals[deal]
        play_with_common_draws(search.spec, &state, candidate.move)
        if judge == BY_MODEL:
            outcome = models_outcome(search, &state, &candidate.bounds)
            verdicts[i] = amended(&search.slopes, &search.quicks[deal][i], outcome)
        else:
            verdicts[i] = heuristics_verdict(search, &state, &search.quicks[deal][i], &candidate.bounds)


cdef inline bint solve_deal(Search* search, int deal, Verdict* verdicts) noexcept nogil:
    """Returns False if the solver gives up."""
    cdef bint is_solved = True
    cdef Candidate* candidate
    cdef Outcome outcome
    cdef State state
    cdef int i
    begin_deal(&search.endings, &search.deals[deal], search.most_for_a_solve)
    for i in range(search.estimates.size):
        candidate = &search.estimates.candidates[i]
        if candidate.is_dropped:
            continue
        state, outcome = search.deals[deal], search.quicks[deal][i].outcome
        play(search.spec, &state, candidate.move)
        is_solved = solve_ending(&search.endings, &state, &outcome)
        if not is_solved:
            break
        if search.endings.prospects == NULL:
            note_ending(&candidate.bounds, outcome)
        else:  # the rest of the outcome is a mean of Quick's, and no real ending
            allow_payoff(&candidate.bounds, outcome.payoff)
            outcome.chance = outcome.chance if search.has_odd_winners else chance_by_sign(outcome.payoff)
        verdicts[i] = amended(&search.slopes, &search.quicks[deal][i], outcome)
    search.work[<int>BY_SOLVER] += search.endings.work
    search.unsolved += not is_solved
    # In a match, a better payoff is sure to be better only between two sides that carry nothing on.
    cdef bint goes_by_payoff = search.spec.sides == 2 and not uses(search.spec, CARRY)
    if is_solved and (search.brief.standing == NULL or goes_by_payoff):
        count_solved_wins(search.estimates, verdicts, is_settled_by_total(search.spec, search.brief.view))
    return is_solved


cdef inline int try_deal(Search* search, Judge judge, int deal) except -1 nogil:
    """For any judge but Quick, which has been first."""
    cdef int64_t work = search.work[<int>judge]
    cdef Verdict verdicts[MAX_CHOICES]
    if judge != BY_SOLVER:
        play_out_deal(search, judge, deal, verdicts)
    if judge != BY_SOLVER or solve_deal(search, deal, verdicts):
        record_trial(search.estimates, judge, verdicts, search.weights[deal])
        search.trials[<int>judge] += 1
    return report_work(search.watch, search.work[<int>judge] - work)
