"""Expert's search: tries each move on sampled deals, which a model, the heuristic or the solver finishes."""

from libc.math cimport fabs
from libc.stdint cimport int64_t

from trickcore._engine.base.bits cimport Bits, is_empty, minus, pop_first
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.maths cimport logistic
from trickcore._engine.base.rng cimport as_fraction, next_word
from trickcore._engine.knowledge.sampler cimport Sampler, free_sampler, new_sampler
from trickcore._engine.network.model cimport Model
from trickcore._engine.players.heuristic.choice cimport heuristic_move, work_of_choosing
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.players.search.common_random_numbers cimport play_with_common_draws
from trickcore._engine.players.search.deal_weights cimport DealSource, close_source, open_source, sample_deal
from trickcore._engine.players.search.lookahead cimport (
    CARDS_SOLVED, critics_verdict, ending_by_policy, enter_by_policy, horizon_from
)
from trickcore._engine.players.search.outcome_bounds cimport (
    OutcomeBounds, no_bounds, note_ending, result_limits
)
from trickcore._engine.players.search.paired_estimates cimport (
    PairedEstimates, add_candidate, best_candidate, drop_clear_losers, drop_long_shots, open_estimates,
    record_trial
)
from trickcore._engine.players.search.solved_outcome cimport solved_outcome
from trickcore._engine.players.search.twins cimport lowest_twin
from trickcore._engine.players.search.witnesses cimport find_witnesses
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.ladder cimport auction_of, is_double, is_on_ladder
from trickcore._engine.rules.moves cimport Moves, has_moves, nth_move, pop_move
from trickcore._engine.rules.outcome cimport Outcome, chance_sets_payoff, outcome_of, payoff_from
from trickcore._engine.rules.score cimport side_totals
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, FORMULA, LADDER, LOWEST_WINS, MAX_CHOICES, MAX_PLAYERS, NOBODY, OVER, PLAYING, RuleSpec,
    uses
)
from trickcore._engine.rules.state cimport (
    State, all_piles, allied, bid_of, decider_of, draws_left, play_of, plays_left
)
from trickcore._engine.rules.trick cimport Play
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport free_solver, new_solver

cdef enum:
    NODES_PER_EFFORT = 130_000  # cards chosen by the heuristic
    SOLVED_CARDS = 12
    PILOT_DEALS = 32
    ROUND = 16
    FEWEST_DEALS = 96
    FEWEST_TRIES = 48  # of all the moves together with a model, however small the effort
    DEALS_TO_FIND_THE_STAKE = 8
    NEAR_BIDS = 3  # on each side of the heuristic's

cdef double DOUBT_OF_A_STEP = 0.01
# How far a move's true gain usually is from its prior.
cdef double SPREAD_ROUND_THE_HEURISTIC = 0.02
cdef double SPREAD_ROUND_THE_POLICY = 0.01


cdef struct Search:
    const RuleSpec* spec
    int seat
    DealSource source
    Solver* solver  # NULL until the end is near
    bint solves  # at once, with no play before it
    int horizon  # with a model
    bint drops_moves
    # In points: how far real play may end from a rollout, and how much worse it ends on average.
    double blur
    double caution


cdef double winning_margin(const Search* search, const State* state) noexcept nogil:
    cdef const RuleSpec* spec = search.spec
    cdef int soloist = state.contract.soloist
    cdef int sign = -1 if uses(spec, LOWEST_WINS) else 1
    cdef int best_other = -(1 << 20)
    cdef int totals[MAX_PLAYERS]
    cdef int other
    side_totals(spec, state, totals)
    if uses(spec, AUCTION):
        sign = 1 if allied(state, search.seat, soloist) else -1
        return sign * (2 * (totals[soloist] - bid_of(spec, state, soloist)) + 1)
    for other in range(spec.players):
        if not allied(state, search.seat, other):
            best_other = max(best_other, sign * totals[other])
    return sign * totals[search.seat] - best_other


cdef inline void play_heuristically(Search* search, State* state) noexcept nogil:
    search.source.nodes += work_of_choosing(search.spec, state)
    play_with_common_draws(search.spec, state, heuristic_move(search.spec, state))


cdef Outcome finish(Search* search, State* state, OutcomeBounds* bounds) noexcept nogil:
    cdef const RuleSpec* spec = search.spec
    cdef const Model* model = search.source.model
    cdef double limits[2]
    cdef Outcome ending
    if search.solves:
        search.solver.nodes = 0
        ending = solved_outcome(search.solver, state, search.seat)
        search.source.nodes += 40 + search.solver.nodes
        note_ending(bounds, ending)
        return ending
    search.source.nodes += 1
    if model != NULL and search.horizon < spec.trick_count:
        ending = critics_verdict(model, spec, state, search.seat, search.horizon, &search.source.nodes)
        if state.phase == OVER:
            note_ending(bounds, ending)
        return ending
    if model != NULL:
        ending = ending_by_policy(model, spec, search.solver, state, search.seat, &search.source.nodes)
        note_ending(bounds, ending)
        return ending
    while state.trick.size:
        play_heuristically(search, state)
    if search.blur:
        result_limits(spec, state, search.seat, limits)
    while state.phase != OVER:
        play_heuristically(search, state)
    ending = outcome_of(spec, state, search.seat)
    note_ending(bounds, ending)
    if state.tricks_done and search.blur:
        # A narrow win counts for less than a wide one, which also takes much of the noise out. But the blur
        # cannot undo what the score had settled by the end of this trick.
        ending.chance = logistic((winning_margin(search, state) - search.caution) / search.blur)
        ending.chance = min(max(ending.chance, limits[0]), limits[1])
        if chance_sets_payoff(spec):
            ending.payoff = payoff_from(spec, state, search.seat, ending.chance)
    return ending


cdef double points_at_stake(const RuleSpec* spec, const State* view) noexcept nogil:
    cdef const Play* row = play_of(spec, view)
    cdef Bits cards = minus(spec.deck, all_piles(spec, view))
    cdef double total = fabs(row.points_per_trick) * (spec.trick_count - view.tricks_done)
    while not is_empty(cards):
        total += fabs(row.points[pop_first(&cards)])
    return total + fabs(row.last_trick)


cdef void allow_for_real_play(Search* search, const State* view, double at_stake) noexcept nogil:
    """The shares are fitted so that the chances are honest when Expert plays itself. Both sides of a solo
    meet better play than the heuristic's, and the allies know the least."""
    cdef int soloist = view.contract.soloist
    cdef bint is_ally = soloist != NOBODY and soloist != decider_of(search.spec, view)
    search.blur = at_stake * (0.10 if is_ally else 0.07)
    search.caution = at_stake * (0.04 if soloist != NOBODY else 0)


cdef inline bint is_bid(const RuleSpec* spec, int move) noexcept nogil:
    """In the bidding: it is no pass and no double."""
    return move != spec.pass_move and not (uses(spec, LADDER) and is_double(auction_of(spec), move))


cdef void enter_moves(const RuleSpec* spec, const State* view, PairedEstimates* estimates) noexcept nogil:
    """The further a bid is from the heuristic's, the more evidence it needs."""
    cdef int favourite = lowest_twin(spec, view, heuristic_move(spec, view))
    cdef Moves moves = legal_moves(spec, view)
    cdef int usual = favourite if is_bid(spec, favourite) else nth_move(moves, 0)
    cdef bint has_one_true_call = is_on_ladder(spec, view) and bids_naturally(spec)
    cdef int move, steps
    add_candidate(estimates, favourite, 0)
    while has_moves(moves):
        move = pop_move(&moves)
        steps = max(move - usual, usual - move, 1) if view.phase == BIDDING and is_bid(spec, move) else 1
        if move != favourite and lowest_twin(spec, view, move) == move:
            add_candidate(estimates, move, -DOUBT_OF_A_STEP * steps)
            estimates.candidates[estimates.size - 1].misleads = has_one_true_call


cdef double find_stake(Search* search) except -1 nogil:
    """The size of the payoffs, in a few deals: they may be in ones or in hundreds."""
    cdef OutcomeBounds found = no_bounds()
    cdef State deal
    for _ in range(DEALS_TO_FIND_THE_STAKE):
        sample_deal(&search.source, &deal)
        finish(search, &deal, &found)
    return max(found.most.payoff - found.least.payoff, 1.0)


cdef inline bint may_be_lucky_bid(const Search* search, const PairedEstimates* estimates) noexcept nogil:
    """A small effort leaves few trials, and one deal can make a wild bid look good. It must last longer."""
    cdef bint is_bidding = search.source.sampler.view.phase == BIDDING
    return is_bidding and search.source.model == NULL and best_candidate(estimates) != 0


cdef int run_trials(Search* search, PairedEstimates* estimates, double budget) except -1 nogil:
    cdef DealSource* source = &search.source
    cdef Outcome outcomes[MAX_CHOICES]
    cdef State deal, state
    cdef double total_weight = 0
    cdef double weight, threshold
    cdef int sampled = PILOT_DEALS
    cdef int played = 0
    # Otherwise each trial is a bare win or loss, and a few of them say little.
    cdef bint is_smooth = not search.solves and (source.model == NULL or estimates.has_critic)
    cdef bint needs_one = source.model == NULL or estimates.is_open
    cdef int least = 1 if needs_one else max(FEWEST_TRIES // estimates.size, 1)
    cdef int64_t reported = 0
    cdef int i
    for _ in range(PILOT_DEALS):
        total_weight += sample_deal(source, &deal)
    while (
        played < least
        or (source.nodes < budget and (estimates.undropped > 1 or played < FEWEST_DEALS))
        or (played < ROUND and may_be_lucky_bid(search, estimates))
    ):
        report_work(source.watch, source.nodes - reported)
        reported = source.nodes
        weight = sample_deal(source, &deal)
        total_weight += weight
        sampled += 1
        # An unlikely deal is seldom played out, and counts for more when it is.
        threshold = 3 * total_weight / sampled
        if not weight or weight < threshold * as_fraction(next_word(&source.rng)):
            continue
        for i in range(estimates.size):
            if not estimates.candidates[i].is_dropped:
                state = deal
                play_with_common_draws(search.spec, &state, estimates.candidates[i].move)
                outcomes[i] = finish(search, &state, &estimates.candidates[i].bounds)
        record_trial(estimates, outcomes, max(weight, threshold))
        played += 1
        if not search.drops_moves:
            continue
        if source.model == NULL and 4 * source.nodes >= budget:
            # An auction may have dozens of bids, which would leave few deals for those that matter.
            drop_long_shots(estimates, -DOUBT_OF_A_STEP * <int>NEAR_BIDS)
        if played % ROUND == 0 and (is_smooth or played >= FEWEST_DEALS):
            drop_clear_losers(estimates, min(source.nodes / budget, 1.0))
    return 0


cdef void enter_candidates(const Brief* brief, PairedEstimates* estimates) noexcept nogil:
    if brief.pair != NULL:
        add_candidate(estimates, brief.pair[0], 0)
        add_candidate(estimates, brief.pair[1], 0)
    elif brief.model != NULL:
        enter_by_policy(brief.model, brief.spec, brief.view, estimates)
    else:
        enter_moves(brief.spec, brief.view, estimates)


cdef bint compare_by_rollouts(const Brief* brief, PairedEstimates* estimates, Watch* watch) except -1 nogil:
    cdef const RuleSpec* spec = brief.spec
    cdef const State* view = brief.view
    cdef bint has_model = brief.model != NULL
    cdef int cards_left = plays_left(spec, view)
    # The solver plays for the most points, and a formula may want something else.
    cdef bint can_solve = chance_sets_payoff(spec) and view.phase == PLAYING
    can_solve &= not (uses(spec, LOWEST_WINS) or may_end_early(spec, view))
    cdef double at_stake = points_at_stake(spec, view)
    cdef const Sampler* sampler = brief.assuming
    cdef Sampler* own = NULL
    if sampler == NULL:
        own = new_sampler(spec, view, decider_of(spec, view), NULL)
        sampler = own
    if sampler == NULL:
        return False
    cdef bint is_open = sampler.gap_count < 2 and not draws_left(spec, view)
    cdef int solved_cards = <int>CARDS_SOLVED if has_model and not is_open else <int>SOLVED_CARDS
    cdef Search search
    search.spec, search.seat, search.drops_moves = spec, decider_of(spec, view), brief.pair == NULL
    search.horizon = horizon_from(spec, view)
    search.solves = can_solve and cards_left <= solved_cards
    cdef bint needs_solver = search.solves or (can_solve and has_model and search.horizon == spec.trick_count)
    cdef bint blurs = cards_left > spec.players and not uses(spec, FORMULA)
    allow_for_real_play(&search, view, at_stake if blurs else 0)
    search.solver = new_solver(spec, 12) if needs_solver else NULL
    try:
        if not open_source(&search.source, sampler, brief.model, brief.key, brief.effort, watch):
            return False
        if needs_solver and search.solver == NULL:
            return False
        open_estimates(
            estimates, SPREAD_ROUND_THE_POLICY if has_model else SPREAD_ROUND_THE_HEURISTIC,
            (-2e-4 if uses(spec, LOWEST_WINS) else 2e-4) / max(at_stake, 1.0)
        )
        estimates.has_critic = has_model and search.horizon < spec.trick_count
        if has_model:
            estimates.calibration = &brief.model.calibration[0]
        estimates.is_open, estimates.is_exact = is_open, is_open and search.solves
        if uses(spec, FORMULA):
            estimates.stake = brief.model.stake if has_model else find_stake(&search)
        enter_candidates(brief, estimates)
        run_trials(&search, estimates, 0 if is_open else brief.effort * <int>NODES_PER_EFFORT)
        if brief.pair == NULL:
            find_witnesses(&search.source, estimates)
    finally:
        close_source(&search.source)
        free_sampler(own)
        free_solver(search.solver)
    return True
