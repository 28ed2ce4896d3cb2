"""The search for any rule set: sample deals, prefer those that explain the others' play, and finish each
with the heuristic, or with the solver near the end."""

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.bits cimport (
    BID_PLAY, MOVE_COUNT, Bits, both, either, is_empty, minus, only, pop_first
)
from trickcore._engine.endings cimport chance_from, solved_outcome
from trickcore._engine.heuristic cimport bid_surplus, heuristic_move
from trickcore._engine.minimax cimport Solver, free_solver, new_solver
from trickcore._engine.play cimport legal_moves, play, rewind
from trickcore._engine.race cimport (
    Outcome, Race, drop_stragglers, enter, logistic, open_race, record
)
from trickcore._engine.rng cimport Rng, next_word, seed_rng
from trickcore._engine.sampler cimport Sampler, free_sampler, new_sampler, sample_past, sample_present
from trickcore._engine.score cimport side_totals
from trickcore._engine.state cimport (
    BIDDING, DISCARDING, MAX_PLAYERS, OVER, PLAYING, RuleSpec, State, all_piles, allied,
    play_count, ranking_of
)
from trickcore._engine.trick cimport TRUMP_GROUP, Ranking

cdef enum:
    NODES_PER_EFFORT = 170_000  # moves by the heuristic
    SOLVED_CARDS = 12
    TELLING_TRICKS = 3  # how far back the others' plays are weighed
    PILOT_DEALS = 32
    ROUND = 16
    FEWEST_DEALS = 96

cdef double SURPRISE = 0.3  # the weight of a play that the heuristic would not have made


cdef struct Search:
    const RuleSpec* spec
    const State* view
    Sampler* sampler
    Solver* solver  # NULL until the end is near
    Rng rng
    int64_t nodes
    double blur  # in points: how far real play may end from a rollout


cdef int lowest_twin(const RuleSpec* spec, const State* view, int move) noexcept nogil:
    """The weakest legal card that can play no differently from this one."""
    if view.phase == BIDDING:
        return move
    cdef const Ranking* ranking = ranking_of(spec, view)
    cdef Bits others = minus(spec.trick.deck, either(all_piles(spec, view), view.hands[view.turn]))
    cdef Bits cards = both(legal_moves(spec, view), ranking.members[ranking.group[move]])
    cdef int card
    while not is_empty(cards):
        card = pop_first(&cards)
        if (
            ranking.power[card] < ranking.power[move] and spec.trick.points[card] == spec.trick.points[move]
            and is_empty(both(others, minus(ranking.above[card], ranking.above[move])))
        ):
            move = card
    return move


cdef double plausibility(Search* search, const State* deal) noexcept nogil:
    """How well a deal explains what the other seats did."""
    cdef const RuleSpec* spec = search.spec
    cdef int telling = deal.move_count - TELLING_TRICKS * spec.players
    cdef double weight = 1
    cdef double surplus
    cdef State state
    cdef int i, move
    rewind(spec, deal, &state)
    for i in range(deal.move_count):
        move = deal.moves[i]
        if state.turn == search.view.turn:
            pass
        elif state.phase == BIDDING:
            surplus = bid_surplus(spec, &state) * (1 if move == BID_PLAY else -1)
            weight *= 0.01 + logistic(40 * surplus)
        elif state.phase == DISCARDING:
            weight *= 0.02 if ranking_of(spec, &state).group[move] == TRUMP_GROUP else 1
        elif i >= telling:
            search.nodes += 1
            if lowest_twin(spec, &state, heuristic_move(spec, &state)) != lowest_twin(spec, &state, move):
                weight *= SURPRISE
        play(spec, &state, move)
    search.nodes += 2 + deal.move_count // 8
    return weight


cdef double sample_deal(Search* search, State* deal) noexcept nogil:
    sample_present(search.sampler, &search.rng, deal)
    sample_past(search.sampler, &search.rng, deal)
    return plausibility(search, deal)


cdef double winning_margin(const RuleSpec* spec, const State* state, const int* totals, int seat) noexcept nogil:
    cdef int best_other = -(1 << 20)
    cdef int other
    if spec.bidding:
        return (totals[state.soloist] - spec.target + 0.5) * (2 if seat == state.soloist else -2)
    for other in range(spec.players):
        if not allied(spec, state, seat, other):
            best_other = max(best_other, totals[other])
    return totals[seat] - best_other


cdef Outcome finish(Search* search, State* state) noexcept nogil:
    cdef const RuleSpec* spec = search.spec
    cdef int seat = search.view.turn
    cdef int totals[MAX_PLAYERS]
    cdef Outcome outcome
    if search.solver != NULL:
        search.solver.nodes = 0
        outcome = solved_outcome(search.solver, state, seat)
        search.nodes += 40 + search.solver.nodes
        return outcome
    search.nodes += 1
    while state.phase != OVER:
        search.nodes += 1
        play(spec, state, heuristic_move(spec, state))
    side_totals(spec, state, totals)
    if not state.tricks_done or not search.blur:
        return Outcome(chance_from(spec, state, totals, seat), totals[seat])
    # A narrow win counts for less than a wide one, which also takes much of the noise out.
    return Outcome(logistic(winning_margin(spec, state, totals, seat) / search.blur), totals[seat])


cdef double points_at_stake(const RuleSpec* spec, const State* view) noexcept nogil:
    cdef Bits cards = minus(spec.trick.deck, all_piles(spec, view))
    cdef double total = fabs(spec.points_per_trick) * (spec.trick_count - view.tricks_done) + fabs(spec.last_trick)
    while not is_empty(cards):
        total += fabs(spec.trick.points[pop_first(&cards)])
    return total


cdef void enter_moves(const RuleSpec* spec, const State* view, Race* race) noexcept nogil:
    cdef int favourite = lowest_twin(spec, view, heuristic_move(spec, view))
    cdef Bits moves = minus(legal_moves(spec, view), only(favourite))
    cdef int move
    enter(race, favourite, 0)
    while not is_empty(moves):
        move = pop_first(&moves)
        if lowest_twin(spec, view, move) == move:
            enter(race, move, -0.01)


cdef void run_race(Search* search, Race* race, double budget, bint nothing_hidden) noexcept nogil:
    cdef Outcome outcomes[MOVE_COUNT]
    cdef State deal, state
    cdef double total_weight = 0
    cdef double weight, threshold
    cdef int sampled = PILOT_DEALS
    cdef int played = 0
    cdef int i
    for i in range(PILOT_DEALS):
        total_weight += sample_deal(search, &deal)
    while not played or (search.nodes < budget and not nothing_hidden and (race.running > 1 or played < FEWEST_DEALS)):
        weight = sample_deal(search, &deal)
        total_weight += weight
        sampled += 1
        # An unlikely deal is seldom played out, and counts for more when it is.
        threshold = 3 * total_weight / sampled
        if weight < threshold * (next_word(&search.rng) >> 11) / 9007199254740992.0:
            continue
        for i in range(race.size):
            if not race.runners[i].is_dropped:
                state = deal
                play(search.spec, &state, race.runners[i].move)
                outcomes[i] = finish(search, &state)
        record(race, outcomes, max(weight, threshold))
        played += 1
        if played % ROUND == 0 and (search.solver == NULL or played >= FEWEST_DEALS):
            drop_stragglers(race, min(search.nodes / budget, 1.0))


cdef bint race_by_rollouts(
    const RuleSpec* spec, const State* view, uint64_t key, double effort, Race* race
) noexcept nogil:
    cdef int cards_left = spec.trick_count * spec.players - play_count(spec, view)
    cdef bint solves = spec.sides == 2 and view.phase == PLAYING and cards_left <= SOLVED_CARDS
    cdef double at_stake = points_at_stake(spec, view)
    cdef Search search
    search.spec = spec
    search.view = view
    search.nodes = 0
    search.blur = 0.06 * at_stake if cards_left > spec.players else 0
    search.sampler = new_sampler(spec, view, view.turn)
    search.solver = new_solver(spec, 12) if solves else NULL
    cdef bint has_memory = search.sampler != NULL and (search.solver != NULL or not solves)
    if has_memory:
        seed_rng(&search.rng, key)
        open_race(race, 0.02, 2e-4 / max(at_stake, 1.0))
        enter_moves(spec, view, race)
        run_race(
            &search, race, effort * <int>NODES_PER_EFFORT,
            search.sampler.place_count < 2 and view.drawn == spec.stock_size and not spec.bidding,
        )
    free_sampler(search.sampler)
    free_solver(search.solver)
    return has_memory
