"""Looks for a way to win after a move, and for a way to lose, however unlikely.

Every seat plays towards the result that is sought, and a hidden card is chosen only when it is played, from
those that the view allows there. So whatever ending is reached can really happen. A decided deal has endings
of one kind only, and no search can make it look open. Where the search cannot be steered, a deal is open
unless the score or a search of every line decides it.
"""

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, count, either, has, minus, nothing, only, overlap, remove
)
from trickcore._engine.base.rng cimport Rng, below, seed_rng
from trickcore._engine.knowledge.assumptions cimport Assumptions, assume
from trickcore._engine.knowledge.deduction cimport find_knowledge, measure_places
from trickcore._engine.knowledge.places cimport Knowledge
from trickcore._engine.knowledge.sampler cimport can_be_placed
from trickcore._engine.knowledge.visibility cimport known_sides
from trickcore._engine.rules.bans cimport ruled_out_by_play
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.formula_limits cimport score_limits
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.moves cimport FIRST_CALL, MAX_CHOICES, Moves, card_moves, has_moves, pop_move
from trickcore._engine.rules.outcome cimport outcome_of
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.score_limits cimport chance_limit, has_contract, total_limits
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    FORMULA, MAX_PLAYERS, MELDS, PLAIN_MECHANISMS, SHOWN_DRAWS, SOLO_MECHANISMS, RuleSpec, seat_after,
    undiscardable, uses, uses_only
)
from trickcore._engine.rules.state cimport (
    BIDDING, DISCARDING, OVER, PLAYING, State, allied, play_count, ranking_of, table_of
)
from trickcore._engine.rules.swaps cimport may_yet_swap
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ranking, Trick, lay, ruled_out_by

cdef enum:
    FIRST_ENDINGS = 8
    NODES_OF_THE_SHORT_TRIES = 6000
    DEAD_ENDS_OF_A_SHORT_TRY = 8
    DEAD_ENDS_OF_THE_LAST_TRY = 1000
    CARDS_OF_AN_ENDING = 12
    WORK_OF_A_NODE = 4

# A search that gives up is not believed against a critic that gives the result this much.
cdef double FAIR_CHANCE = 0.05


cdef struct Line:
    # A view some moves on.
    State state
    Knowledge knowledge
    double limit  # the furthest result, in the direction sought, that the score still allows


cdef struct Search:
    const RuleSpec* spec
    const Assumptions* assumed
    int seat
    bint seeks_win
    Prospects* prospects
    int nodes
    int dead_ends_left
    bint has_ending  # until then nothing is pruned, so that even a decided deal gives its points
    bint is_cut_short
    # These set the order in which cards are tried, and differ from try to try.
    Rng rng
    int whim  # of 16: how often a seat's moves are tried in a random order
    int weight_of_points
    int cost_of_a_trick
    # By whether the seat should gain. Strong cards, and the freedom not to follow, may be needed later.
    int weight_of_hidden_power[2]
    int cost_of_a_void[2]


cdef inline bint may_bring_news(const Search* search, const Line* line) noexcept nogil:
    if search.seeks_win:
        return line.limit > search.prospects.most.chance
    return line.limit < search.prospects.least.chance


cdef void widen_limits(const RuleSpec* spec, const State* state, int seat, double* limits) noexcept nogil:
    cdef int fewest[MAX_PLAYERS]
    cdef int most[MAX_PLAYERS]
    total_limits(spec, state, fewest, most)
    if uses(spec, FORMULA):
        score_limits(spec, state, fewest, most)
    limits[0] = min(limits[0], chance_limit(spec, state, fewest, most, seat, False))
    limits[1] = max(limits[1], chance_limit(spec, state, fewest, most, seat, True))


cdef void result_limits(const RuleSpec* spec, const State* state, int seat, double* limits) noexcept nogil:
    cdef uint8_t sides[MAX_PLAYERS]
    cdef State settled
    cdef int partner, takers
    limits[0], limits[1] = 1, 0
    if state.phase == OVER:
        limits[0] = limits[1] = outcome_of(spec, state, seat).chance
    elif not has_contract(spec, state):
        limits[0], limits[1] = 0, 1
    elif not state.has_secret_sides:
        widen_limits(spec, state, seat, limits)
    else:
        known_sides(spec, state, seat, sides)
        settled = state[0]
        # The soloist is its own partner if it is alone.
        takers = seats_on_side(spec, sides, 0)
        for partner in range(spec.players):
            form_sides(spec, state.contract.soloist, partner, settled.contract.sides)
            if sides[partner] != 1 and not takers & seats_on_side(spec, settled.contract.sides, 1):
                widen_limits(spec, &settled, seat, limits)


cdef void set_limit(const Search* search, Line* line) noexcept nogil:
    cdef double limits[2]
    result_limits(search.spec, &line.state, search.seat, limits)
    line.limit = limits[search.seeks_win]


cdef bint extend(const Search* search, Line* line, int move) noexcept nogil:
    """Makes a move, and returns whether any deal allows it."""
    cdef const RuleSpec* spec = search.spec
    cdef State* state = &line.state
    cdef Bits* lacking = &line.knowledge.places[state.turn].lacking
    cdef int seat
    if state.phase == PLAYING:
        lacking[0] = either(lacking[0], ruled_out_by_play(spec, state, move))
    if move < FIRST_CALL:
        remove(&line.knowledge.pool, move)
    play(spec, state, move)
    for seat in range(spec.players):
        remove(&state.hands[seat], UNKNOWN)
    if not state.trick.size:
        set_limit(search, line)
    measure_places(spec, state, &line.knowledge)
    return can_be_placed(&line.knowledge)


cdef inline bint has_hidden_cards(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    return count(state.hands[seat]) < hand_size_of(spec, state, seat)


cdef inline Bits may_hold(const RuleSpec* spec, const Line* line, int seat) noexcept nogil:
    if not has_hidden_cards(spec, &line.state, seat):
        return line.state.hands[seat]
    return either(line.state.hands[seat], minus(line.knowledge.pool, line.knowledge.places[seat].lacking))


cdef inline Moves candidates(const RuleSpec* spec, const Line* line) noexcept nogil:
    cdef const State* state = &line.state
    if state.phase == BIDDING or not has_hidden_cards(spec, state, state.turn):
        return legal_moves(spec, state)
    cdef Bits cards = may_hold(spec, line, state.turn)
    return card_moves(minus(cards, undiscardable(spec)) if state.phase == DISCARDING else cards)


cdef inline bint should_gain(const Search* search, const State* state, int seat) noexcept nogil:
    return allied(state, seat, search.seat) == search.seeks_win


cdef inline Bits takers_of(const RuleSpec* spec, const Ranking* ranking, const Trick* trick) noexcept nogil:
    if trick.led == NO_GROUP:
        return spec.trick.deck
    if ranking.group[trick.best] == TRUMP_GROUP:
        return ranking.above[trick.best]
    return either(ranking.above[trick.best], ranking.members[TRUMP_GROUP])


cdef int list_moves(Search* search, const Line* line, int* ranked) noexcept nogil:
    """Writes each move as 256 times its promise, plus its number, and returns how many there are. Tricks
    should go to the seats that should gain, cheaply, while the others waste their strong cards."""
    cdef const RuleSpec* spec = search.spec
    cdef const State* state = &line.state
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int sign = 1 if should_gain(search, state, state.turn) else -1
    cdef Moves moves = candidates(spec, line)
    cdef Bits holding = may_hold(spec, line, state.turn)
    cdef Bits later_gainers = nothing()
    cdef int pot = spec.points_per_trick
    cdef int disorder = 1 << 20 if below(&search.rng, 16) < search.whim else 8
    cdef int size = 0
    cdef int place, seat, move, promise
    cdef Trick trick
    for place in range(spec.players):
        seat = seat_after(spec, state.leader, place)
        if place < state.trick.size:
            pot += spec.trick.points[table_of(state)[place]]
        elif place > state.trick.size and should_gain(search, state, seat):
            later_gainers = either(later_gainers, may_hold(spec, line, seat))
    while has_moves(moves):
        move = pop_move(&moves)
        if state.phase == PLAYING:
            trick = state.trick
            lay(ranking, &trick, move)
            promise = search.weight_of_points * (pot + spec.trick.points[move])
            if not (
                should_gain(search, state, seat_after(spec, state.leader, trick.best_place))
                or overlap(minus(later_gainers, only(move)), takers_of(spec, ranking, &trick))
            ):
                promise = -search.cost_of_a_trick - search.weight_of_points * (pot + spec.trick.points[move])
            if has(state.hands[state.turn], move):
                promise -= sign * ranking.power[move]
            else:
                promise += search.weight_of_hidden_power[sign > 0] * ranking.power[move]
                if overlap(holding, ruled_out_by(spec.trick, ranking, &state.trick, move)):
                    promise -= search.cost_of_a_void[sign > 0]
        else:
            promise = 16 * sign * spec.trick.points[move] if state.phase == DISCARDING else 0
        ranked[size] = 256 * (promise + below(&search.rng, disorder)) + move
        size += 1
    return size


cdef void explore(Search* search, const Line* line) noexcept nogil:
    cdef int ranked[MAX_CHOICES]
    cdef int top, i
    cdef Line after
    if line.state.phase == OVER:
        note_ending(search.prospects, outcome_of(search.spec, &line.state, search.seat))
        search.has_ending = True
        search.dead_ends_left -= 1
        return
    if search.has_ending and not may_bring_news(search, line):
        search.dead_ends_left -= 1
        return
    cdef int size = list_moves(search, line, ranked)
    while size and (not search.has_ending or may_bring_news(search, line)):
        if search.has_ending and search.dead_ends_left <= 0:
            search.is_cut_short = True
            return
        top = 0
        for i in range(1, size):
            top = i if ranked[i] > ranked[top] else top
        search.nodes += 1
        after = line[0]
        if extend(search, &after, ranked[top] & 255):
            explore(search, &after)
        size -= 1
        ranked[top] = ranked[size]


cdef void vary_order(Search* search, int attempt) noexcept nogil:
    cdef int gains
    search.whim = (1 << attempt % 6) >> 1
    search.weight_of_points = 16 >> 2 * below(&search.rng, 3)
    search.cost_of_a_trick = 256 >> 2 * below(&search.rng, 4)
    for gains in range(2):
        search.weight_of_hidden_power[gains] = 2 * (below(&search.rng, 3) - 1)
        search.cost_of_a_void[gains] = 1000 if below(&search.rng, 3) else 0


cdef void find_first_endings(Search* search, const Line* line) noexcept nogil:
    """For a move that was never played to the end: enough to show how far its points can go."""
    for _ in range(FIRST_ENDINGS):
        vary_order(search, 0)
        search.has_ending, search.dead_ends_left = False, 0
        explore(search, line)


cdef inline bint is_steered(const RuleSpec* spec) noexcept nogil:
    """Whether list_moves() knows how these rules are won, so that a search which fails may be believed."""
    return uses_only(spec, PLAIN_MECHANISMS | SOLO_MECHANISMS) and spec.leader >= CARD_COUNT


cdef void seek(Search* search, const Line* line) noexcept nogil:
    """A search that starts badly seldom recovers, so most of the tries are short, each in another order. The
    last is long enough to try every line of an ending."""
    cdef int limit = search.nodes + NODES_OF_THE_SHORT_TRIES * is_steered(search.spec)
    cdef bint is_last = False
    cdef int attempt = 0
    while not is_last:
        is_last = search.nodes >= limit
        vary_order(search, 0 if is_last else attempt)
        attempt += 1
        search.dead_ends_left = DEAD_ENDS_OF_THE_LAST_TRY if is_last else DEAD_ENDS_OF_A_SHORT_TRY
        search.is_cut_short = False
        explore(search, line)
        if not search.is_cut_short or not may_bring_news(search, line):
            return


cdef void search_both_ways(
    Search* search, const State* view, int move, const double* limits, double verdict
) noexcept nogil:
    cdef Prospects* prospects = search.prospects
    cdef bint has_endings = prospects.least.chance <= prospects.most.chance
    cdef bint is_expected
    cdef Line line
    search.seeks_win, search.has_ending = False, has_endings
    seed_rng(&search.rng, 0)
    line.state = view[0]
    find_knowledge(search.spec, view, &line.knowledge)
    # What a hand is assumed to lack would not bind its later draws.
    if search.assumed != NULL and view.drawn >= search.spec.draw_count and view.phase != BIDDING:
        assume(search.assumed, &line.knowledge)
    extend(search, &line, move)
    for search.seeks_win in range(2):
        line.limit = limits[search.seeks_win]
        if not has_endings:
            find_first_endings(search, &line)
        seek(search, &line)
        is_expected = verdict >= 0 and (verdict if search.seeks_win else 1 - verdict) > FAIR_CHANCE
        if search.is_cut_short and (is_expected or not is_steered(search.spec)):
            allow_chance(prospects, line.limit)


cdef inline bint is_short_ending(const RuleSpec* spec, const State* view) noexcept nogil:
    """A line has no asides. It draws unseen, so a void would wrongly bind a card that is drawn face up."""
    if view.phase != PLAYING or (uses(spec, SHOWN_DRAWS) and view.drawn < spec.draw_count):
        return False
    if (uses(spec, MELDS) and not view.tricks_done) or may_yet_swap(spec, view):
        return False
    return spec.trick_count * spec.players - play_count(spec, view) <= CARDS_OF_AN_ENDING


cdef int widen_prospects(
    const RuleSpec* spec, const State* view, const Assumptions* assumed, int move, double verdict,
    Prospects* prospects
) noexcept nogil:
    cdef double limits[2]
    cdef State after = view[0]
    cdef Search search
    search.spec, search.seat, search.prospects = spec, view.turn, prospects
    search.assumed, search.nodes, search.is_cut_short = assumed, 0, True
    play(spec, &after, move)
    result_limits(spec, &after, view.turn, limits)
    if is_steered(spec) or is_short_ending(spec, view):
        search_both_ways(&search, view, move, limits, verdict)
    else:
        allow_chance(prospects, limits[0])
        allow_chance(prospects, limits[1])
    if prospects.most.chance > 0:
        prospects.hope = WON_ON_THE_SCORE if limits[0] == 1 else ALIVE
    elif limits[1] == 0:
        prospects.hope = LOST_ON_THE_SCORE
    else:
        prospects.hope = NO_WAY_FOUND if search.is_cut_short else LOST_IN_EVERY_LINE
    return WORK_OF_A_NODE * search.nodes
