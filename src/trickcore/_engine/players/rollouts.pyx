"""The search for any rule set: finish sampled deals with the heuristic, or with the solver near the end."""

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.base.bits cimport Bits, is_empty, minus, pop_first
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.rng cimport as_fraction, next_word, seed_rng
from trickcore._engine.knowledge.sampler cimport Sampler, free_sampler, new_sampler
from trickcore._engine.players.deal_weights cimport DealSource, lowest_twin, open_source, sample_deal
from trickcore._engine.players.heuristic cimport heuristic_move, work_of_choosing
from trickcore._engine.players.prospects cimport (
    Outcome, Prospects, no_prospects, note_ending, outcome_of, result_limits
)
from trickcore._engine.players.solved_outcome cimport solved_outcome
from trickcore._engine.players.trials cimport (
    Trials, add_candidate, drop_clear_losers, drop_long_shots, logistic, open_trials, record_trial
)
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport MAX_CHOICES, Moves, has_moves, nth_move, pop_move
from trickcore._engine.rules.score cimport side_totals
from trickcore._engine.rules.spec cimport AUCTION, FORMULA, LOWEST_WINS, MAX_PLAYERS, NOBODY, RuleSpec, uses
from trickcore._engine.rules.state cimport (
    BIDDING, OVER, PLAYING, State, all_piles, allied, bid_of, play_count, side_of
)
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport free_solver, new_solver

cdef enum:
    NODES_PER_EFFORT = 170_000  # cards chosen by the heuristic
    SOLVED_CARDS = 12
    PILOT_DEALS = 32
    ROUND = 16
    FEWEST_DEALS = 96
    DEALS_TO_FIND_THE_STAKE = 8
    NEAR_BIDS = 3  # on each side of the heuristic's

cdef double DOUBT_OF_A_STEP = 0.01


cdef struct Search:
    const RuleSpec* spec
    int seat
    DealSource source
    Solver* solver  # NULL until the end is near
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
        sign = -1 if side_of(state, search.seat) else 1
        return sign * (2 * (totals[soloist] - bid_of(spec, state, soloist)) + 1)
    for other in range(spec.players):
        if not allied(state, search.seat, other):
            best_other = max(best_other, sign * totals[other])
    return sign * totals[search.seat] - best_other


cdef inline void play_heuristically(Search* search, State* state) noexcept nogil:
    search.source.nodes += work_of_choosing(search.spec, state)
    play(search.spec, state, heuristic_move(search.spec, state))


cdef Outcome finish(Search* search, State* state, Prospects* prospects) noexcept nogil:
    cdef const RuleSpec* spec = search.spec
    cdef double limits[2]
    cdef Outcome ending
    if search.solver != NULL:
        search.solver.nodes = 0
        ending = solved_outcome(search.solver, state, search.seat)
        search.source.nodes += 40 + search.solver.nodes
        note_ending(prospects, ending)
        return ending
    search.source.nodes += 1
    while state.trick.size:
        play_heuristically(search, state)
    if search.blur:
        result_limits(spec, state, search.seat, limits)
    while state.phase != OVER:
        play_heuristically(search, state)
    ending = outcome_of(spec, state, search.seat)
    note_ending(prospects, ending)
    if state.tricks_done and search.blur:
        # A narrow win counts for less than a wide one, which also takes much of the noise out. But the blur
        # cannot undo what the score had settled by the end of this trick.
        ending.chance = logistic((winning_margin(search, state) - search.caution) / search.blur)
        ending.chance = min(max(ending.chance, limits[0]), limits[1])
    return ending


cdef double points_at_stake(const RuleSpec* spec, const State* view) noexcept nogil:
    cdef Bits cards = minus(spec.trick.deck, all_piles(spec, view))
    cdef double total = fabs(spec.points_per_trick) * (spec.trick_count - view.tricks_done)
    while not is_empty(cards):
        total += fabs(spec.trick.points[pop_first(&cards)])
    return total + fabs(spec.last_trick)


cdef void allow_for_real_play(Search* search, const State* view, double at_stake) noexcept nogil:
    """The shares are fitted so that the chances are honest when Expert plays itself. Both sides of a solo
    meet better play than the heuristic's, and the allies know the least."""
    cdef int soloist = view.contract.soloist
    search.blur = at_stake * (0.10 if soloist != NOBODY and soloist != view.turn else 0.07)
    search.caution = at_stake * (0.04 if soloist != NOBODY else 0)


cdef void enter_moves(const RuleSpec* spec, const State* view, Trials* trials) noexcept nogil:
    """The further a bid is from the heuristic's, the more evidence it needs."""
    cdef int favourite = lowest_twin(spec, view, heuristic_move(spec, view))
    cdef Moves moves = legal_moves(spec, view)
    cdef int usual = nth_move(moves, 0) if favourite == spec.pass_move else favourite
    cdef int move, steps
    add_candidate(trials, favourite, 0)
    while has_moves(moves):
        move = pop_move(&moves)
        steps = max(move - usual, usual - move, 1) if view.phase == BIDDING and move != spec.pass_move else 1
        if move != favourite and lowest_twin(spec, view, move) == move:
            add_candidate(trials, move, -DOUBT_OF_A_STEP * steps)


cdef double find_stake(Search* search) except -1 nogil:
    """The size of the payoffs, in a few deals: they may be in ones or in hundreds."""
    cdef Prospects found = no_prospects()
    cdef State deal
    for _ in range(DEALS_TO_FIND_THE_STAKE):
        sample_deal(&search.source, &deal)
        finish(search, &deal, &found)
    return max(found.most.payoff - found.least.payoff, 1.0)


cdef int run_trials(Search* search, Trials* trials, double budget) except -1 nogil:
    cdef DealSource* source = &search.source
    cdef Outcome outcomes[MAX_CHOICES]
    cdef State deal, state
    cdef double total_weight = 0
    cdef double weight, threshold
    cdef int sampled = PILOT_DEALS
    cdef int played = 0
    cdef int64_t reported = 0
    cdef int i
    for _ in range(PILOT_DEALS):
        total_weight += sample_deal(source, &deal)
    while not played or (source.nodes < budget and (trials.undropped > 1 or played < FEWEST_DEALS)):
        report_work(source.watch, source.nodes - reported)
        reported = source.nodes
        weight = sample_deal(source, &deal)
        total_weight += weight
        sampled += 1
        # An unlikely deal is seldom played out, and counts for more when it is.
        threshold = 3 * total_weight / sampled
        if weight < threshold * as_fraction(next_word(&source.rng)):
            continue
        for i in range(trials.size):
            if not trials.candidates[i].is_dropped:
                state = deal
                play(search.spec, &state, trials.candidates[i].move)
                outcomes[i] = finish(search, &state, &trials.candidates[i].prospects)
        record_trial(trials, outcomes, max(weight, threshold))
        played += 1
        if 4 * source.nodes >= budget:
            # An auction may have dozens of bids, which would leave few deals for those that matter.
            drop_long_shots(trials, -DOUBT_OF_A_STEP * <int>NEAR_BIDS)
        if played % ROUND == 0 and (search.solver == NULL or played >= FEWEST_DEALS):
            drop_clear_losers(trials, min(source.nodes / budget, 1.0))
    return 0


cdef bint compare_by_rollouts(
    const RuleSpec* spec, const State* view, const Sampler* assuming, uint64_t key, double effort,
    Trials* trials, Watch* watch
) except -1 nogil:
    cdef int cards_left = spec.trick_count * spec.players - play_count(spec, view)
    # The solver plays for the most points, and a formula may want something else.
    cdef bint solves = (
        spec.sides == 2 and not uses(spec, FORMULA | LOWEST_WINS) and view.phase == PLAYING
        and cards_left <= SOLVED_CARDS
    )
    cdef double at_stake = points_at_stake(spec, view)
    cdef const Sampler* sampler = assuming
    cdef Sampler* own = NULL
    if assuming == NULL:
        own = new_sampler(spec, view, view.turn, NULL)
        sampler = own
    cdef Search search
    search.spec = spec
    search.seat = view.turn
    cdef bint blurs = cards_left > spec.players and not uses(spec, FORMULA)
    allow_for_real_play(&search, view, at_stake if blurs else 0)
    search.solver = new_solver(spec, 12) if solves else NULL
    try:
        if sampler == NULL or (solves and search.solver == NULL):
            return False
        open_source(&search.source, sampler, watch)
        seed_rng(&search.source.rng, key)
        open_trials(trials, 0.02, (-2e-4 if uses(spec, LOWEST_WINS) else 2e-4) / max(at_stake, 1.0))
        trials.is_open = sampler.gap_count < 2 and view.drawn >= spec.draw_count
        trials.is_exact = trials.is_open and solves
        trials.stake = find_stake(&search) if uses(spec, FORMULA) else 0
        enter_moves(spec, view, trials)
        run_trials(&search, trials, 0 if trials.is_open else effort * <int>NODES_PER_EFFORT)
    finally:
        free_sampler(own)
        free_solver(search.solver)
    return True
