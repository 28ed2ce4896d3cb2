"""The search for two-player Briscola: infer the other hand from its plays, let the policy play a few tricks
ahead, and ask the critic; or, later in the deal, play to the exact ending."""

from libc.stdint cimport int16_t, int64_t, uint64_t, uint8_t

from trickcore._engine.base.bits cimport Bits, add, either, is_empty, nth, only, pop_first, remove
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.rng cimport Rng, as_fraction, next_word, seed_rng, shuffle
from trickcore._engine.knowledge.sampler cimport Sampler, sample_present
from trickcore._engine.knowledge.visibility cimport unseen_cards
from trickcore._engine.players.network cimport HAND_SIZE, LAST_TRICK, judge, score_cards
from trickcore._engine.players.prospects cimport Outcome, Prospects, note_ending
from trickcore._engine.players.solved_outcome cimport solved_outcome
from trickcore._engine.players.trials cimport (
    Trials, add_candidate, drop_clear_losers, exponential, open_trials, record_trial
)
from trickcore._engine.rules.deal cimport play, rewind
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State, player_of
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.search cimport free_solver, new_solver

cdef enum:
    NODES_PER_EFFORT = 90_000  # evaluations of a network
    WORK_OF_A_NODE = 8
    DECK_SIZE = 40
    MAX_PAIRS = 36 * 35 >> 1
    TRICKS_AHEAD = 3
    PLAYED_OUT_FROM = 12  # tricks
    ROUND = 64

# The other player is taken to choose like the policy, but less sharply, and sometimes at random.
cdef double TEMPERATURE = 0.015
cdef double WHIM = 0.08


cdef struct Belief:
    # The two cards that the other seat kept at its last play. Any third was drawn since, at random.
    int size
    uint8_t pairs[MAX_PAIRS][2]
    double cumulative[MAX_PAIRS]


cdef struct Search:
    const int16_t* model
    const RuleSpec* spec
    const State* view
    const Sampler* assuming  # for a view with assumptions, this takes the place of the belief
    Solver* solver
    Rng rng
    int64_t nodes
    Belief belief


cdef inline int best_of(const double* scores) noexcept nogil:
    cdef int best = scores[1] > scores[0]
    return 2 if scores[2] > scores[best] else best


cdef double chance_of_play(Search* search, State* state, int card, int kept, int also_kept) noexcept nogil:
    cdef double scores[HAND_SIZE]
    cdef double total = 0
    cdef int i
    state.hands[state.turn] = either(only(card), either(only(kept), only(also_kept)))
    score_cards(search.model, search.spec, state, scores)
    search.nodes += 1
    cdef double best = scores[best_of(scores)]
    for i in range(HAND_SIZE):
        scores[i] = exponential((scores[i] - best) / TEMPERATURE)
        total += scores[i]
    return WHIM / HAND_SIZE + (1 - WHIM) * scores[(kept < card) + (also_kept < card)] / total


cdef inline int list_cards(Bits cards, uint8_t* listed) noexcept nogil:
    cdef int size = 0
    while not is_empty(cards):
        listed[size] = pop_first(&cards)
        size += 1
    return size


cdef void infer(Search* search) noexcept nogil:
    """Bayes' rule over every pair of cards, play by play."""
    cdef const RuleSpec* spec = search.spec
    cdef const State* view = search.view
    cdef Bits possible = unseen_cards(spec, view, view.turn)
    cdef double weight[56][56]  # by card id, in either order
    cdef uint8_t cards[DECK_SIZE]
    cdef double total = 0
    cdef State state
    cdef int ply, size, card, i, j, a, b
    for ply in range(view.move_count):
        if player_of(spec, view, ply) != view.turn:
            add(&possible, view.moves[ply])
    for a in range(56):
        for b in range(56):
            weight[a][b] = 1
    rewind(spec, view, &state)
    for ply in range(view.move_count):
        card = view.moves[ply]
        if state.turn != view.turn:
            remove(&possible, card)
            size = list_cards(possible, cards)
            for i in range(size):
                for j in range(i):
                    a, b = cards[i], cards[j]
                    # Any of the three cards may be the one that it had just drawn.
                    weight[a][b] += weight[a][card] + weight[b][card]
                    weight[a][b] *= chance_of_play(search, &state, card, a, b)
                    weight[b][a] = weight[a][b]
        play(spec, &state, card)

    search.belief.size = 0
    for i in range(list_cards(possible, cards)):
        for j in range(i):
            total += weight[cards[i]][cards[j]]
            search.belief.pairs[search.belief.size][0] = cards[i]
            search.belief.pairs[search.belief.size][1] = cards[j]
            search.belief.cumulative[search.belief.size] = total
            search.belief.size += 1


cdef void sample_deal(Search* search, double quantile, State* deal) noexcept nogil:
    cdef const Belief* belief = &search.belief
    cdef double target = quantile * belief.cumulative[belief.size - 1]
    cdef Bits rest = unseen_cards(search.spec, search.view, search.view.turn)
    cdef uint8_t cards[DECK_SIZE]
    cdef int other = 1 - search.view.turn
    cdef int low = 0
    cdef int high = belief.size - 1
    cdef int i, size
    while low < high:
        i = (low + high) // 2
        if target < belief.cumulative[i]:
            high = i
        else:
            low = i + 1
    deal[0] = search.view[0]
    for i in range(2):
        add(&deal.hands[other], belief.pairs[low][i])
        remove(&rest, belief.pairs[low][i])
    size = list_cards(rest, cards)
    shuffle(&search.rng, cards, size)
    if not deal.trick.size:
        size -= 1
        add(&deal.hands[other], cards[size])
    for i in range(size):
        deal.stock[deal.drawn + i] = cards[i]


cdef Outcome look_ahead(Search* search, State* state, Prospects* prospects) noexcept nogil:
    cdef const RuleSpec* spec = search.spec
    cdef int seat = search.view.turn
    cdef int start = search.view.tricks_done
    cdef int horizon = LAST_TRICK if start >= PLAYED_OUT_FROM else start + TRICKS_AHEAD
    cdef double scores[HAND_SIZE]
    cdef Outcome outcome
    while state.tricks_done < horizon:
        score_cards(search.model, spec, state, scores)
        search.nodes += 1
        play(spec, state, nth(state.hands[state.turn], best_of(scores)))
    if horizon == LAST_TRICK:
        search.nodes += 5
        outcome = solved_outcome(search.solver, state, seat)
        note_ending(prospects, outcome)
        return outcome
    search.nodes += 1
    outcome = judge(search.model, spec, state)
    if state.turn == seat:
        return outcome
    return Outcome(1 - outcome.chance, spec.deck_points - outcome.points, -outcome.payoff)


cdef void enter_moves(Search* search, Trials* trials) noexcept nogil:
    cdef double scores[HAND_SIZE]
    cdef int i, place
    score_cards(search.model, search.spec, search.view, scores)
    cdef int best = best_of(scores)
    for i in range(HAND_SIZE):
        place = (best + i) % HAND_SIZE
        add_candidate(trials, nth(search.view.hands[search.view.turn], place), scores[place] - scores[best])


cdef int run_trials(Search* search, Trials* trials, double budget, Watch* watch) except -1 nogil:
    cdef Outcome outcomes[HAND_SIZE]
    cdef State deal, state
    cdef int64_t reported = 0
    cdef int played = 0
    cdef int i
    # Steps of the golden ratio cover the other seat's hands more evenly than random draws.
    cdef uint64_t quantile = next_word(&search.rng)
    while played < ROUND // 4 or (search.nodes < budget and (trials.undropped > 1 or played < 4 * ROUND)):
        report_work(watch, WORK_OF_A_NODE * (search.nodes - reported))
        reported = search.nodes
        quantile += 0x9E3779B97F4A7C15ULL
        if search.assuming == NULL:
            sample_deal(search, as_fraction(quantile), &deal)
        else:
            sample_present(search.assuming, &search.rng, &deal, watch)
        for i in range(HAND_SIZE):
            if not trials.candidates[i].is_dropped:
                state = deal
                play(search.spec, &state, trials.candidates[i].move)
                outcomes[i] = look_ahead(search, &state, &trials.candidates[i].prospects)
        record_trial(trials, outcomes, 1)
        played += 1
        if played % ROUND == 0 and played >= 2 * ROUND:
            drop_clear_losers(trials, min(search.nodes / budget, 1.0))
    return 0


cdef bint compare_by_lookahead(
    const int16_t* model, const RuleSpec* spec, const State* view, const Sampler* assuming, uint64_t key,
    double effort, Trials* trials, Watch* watch
) except -1 nogil:
    cdef Search search
    search.model, search.spec, search.view, search.nodes = model, spec, view, 0
    search.solver = new_solver(spec, 8)
    if search.solver == NULL:
        return False
    seed_rng(&search.rng, key)
    open_trials(trials, 0.012, 2e-4 / spec.deck_points)
    enter_moves(&search, trials)
    search.assuming = assuming
    if assuming == NULL:
        infer(&search)
    try:
        run_trials(&search, trials, effort * <int>NODES_PER_EFFORT, watch)
    finally:
        free_solver(search.solver)
    return True
