"""Exact search of a two-sided deal with every card open.

Null-window alpha-beta. Each result comes with the cards whose ranks decided it, so that it can serve every
position that differs only in lower cards, and so that one low card can stand for the others of its hand.
"""

from libc.stdint cimport INT16_MAX, INT16_MIN, INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free

from trickcore._engine.base.bits cimport both, highest_bit, is_empty, lowest_bit, prefetch
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.asides cimport plays_before_aside
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport (
    FIRST_CALL, NO_SUCH_CALL, Moves, has_move, has_moves, moves_of, pop_move, without_move
)
from trickcore._engine.rules.score cimport seats_on_side, total_of
from trickcore._engine.rules.spec cimport (
    COUNTED_STOCK, EXCHANGE, MAX_PLAYERS, OVER, PLAYING, RETURNED_FOOL, THREES, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, discards_of, play_count, play_of, side_of
from trickcore._engine.rules.swaps cimport legal_swaps
from trickcore._engine.rules.trick cimport FOLLOW_OVERTRUMP, FOLLOW_WIN, Play, Trick, lay
from trickcore._engine.solver.bounds cimport sure_gain
from trickcore._engine.solver.ordering cimport choose_weights, note_mistake, pop_best, rank_cards, weigh_draws
from trickcore._engine.solver.patterns cimport (
    Pattern, PatternList, add_pattern, close_patterns, list_for, matches, open_patterns
)
from trickcore._engine.solver.position cimport (
    DEBTOR, INFINITE, POOR, TRANSPOSITIONS, Bound, Entry, OpenDeal, OpenTrick, Solver, bit, choices,
    may_be_spared, must_stop, place_bit, place_of, places_of_group, remember, shape_of, with_card
)
from trickcore._engine.solver.renumbering cimport banked, fits_open_deal, open_deal, open_seat
from trickcore._engine.solver.three_cards cimport has_small_hands, search_small_hands
from trickcore._engine.solver.transpositions cimport has_transpositions, transposition_key


cdef inline uint64_t distinct(const OpenDeal* deal, uint64_t cards, uint64_t others) noexcept nogil:
    """Keeps the lowest of each run of like cards that no other card comes between."""
    cdef uint64_t left = cards & (cards - 1)
    cdef int lower = lowest_bit(cards)
    cdef int card
    while left:
        card = lowest_bit(left)
        left &= left - 1
        cards ^= ((deal.alike[card] >> lower) & (others & (bit(card) - bit(lower)) == 0)) << card
        lower = card
    return cards


cdef inline uint64_t with_whole_runs(
    const OpenDeal* deal, uint64_t decisive, uint64_t tried, uint64_t untried
) noexcept nogil:
    """From queen and jack only the jack is tried. If the queen then wins a trick by its rank, so would the
    jack have done after the queen, and it is decisive too."""
    cdef uint64_t low
    cdef int card
    while untried:
        card = lowest_bit(untried)
        untried &= untried - 1
        low = place_bit(deal, highest_bit(tried & (bit(card) - 1)))
        decisive |= low if decisive & ((place_bit(deal, card) - low) << 1) else 0
    return decisive


cdef inline uint64_t as_good_as(
    const OpenDeal* deal, int card, uint64_t cards, uint64_t decisive
) noexcept nogil:
    """Those of some like cards that would give the same result, since neither their ranks nor its decided
    it."""
    cdef uint64_t same = 0
    decisive &= places_of_group(deal, deal.group[card])
    cdef int limit = lowest_bit(decisive) if decisive else 64
    while cards and place_of(deal, max(card, lowest_bit(cards))) < limit:
        same |= cards & -cards
        cards &= cards - 1
    return same


cdef Bound search_move(Solver* solver, const OpenTrick* trick, int seat, int target) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    cdef uint64_t hand = deal.hands[seat]
    cdef uint64_t others = (deal.live & ~hand & ~trick.cards) | (bit(trick.best) if trick.best >= 0 else 0)
    cdef bint asks_who_wins = may_be_spared(deal, trick[0], hand)
    cdef bint is_spared = asks_who_wins and deal.side[trick.winner] == deal.side[seat]
    cdef uint64_t legal = hand if is_spared else choices(deal, trick[0], hand)
    cdef uint64_t cards = distinct(deal, legal, others)
    cdef uint64_t left = cards
    cdef bint maximises = deal.side[seat] == 0
    cdef Bound best = Bound(-INFINITE if maximises else INFINITE, 0)
    cdef uint64_t always_decisive = 0
    cdef int ranked[64]
    cdef int size = rank_cards(solver, trick, seat, cards, ranked)
    cdef int card
    cdef OpenTrick after
    cdef Bound found
    solver.nodes += 1
    if deal.follow == FOLLOW_WIN and trick.best >= 0:
        always_decisive = place_bit(deal, trick.best)
    elif legal & deal.trumps:
        if asks_who_wins or (deal.follow == FOLLOW_OVERTRUMP and trick.cards & deal.trumps):
            always_decisive = place_bit(deal, trick.best)  # it settles which cards may be played

    while left:
        card = pop_best(ranked, size)
        size -= 1
        if not (left >> card) & 1:
            continue
        left ^= bit(card)
        deal.hands[seat] = hand ^ bit(card)
        after = with_card(deal, trick[0], seat, card)
        if after.size == deal.players:
            found = close_trick(solver, &after, target)
        else:
            found = search_move(solver, &after, deal.next_seat[seat], target)
        deal.hands[seat] = hand
        found.decisive |= always_decisive
        if (found.value >= target) == maximises or solver.stopped:
            solver.last_cutoff = card
            if cards ^ left != bit(card):
                note_mistake(solver, trick, seat, card, cards ^ left ^ bit(card))
            return found
        best.value = max(best.value, found.value) if maximises else min(best.value, found.value)
        best.decisive |= found.decisive
        if left & deal.alike[card]:
            left ^= as_good_as(deal, card, left & deal.alike[card], found.decisive)
    return Bound(best.value, with_whole_runs(deal, best.decisive, cards, legal ^ cards))


cdef inline int debts_after(const OpenDeal* deal, const OpenTrick* trick) noexcept nogil:
    cdef int side = deal.side[trick.winner]
    cdef int debts = deal.debts
    if trick.cards & deal.pips:
        debts &= ~((POOR | DEBTOR) << side)
    if trick.cards & deal.excuse_bit:
        if trick.excuse_side == side or not debts & (POOR << trick.excuse_side):
            return 0
        return DEBTOR << trick.excuse_side
    return debts


cdef inline void flip_draws(OpenDeal* deal, int seat, int first, bint notes_owners) noexcept nogil:
    """Gives each seat its card from the stock, or takes it back."""
    cdef uint64_t place
    cdef int i, card, plane
    for i in range(deal.players):
        card = deal.stock[first + i]
        deal.hands[seat] ^= bit(card)
        if notes_owners:
            deal.shape += shape_of(deal, seat, card)
            place = place_bit(deal, card)
            deal.owners[3] ^= place
            for plane in range(3):
                deal.owners[plane] |= place if (seat >> plane) & 1 else 0
        seat = deal.next_seat[seat]


cdef inline Bound search_after(Solver* solver, const OpenTrick* trick, int target) noexcept nogil:
    """Takes away a trick that is not the last, and searches the rest."""
    cdef OpenDeal* deal = &solver.deal
    cdef uint64_t shape = deal.shape
    cdef uint64_t cards = trick.cards
    cdef uint64_t[4] owners = deal.owners
    cdef uint64_t[MAX_PLAYERS] above_gaps
    cdef bint draws = deal.drawn < deal.stock_size
    cdef int i, plane
    deal.live ^= cards
    # From the lowest card up, the places above each move down by one.
    for i in range(deal.players):
        above_gaps[i] = -place_bit(deal, lowest_bit(cards))
        cards &= cards - 1
        for plane in range(4):
            deal.owners[plane] ^= (deal.owners[plane] ^ (deal.owners[plane] >> 1)) & above_gaps[i]
    deal.shape = shape - trick.shape
    deal.pot_left, deal.tricks_left = deal.pot_left - trick.points, deal.tricks_left - 1
    if draws:
        flip_draws(deal, trick.winner, deal.drawn, True)
        deal.drawn += deal.players

    cdef Bound found = search_lead(solver, trick.winner, target)

    if draws:
        deal.drawn -= deal.players
        flip_draws(deal, trick.winner, deal.drawn, False)
    deal.shape, deal.pot_left, deal.tricks_left = shape, deal.pot_left + trick.points, deal.tricks_left + 1
    deal.owners = owners
    deal.live ^= trick.cards
    for i in range(deal.players - 1, -1, -1):
        found.decisive += found.decisive & above_gaps[i]
    return found


cdef inline Bound close_trick(Solver* solver, const OpenTrick* trick, int target) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    cdef int debts = deal.debts
    cdef int gain = trick.points + deal.per_trick + (deal.last_trick if deal.tricks_left == 1 else 0)
    cdef Bound found = Bound(0, 0)
    gain = 0 if deal.side[trick.winner] else gain
    if debts:
        deal.debts = debts_after(deal, trick)
    if deal.tricks_left > 1:
        found = search_after(solver, trick, target - gain)
    else:
        found.value = deal.refund * (((deal.debts & DEBTOR) != 0) - ((deal.debts & (DEBTOR << 1)) != 0))
        if trick.cards & deal.excuse_bit:
            found.value += deal.forfeit if trick.excuse_side else -deal.forfeit
    deal.debts = debts
    if trick.cards & deal.group[trick.best] != bit(trick.best):
        found.decisive |= place_bit(deal, trick.best)
    found.value += gain
    return found


cdef inline uint64_t position_key(const OpenDeal* deal, int leader) noexcept nogil:
    """A pattern has two bits for a seat. Where that is too few, the key says exactly where the others lie."""
    cdef uint64_t key = deal.salt + deal.shape + (leader | deal.debts << 4 | deal.tricks_left << 8)
    if deal.owners[2] | deal.owners[3]:
        key = scramble(scramble(key) + deal.owners[2]) + deal.owners[3]
    return scramble(key) | 1


cdef inline uint64_t with_higher_cards(const OpenDeal* deal, uint64_t decisive) noexcept nogil:
    cdef uint64_t group, places, lowest
    cdef int i
    for i in range(5):
        group = deal.suits[i] if i < 4 else deal.trumps
        if group & deal.live:
            places = places_of_group(deal, group)
            lowest = decisive & places
            decisive |= places & (lowest | -lowest)
    return decisive


cdef Bound search_lead(Solver* solver, int leader, int target) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    if has_small_hands(solver.spec):
        return Bound(search_small_hands(solver, leader, target), ~<uint64_t>0)  # any rank may decide it
    cdef int slack = deal.refund if deal.debts else deal.forfeit if deal.live & deal.excuse_bit else 0
    cdef int whole = deal.pot_left + deal.per_trick * deal.tricks_left + deal.last_trick
    cdef uint64_t key = position_key(deal, leader)
    prefetch(&solver.patterns.lists[(key >> 32) & (solver.patterns.list_capacity - 1)])
    cdef Bound found = sure_gain(deal, 0, leader, target + slack)
    if found.value - slack >= target:
        return Bound(found.value - slack, found.decisive)
    found = sure_gain(deal, 1, leader, whole + slack - target + 1)
    if whole + slack - found.value < target:
        return Bound(whole + slack - found.value, found.decisive)
    cdef OpenTrick trick = OpenTrick(0, 0, 0, 0, -1, leader, 0, 0)
    if deal.tricks_left == 1:
        return search_move(solver, &trick, leader, target)

    cdef const PatternList* known = list_for(&solver.patterns, key)
    cdef const Pattern* first = &solver.patterns.store[known.start]
    cdef const Pattern* pattern = first + known.size
    while pattern != first:
        pattern -= 1
        if matches(pattern, deal.owners) & ((pattern.lower >= target) | (pattern.upper < target)):
            return Bound(pattern.lower if pattern.lower >= target else pattern.upper, pattern.decisive)
    if must_stop(solver):
        return found

    found = search_move(solver, &trick, leader, target)
    cdef Pattern learnt
    if not solver.stopped:
        learnt.decisive = with_higher_cards(deal, found.decisive)
        learnt.owners[0], learnt.owners[1] = deal.owners[0], deal.owners[1]
        learnt.tricks_left = deal.tricks_left
        learnt.lower = found.value if found.value >= target else INT16_MIN
        learnt.upper = INT16_MAX if found.value >= target else found.value
        add_pattern(&solver.patterns, key, learnt)
    return found


cdef int search_open_deal(Solver* solver, const State* state, int target) noexcept nogil:
    cdef OpenTrick trick = open_deal(solver, state)
    cdef int so_far = banked(solver.spec, state, &solver.deal)
    cdef int seat = open_seat(state, state.turn)
    weigh_draws(solver)
    if not trick.size:
        return so_far + search_lead(solver, seat, target - so_far).value
    return so_far + search_move(solver, &trick, seat, target - so_far).value


cdef Moves moves_to_search(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Moves legal = legal_moves(spec, state)
    if may_end_early(spec, state):
        return legal
    return moves_of(legal.cards, both(legal.calls, legal_swaps(spec, state)))


cdef inline bint totals_only_grow(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    if uses(spec, RETURNED_FOOL | THREES | EXCHANGE | COUNTED_STOCK):
        return False
    return is_empty(row.penalties) and row.points_per_trick >= 0 and row.last_trick >= 0


cdef inline int total_of_side(const RuleSpec* spec, const State* state, int side) noexcept nogil:
    return total_of(spec, state, seats_on_side(spec, state.contract.sides, side), discards_of(spec, state))


cdef inline bint has_just_spoken(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.aside_count and plays_before_aside(state, state.aside_count - 1) == play_count(spec, state)


cdef inline int pop_likeliest(const RuleSpec* spec, const State* state, Moves* moves) noexcept nogil:
    """A word before a card. Then the cards that would win the trick so far, richest first, and the poorest of
    the others."""
    cdef const Play* row = play_of(spec, state)
    cdef Moves left = moves[0]
    cdef int most = -INFINITE
    cdef int best = NO_SUCH_CALL
    cdef Trick trick
    cdef int move, promise
    while has_moves(left):
        move, promise, trick = pop_move(&left), INFINITE, state.trick
        if move < FIRST_CALL:
            lay(&row.ranking, &trick, move)
            promise = row.points[move] + 1 if trick.best == move else -row.points[move]
        elif move == spec.close_move:
            promise = 1 - INFINITE
        if promise > most:
            most, best = promise, move
    moves[0] = without_move(moves[0], best)
    return best


cdef int search_by_engine(Solver* solver, const State* state, int target, int* move) noexcept nogil:
    """For discards, other mechanisms, and tricks with too many cards in play for one word. It tries that move
    first if it is legal, and leaves the last one that it tried in its place."""
    cdef const RuleSpec* spec = solver.spec
    cdef bint maximises = side_of(state, state.turn) == 0
    cdef int best = -INFINITE if maximises else INFINITE
    cdef Moves moves = moves_to_search(spec, state)
    cdef State after
    cdef int value
    solver.nodes += 1
    while has_moves(moves) and (best >= target) != maximises and not must_stop(solver):
        if has_move(moves, move[0]):
            moves = without_move(moves, move[0])
        else:
            move[0] = pop_likeliest(spec, state, &moves) if state.phase == PLAYING else pop_move(&moves)
        after = state[0]
        play(spec, &after, move[0])
        value = bound_total(solver, &after, target)
        best = max(best, value) if maximises else min(best, value)
    return best


cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    if state.phase == PLAYING and fits_open_deal(spec, state):
        return search_open_deal(solver, state, target)
    cdef int least = total_of_side(spec, state, 0)
    cdef int most = solver.whole - total_of_side(spec, state, 1)
    if state.phase == OVER:
        return most if solver.counts_side_1 else least
    cdef int move = NO_SUCH_CALL
    if not may_end_early(spec, state) or not totals_only_grow(spec, state):
        return search_by_engine(solver, state, target, &move)
    if not least < target <= most:
        return least if least >= target else most
    if solver.has_transpositions and solver.transpositions == NULL:
        solver.transpositions = <Entry*>calloc(TRANSPOSITIONS, sizeof(Entry))
        solver.has_transpositions = solver.transpositions != NULL  # without the memory it is only slower
    if not solver.has_transpositions or state.trick.size or has_just_spoken(spec, state):
        return search_by_engine(solver, state, target, &move)

    cdef uint64_t key = transposition_key(spec, state)
    cdef Entry* pair = &solver.transpositions[(key >> 20) & (TRANSPOSITIONS - 2)]
    cdef const Entry* known = &pair[pair[0].key != key]
    if known.key == key:
        least, most, move = known.lower, known.upper, known.lead
        if not least < target <= most:
            return least if least >= target else most
    cdef int found = search_by_engine(solver, state, target, &move)
    if not solver.stopped:
        least, most = (found, most) if found >= target else (least, found)
        remember(pair, key, least, most, move, spec.trick_count - state.tricks_done)
    return found


cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil:
    cdef bint maximises = state.phase != OVER and side_of(state, state.turn) == 0
    cdef int lower = -INFINITE
    cdef int upper = INFINITE
    cdef int target = guess
    cdef int passes = 0
    while lower < upper and not solver.stopped:
        guess = bound_total(solver, state, target)
        passes += 1
        if (guess >= target) == maximises:
            solver.likely_move = solver.deal.card_id[solver.last_cutoff]
        if guess >= target:
            lower = guess
            target = guess + passes
        else:
            upper = guess
            target = guess + 1 - passes
        if lower > -INFINITE and upper < INFINITE:
            target = lower + (upper - lower + 1) // 2
    return lower


cdef Solver* new_solver(const RuleSpec* spec, int size_bits) noexcept nogil:
    """A solver with no limit, or NULL if memory runs out. A table that cannot grow has 2**size_bits
    entries."""
    cdef Solver* solver = <Solver*>calloc(1, sizeof(Solver))
    cdef int seat
    if solver == NULL:
        return NULL
    solver.spec = spec
    solver.next_check = INT64_MAX
    choose_weights(spec.usual.follow, solver.weights)
    for seat in range(MAX_PLAYERS):
        solver.deal.seat_factor[seat] = scramble(seat) | 1
    if has_small_hands(spec):
        solver.entry_mask = (<uint64_t>1 << size_bits) - 2
        solver.entries = <Entry*>calloc(<size_t>1 << size_bits, sizeof(Entry))
    solver.has_transpositions = has_transpositions(spec)
    if solver.entries == NULL if has_small_hands(spec) else not open_patterns(&solver.patterns):
        free_solver(solver)
        return NULL
    return solver


cdef void free_solver(Solver* solver) noexcept nogil:
    if solver != NULL:
        free(solver.entries)
        free(solver.transpositions)
        close_patterns(&solver.patterns)
        free(solver)
