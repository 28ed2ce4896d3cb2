"""Expert's search: it samples deals a round at a time, and has its judges try the moves on them.

Quick tries every deal, and so does a model. Heuristic and the solver get as many as their shares of the work
allow. With a model, only its verdicts are counted: the solver just overrules a move that is never better.
"""

from libc.math cimport fabs
from libc.stdint cimport INT32_MAX, int64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from trickcore._engine.base.bits cimport UNKNOWN, Bits, is_empty, minus, pop_first
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.network.model cimport Choices, score_moves
from trickcore._engine.players.search.advised_lookahead cimport score_by_advisor, try_round_by_advisor
from trickcore._engine.players.search.brief cimport Brief
from trickcore._engine.players.search.candidates cimport enter_candidates
from trickcore._engine.players.search.deal_weights cimport close_source, likely_deal, open_source
from trickcore._engine.players.search.endings cimport close_endings, is_settled_by_total, open_endings
from trickcore._engine.players.search.judges cimport Search, find_quicks_verdicts, try_deal
from trickcore._engine.players.search.lookahead cimport horizon_from
from trickcore._engine.players.search.match_slopes cimport fit_slopes
from trickcore._engine.players.search.move_chances cimport Predictor
from trickcore._engine.players.search.outcome_bounds cimport OutcomeBounds
from trickcore._engine.players.search.paired_estimates cimport (
    MATCH_CHANCE, PAYOFF, WIN_CHANCE, PairedEstimates, best_candidate, drop_clear_losers,
    drop_misleading_moves, pool_trials, record_trial
)
from trickcore._engine.players.search.plain_calibration cimport plain_calibration
from trickcore._engine.players.search.quick_playouts cimport close_playouts, load_deals, open_playouts
from trickcore._engine.players.search.verdict cimport (
    BY_HEURISTIC, BY_MODEL, BY_QUICK, BY_SOLVER, JUDGES, ROUND, Judge
)
from trickcore._engine.players.search.witnesses cimport find_witnesses
from trickcore._engine.rules.spec cimport (
    BIDDING, CARRY, DRAWS, EXCHANGE, FORMULA, IDLE_DISCARDS, LOWEST_WINS, PLAYING, RuleSpec, stage_index, uses
)
from trickcore._engine.rules.state cimport State, all_piles, decider_of, draws_left, play_of, plays_left
from trickcore._engine.rules.trick cimport Play
from trickcore._engine.simulate.tables cimport KernelRules

cdef enum:
    WORK_PER_EFFORT = 180_000
    WORK_WITH_A_MODEL = 150_000
    WORK_WITH_NOTHING_HIDDEN = 20_000
    MODEL_ROUND = 16
    FEWEST_TRIES = 48  # of all the moves together with a model, however small the effort
    FEWEST_DEALS = 96  # before a move is dropped, unless a critic judges it
    FEWEST_SOLVED = 8  # unless the solver gives up

cdef enum:
    # The most cards that may be left for the solver to try. With two sides it often gives up well before
    # that.
    SOLVED_BY_TWO_SIDES = 52
    SOLVED_BY_MORE = 16
    SOLVED_WITH_A_MODEL = 26
    SOLVED_AT_ANY_COST = 12  # if nothing is hidden


cdef inline int64_t work_done(const Search* search) noexcept nogil:
    cdef int64_t work = search.source.predictor.work
    cdef int judge
    for judge in range(JUDGES):
        work += search.work[judge]
    return work


cdef inline bint is_solving(const Search* search) noexcept nogil:
    """It stops once it has given up on more deals than it has solved. Near the end it gets a second
    chance."""
    cdef int chances = is_within_reach(search.spec, search.brief.view, SOLVED_WITH_A_MODEL)
    return search.shares[<int>BY_SOLVER] and search.unsolved <= search.trials[<int>BY_SOLVER] + chances


cdef bint has_work_to_spend(const Search* search, Judge judge) noexcept nogil:
    cdef int64_t basis = (
        search.source.predictor.work + search.work[<int>BY_QUICK] + search.work[<int>BY_MODEL]
    )
    if judge == BY_SOLVER and not is_solving(search):
        return False
    if judge == BY_SOLVER and search.trials[<int>judge] < FEWEST_SOLVED and not search.estimates.is_open:
        return True
    if search.trials[<int>judge] and work_done(search) >= search.budget:
        return False
    return search.work[<int>judge] < search.shares[<int>judge] * basis


cdef void set_stakes(Search* search) noexcept nogil:
    """From the first round, since payoffs may be in ones or in hundreds."""
    cdef PairedEstimates* estimates = search.estimates
    cdef const OutcomeBounds* bounds = &estimates.candidates[0].bounds
    estimates.figure, estimates.stake, estimates.payoff_stake = WIN_CHANCE, 1, 2
    if uses(search.spec, FORMULA):
        estimates.figure, estimates.stake = PAYOFF, max(0.6 * (bounds.most.payoff - bounds.least.payoff), 1.0)
        if search.brief.model != NULL:
            estimates.stake = search.brief.model.stake
        estimates.payoff_stake = estimates.stake
    if search.brief.standing != NULL:
        estimates.figure = MATCH_CHANCE
        if search.brief.view.phase == PLAYING:  # it plays on properly once the match is as good as decided
            estimates.worth_of_payoff = 0.01 / estimates.payoff_stake
        estimates.stake = max(
            fabs(search.slopes.by_payoff * estimates.payoff_stake + search.slopes.by_chance), 0.01
        )


cdef int play_round(Search* search) except -1 nogil:
    cdef PairedEstimates* estimates = search.estimates
    cdef int deal, i
    for deal in range(search.size):
        search.weights[deal] = likely_deal(&search.source, &search.deals[deal])
    load_deals(&search.playouts, search.deals, search.size)
    for i in range(estimates.size):
        if not estimates.candidates[i].is_dropped:
            find_quicks_verdicts(search, i)
    if search.brief.standing != NULL:
        fit_slopes(&search.slopes)
        estimates.match_by_chance, estimates.match_by_payoff = (
            search.slopes.by_chance, search.slopes.by_payoff
        )
    if not search.rounds:
        set_stakes(search)
    for deal in range(search.size):
        record_trial(estimates, BY_QUICK, search.quicks[deal], search.weights[deal])
        if estimates.credits[<int>BY_MODEL] and search.brief.model != NULL:
            try_deal(search, BY_MODEL, deal)
    if estimates.credits[<int>BY_MODEL] and search.brief.advisor != NULL:
        try_round_by_advisor(search)
    drop_misleading_moves(estimates)
    for deal in range(search.size):
        if has_work_to_spend(search, BY_HEURISTIC):
            try_deal(search, BY_HEURISTIC, deal)
        if has_work_to_spend(search, BY_SOLVER):
            try_deal(search, BY_SOLVER, deal)
    search.rounds += 1
    pool_trials(estimates)
    return 0


cdef inline bint may_be_lucky_bid(const Search* search) noexcept nogil:
    """A small effort leaves few deals, and one of them can make a wild bid look good."""
    cdef bint is_unaided_bid = search.brief.view.phase == BIDDING and not search.estimates.has_model
    return is_unaided_bid and best_candidate(search.estimates, -1) != 0


cdef int play_rounds(Search* search) except -1 nogil:
    cdef PairedEstimates* estimates = search.estimates
    cdef bint awaits_solver
    cdef int deals
    while True:
        play_round(search)
        deals = search.rounds * search.size
        if deals < FEWEST_DEALS and may_be_lucky_bid(search):
            continue
        if work_done(search) >= search.budget or (estimates.undropped < 2 and deals >= FEWEST_DEALS):
            return 0
        awaits_solver = is_solving(search) and search.trials[<int>BY_SOLVER] < FEWEST_SOLVED
        if search.brief.pair != NULL or awaits_solver:
            continue
        if estimates.has_critic or deals >= FEWEST_DEALS:
            drop_clear_losers(estimates, work_done(search) / search.budget)


cdef double worth_of_a_point(const RuleSpec* spec, const State* view, double worth_of_all) noexcept nogil:
    """Given that of all the points that are left, beside a win. A formula says itself what they are worth."""
    cdef const Play* row = play_of(spec, view)
    cdef Bits cards = minus(spec.deck, all_piles(spec, view))
    cdef double total = (
        fabs(row.points_per_trick) * (spec.trick_count - view.tricks_done) + fabs(row.last_trick)
    )
    if uses(spec, FORMULA):
        return 0
    while not is_empty(cards):
        total += fabs(row.points[pop_first(&cards)])
    return (-worth_of_all if uses(spec, LOWEST_WINS) else worth_of_all) / max(total, 1.0)


cdef void appoint_model(Search* search) noexcept nogil:
    cdef const Brief* brief = search.brief
    cdef PairedEstimates* estimates = search.estimates
    cdef bint is_noisy = uses(brief.spec, DRAWS) and brief.spec.players > 2  # several hidden hands draw
    search.budget = brief.effort * <int>WORK_WITH_A_MODEL * (4 if is_noisy else 1)
    search.horizon = horizon_from(brief.spec, brief.view)
    cdef int most = <int>MODEL_ROUND if brief.model != NULL else <int>ROUND  # a call to an advisor is dear
    search.size = <int>min(max(search.budget / 100, FEWEST_TRIES // estimates.size, 1), most)
    estimates.has_critic = search.horizon < brief.spec.trick_count
    estimates.credits[<int>BY_MODEL] = 10_000
    if brief.model != NULL:
        estimates.calibration = &brief.model.calibration[0]
    estimates.prior_spread = 0.01
    if is_within_reach(brief.spec, brief.view, SOLVED_WITH_A_MODEL):
        search.shares[<int>BY_SOLVER] = 0.3


cdef inline bint is_exchange_to_come(const RuleSpec* spec, const State* view) noexcept nogil:
    """One whose discards count."""
    if not uses(spec, EXCHANGE) or uses(spec, IDLE_DISCARDS):
        return False
    return view.stage <= stage_index(spec, EXCHANGE)


cdef void appoint_plain_players(Search* search) noexcept nogil:
    """The credits are those with which the search comes closest to trained models, over nine games."""
    cdef const Brief* brief = search.brief
    cdef PairedEstimates* estimates = search.estimates
    cdef bint draws = draws_left(brief.spec, brief.view)
    # Quick does not know what to keep for later, or what to discard.
    cdef bint is_quick_poor = draws or is_exchange_to_come(brief.spec, brief.view)
    search.budget = brief.effort * <int>WORK_PER_EFFORT * (1.3 if draws else 1)  # the draws add noise
    search.size = <int>min(1 + search.budget / 100 + ROUND // 2 * (brief.view.phase == BIDDING), <int>ROUND)
    estimates.credits[<int>BY_QUICK] = 10 if is_quick_poor else 100
    estimates.credits[<int>BY_HEURISTIC], search.shares[<int>BY_HEURISTIC] = 200, 8 if is_quick_poor else 1.5
    estimates.prior_spread, estimates.calibration = 0.02, plain_calibration(brief.spec)
    if is_within_reach(brief.spec, brief.view, SOLVED_BY_TWO_SIDES):
        estimates.credits[<int>BY_SOLVER], search.shares[<int>BY_SOLVER] = 300, 4 if draws else 1
    if brief.view.phase == PLAYING:  # a wide win in a playout is likelier than a narrow one to be a real win
        estimates.worth_of_a_point = worth_of_a_point(brief.spec, brief.view, 0.1)


cdef inline bint is_within_reach(const RuleSpec* spec, const State* view, int most) noexcept nogil:
    most = most if spec.sides == 2 else min(most, <int>SOLVED_BY_MORE)
    return view.phase == PLAYING and plays_left(spec, view) <= most


cdef void appoint_judges(Search* search) noexcept nogil:
    cdef const RuleSpec* spec = search.spec
    cdef const State* view = search.brief.view
    cdef PairedEstimates* estimates = search.estimates
    estimates.has_model = search.brief.scored != NULL
    estimates.is_open = search.brief.sampler.gap_count < 2 and not draws_left(spec, view)
    estimates.is_exact = (
        estimates.is_open and is_within_reach(
            spec, view, SOLVED_AT_ANY_COST
        ) and is_settled_by_total(spec, view)
    )
    estimates.worth_of_a_point = worth_of_a_point(spec, view, 2e-4)  # it only breaks ties
    if estimates.is_exact:
        estimates.credits[<int>BY_SOLVER] = estimates.prior_spread = search.size = 1
        search.shares[<int>BY_SOLVER], search.most_for_a_solve = 1, INT32_MAX
        return
    if estimates.has_model:
        appoint_model(search)
    else:
        appoint_plain_players(search)
    search.most_for_a_solve = <int64_t>(search.budget / 12)
    if estimates.is_open:
        search.budget = min(search.budget, <int>WORK_WITH_NOTHING_HIDDEN)


cdef bint open_search(Search* search) except -1 nogil:
    cdef const Brief* brief = search.brief
    cdef const KernelRules* rules = brief.kernel_rules
    if brief.standing != NULL and uses(brief.spec, CARRY):  # a kernel does not work out the next one
        rules = NULL
    if not open_playouts(&search.playouts, brief.sampler, brief.quick, rules, brief.key):
        return False
    cdef Predictor predictor = Predictor(brief.spec, brief.model, brief.quick, 0)
    return open_source(&search.source, brief.sampler, predictor, brief.key, brief.effort, search.watch)


cdef Search* new_search(
    const Brief* brief, int favourite, PairedEstimates* estimates, Watch* watch
) noexcept nogil:
    cdef Search* search = <Search*>malloc(sizeof(Search))
    if search != NULL:
        memset(search, 0, <char*>search.deals - <char*>search)
        memset(estimates, 0, <char*>estimates.candidates - <char*>estimates)
        search.brief, search.spec, search.estimates, search.watch = brief, brief.spec, estimates, watch
        search.seat, search.endings.spec = decider_of(brief.spec, brief.view), brief.spec
        enter_candidates(brief, favourite, estimates)
        appoint_judges(search)
    return search


cdef void free_search(Search* search) noexcept nogil:
    if search != NULL:
        close_source(&search.source)
        close_playouts(&search.playouts)
        close_endings(&search.endings)
        free(search)


cdef bint compare_by_rollouts(const Brief* brief, PairedEstimates* estimates, Watch* watch) except -1 nogil:
    cdef Brief scored = brief[0]
    cdef Choices choices
    cdef int i
    if brief.model != NULL:
        score_moves(brief.model, brief.spec, brief.view, &choices)
    elif brief.advisor != NULL:
        score_by_advisor(brief, &choices)
    if brief.model != NULL or brief.advisor != NULL:
        scored.scored = &choices
    cdef Search* search = new_search(&scored, UNKNOWN, estimates, watch)
    try:
        if search == NULL or not open_search(search):
            return False
        if not open_endings(&search.endings, brief.view):
            return False
        play_rounds(search)
        for i in range(estimates.size if estimates.has_critic else 0):
            find_witnesses(search, i)
        return True
    finally:
        free_search(search)


cdef bint glance_at_moves(
    const Brief* brief, int favourite, Glance glance, PairedEstimates* estimates, Watch* watch
) except -1 nogil:
    cdef Search* search = new_search(brief, favourite, estimates, watch)
    try:
        if search == NULL or not open_search(search):
            return False
        memset(search.shares, 0, sizeof(search.shares))
        search.size = <int>min(max(search.budget / 500, ROUND // 4), <int>ROUND)
        search.playouts.source.slips = 0
        if glance == AT_RANDOM:
            search.playouts.source.quick = NULL
        if glance == WITH_HEURISTIC:
            search.shares[<int>BY_HEURISTIC] = search.budget = 1e9
        play_round(search)
        return True
    finally:
        free_search(search)
