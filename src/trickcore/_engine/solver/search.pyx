"""Exact search of a two-sided deal with every card open.

Null-window alpha-beta, with a memory of the starts of tricks. Its key ranks each card among those still in
play, so positions that differ only in which small cards have gone are searched once.
"""

from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free

from trickcore._engine.base.bits cimport highest_bit, lowest_bit, popcount
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport Moves, has_moves, moves_of, pop_move
from trickcore._engine.rules.score cimport seats_on_side, side_totals
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.state cimport OVER, PLAYING, State, side_of
from trickcore._engine.rules.swaps cimport legal_swaps
from trickcore._engine.rules.trick cimport FOLLOW_FREE
from trickcore._engine.solver.position cimport (
    DEBTOR, INFINITE, NO_CARD, POOR, Entry, OpenDeal, OpenTrick, Solver, above, beaters, bit, choices,
    entries_for, must_stop, remember, with_card
)
from trickcore._engine.solver.renumbering cimport banked, fits_open_deal, open_deal
from trickcore._engine.solver.three_cards cimport has_small_hands, search_small_hands


cdef inline uint64_t distinct(const OpenDeal* deal, uint64_t cards, uint64_t others) noexcept nogil:
    """Keeps the lowest of each run of like cards that no other card comes between."""
    cdef uint64_t left = cards & (cards - 1)
    cdef int lower = lowest_bit(cards)
    cdef int card
    while left:
        card = lowest_bit(left)
        left &= left - 1
        cards ^= <uint64_t>(
            (deal.kind[card] == deal.kind[lower]) & (others & (bit(card) - bit(lower)) == 0)
        ) << card
        lower = card
    return cards


cdef inline int promise(const OpenDeal* deal, OpenTrick trick, int seat, int card) noexcept nogil:
    """How good a card looks, for ordering: the trick as it would end if each later seat took it when it
    could, less what the card would be worth if kept."""
    cdef int side = deal.side[seat]
    cdef int pot, later, taker, i
    cdef uint64_t able, options
    cdef bint is_trump = (deal.trumps >> card) & 1
    cdef int rank = popcount(deal.live & deal.group[card] & ~above(card))
    trick = with_card(deal, trick, seat, card)
    later = seat
    for i in range(trick.size, deal.players):
        later = deal.next_seat[later]
        options = choices(deal, trick, deal.hands[later])
        able = options & beaters(deal, trick)
        if able and (trick.best < 0 or deal.side[later] != deal.side[trick.winner] or able == options):
            taker = lowest_bit(able) if i == deal.players - 1 else highest_bit(able)
            trick = with_card(deal, trick, later, taker)
    pot = (trick.points + deal.per_trick) * (1 if deal.side[trick.winner] == side else -1)
    if deal.follow == FOLLOW_FREE:
        return 8 * pot - rank - is_trump * (32 + 6 * deal.points[card])
    return 16 * pot - rank - is_trump * 8 * deal.points[card]


cdef int search_move(
    Solver* solver, OpenTrick trick, int seat, int target, int hint, int* choice
) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    cdef uint64_t hand = deal.hands[seat]
    cdef uint64_t others = (deal.live & ~hand & ~trick.cards) | (bit(trick.best) if trick.best >= 0 else 0)
    cdef uint64_t cards = distinct(deal, choices(deal, trick, hand), others)
    cdef bint maximises = deal.side[seat] == 0
    cdef int best = -INFINITE if maximises else INFINITE
    cdef int ranked[64]
    cdef int size = 0
    cdef int card, value, i, top
    cdef OpenTrick after
    solver.nodes += 1
    while cards:
        if size or cards & (cards - 1):
            card = lowest_bit(cards)
            ranked[size] = (INFINITE if card == hint else promise(deal, trick, seat, card)) * 64 + card
        else:
            ranked[0] = lowest_bit(cards)
        cards &= cards - 1
        size += 1

    while size:
        top = 0
        for i in range(1, size):
            top = i if ranked[i] > ranked[top] else top
        card = ranked[top] & 63
        size -= 1
        ranked[top] = ranked[size]
        deal.hands[seat] = hand ^ bit(card)
        after = with_card(deal, trick, seat, card)
        if after.size == deal.players:
            value = close_trick(solver, after, target)
        else:
            value = search_move(solver, after, deal.next_seat[seat], target, NO_CARD, &i)
        if value > best if maximises else value < best:
            best = value
            choice[0] = card
        if (best >= target) == maximises or solver.stopped:
            break
    deal.hands[seat] = hand
    return best


cdef inline int debts_after(const OpenDeal* deal, OpenTrick trick) noexcept nogil:
    cdef int side = deal.side[trick.winner]
    cdef int debts = deal.debts
    if trick.cards & deal.pips:
        debts &= ~((POOR | DEBTOR) << side)
    if trick.cards & deal.excuse_bit:
        if trick.excuse_side == side or not debts & (POOR << trick.excuse_side):
            return 0
        return DEBTOR << trick.excuse_side
    return debts


cdef inline int close_trick(Solver* solver, OpenTrick trick, int target) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    cdef int debts = deal.debts
    cdef int gain = trick.points + deal.per_trick + (deal.last_trick if deal.tricks_left == 1 else 0)
    cdef int seat = trick.winner
    cdef int drawn = deal.drawn
    cdef int draws = deal.players if drawn < deal.stock_size else 0
    cdef int value, i
    gain = 0 if deal.side[seat] else gain
    if debts:
        deal.debts = debts_after(deal, trick)
    deal.live ^= trick.cards
    deal.pot_left -= trick.points
    deal.tricks_left -= 1
    deal.drawn += draws
    for i in range(draws):
        deal.hands[seat] ^= bit(deal.stock[drawn + i])
        seat = deal.next_seat[seat]

    if deal.tricks_left:
        value = search_lead(solver, seat, target - gain)
    else:
        value = deal.refund * (((deal.debts & DEBTOR) != 0) - ((deal.debts & (DEBTOR << 1)) != 0))
        if trick.cards & deal.excuse_bit:
            value += deal.forfeit if trick.excuse_side else -deal.forfeit

    for i in range(draws):
        deal.hands[seat] ^= bit(deal.stock[drawn + i])
        seat = deal.next_seat[seat]
    deal.drawn = drawn
    deal.tricks_left += 1
    deal.pot_left += trick.points
    deal.live ^= trick.cards
    deal.debts = debts
    return gain + value


cdef inline int sure_gain(const OpenDeal* deal, int side) noexcept nogil:
    """What a side gets however it plays. Its trumps above all the others cannot be lost, and each of those
    others can take at most one trick from any one hand's trumps."""
    cdef uint64_t ours = 0
    cdef uint64_t theirs, safe, mine
    cdef int gain = 0
    cdef int tricks = 0
    cdef int seat, seen, card
    for seat in range(deal.players):
        ours |= deal.hands[seat] if deal.side[seat] == side else 0
    theirs = deal.live & deal.trumps & ~ours
    safe = ours & deal.trumps & (above(highest_bit(theirs)) if theirs else ours)
    while safe:
        gain += deal.points[lowest_bit(safe)]
        safe &= safe - 1
    if deal.per_trick <= 0:
        return gain + deal.per_trick * deal.tricks_left + min(deal.last_trick, 0)
    for seat in range(deal.players):
        mine = deal.hands[seat] & deal.trumps if deal.side[seat] == side else 0
        seen = popcount(mine)
        while seen > tricks:
            card = lowest_bit(mine)
            tricks = max(tricks, seen - popcount(theirs & above(card)))
            mine &= mine - 1
            seen -= 1
    return gain + deal.per_trick * tricks + min(deal.last_trick, 0)


cdef inline uint64_t position_key(const OpenDeal* deal, int leader) noexcept nogil:
    cdef uint64_t key = deal.salt + (leader | deal.debts << 4 | deal.tricks_left << 8)
    cdef uint64_t hand
    cdef int seat, card
    for seat in range(deal.players):
        hand = deal.hands[seat]
        while hand:
            card = lowest_bit(hand)
            hand &= hand - 1
            key = (key ^ (key >> 32)) * 0x9E3779B97F4A7C15ULL
            key += deal.label[card] + popcount(deal.live >> card)
    return scramble(key) | 1


cdef int search_lead(Solver* solver, int leader, int target) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    if has_small_hands(solver.spec):
        return search_small_hands(solver, leader, target)
    cdef int slack = deal.refund if deal.debts else deal.forfeit if deal.live & deal.excuse_bit else 0
    cdef int lower = sure_gain(deal, 0) - slack
    if lower >= target:
        return lower
    cdef int upper = deal.pot_left + deal.per_trick * deal.tricks_left + deal.last_trick
    upper += slack - sure_gain(deal, 1)
    if upper < target:
        return upper
    cdef OpenTrick trick = OpenTrick(0, 0, 0, -1, leader, 0, 0)
    cdef int card = NO_CARD
    if deal.tricks_left == 1:
        return search_move(solver, trick, leader, target, NO_CARD, &card)

    cdef uint64_t key = position_key(deal, leader)
    cdef Entry* pair = entries_for(solver, key)
    cdef Entry* entry = pair + (pair[1].key == key)
    cdef uint64_t live = deal.live
    if entry.key == key:
        lower, upper = entry.lower, entry.upper
        if lower >= target or upper < target:
            return lower if lower >= target else upper
        for _ in range(entry.lead):
            live &= live - 1
        card = lowest_bit(live) if live else NO_CARD
    if must_stop(solver):
        return lower

    cdef int value = search_move(solver, trick, leader, target, card, &card)
    if not solver.stopped:
        lower, upper = value if value >= target else lower, upper if value >= target else value
        remember(pair, key, lower, upper, popcount(deal.live & (bit(card) - 1)), deal.tricks_left)
    return value


cdef int search_open_deal(Solver* solver, const State* state, int target) noexcept nogil:
    cdef OpenTrick trick = open_deal(solver.spec, state, &solver.deal)
    cdef int so_far = banked(solver.spec, state, &solver.deal)
    cdef int choice
    if not trick.size:
        return so_far + search_lead(solver, state.turn, target - so_far)
    return so_far + search_move(solver, trick, state.turn, target - so_far, NO_CARD, &choice)


cdef Moves moves_to_search(const RuleSpec* spec, const State* state) noexcept nogil:
    return moves_of(legal_moves(spec, state).cards, legal_swaps(spec, state))


cdef int bound_total(Solver* solver, const State* state, int target) noexcept nogil:
    cdef const RuleSpec* spec = solver.spec
    cdef int totals[MAX_PLAYERS]
    if state.phase == OVER:
        side_totals(spec, state, totals)
        return totals[lowest_bit(seats_on_side(spec, state.contract.sides, 0))]
    if state.phase == PLAYING and fits_open_deal(spec, state):
        return search_open_deal(solver, state, target)

    # Discards, other mechanisms, and tricks with too many cards in play for one word go through the engine.
    cdef bint maximises = side_of(state, state.turn) == 0
    cdef int best = -INFINITE if maximises else INFINITE
    cdef Moves moves = moves_to_search(spec, state)
    cdef State after
    cdef int value
    solver.nodes += 1
    while has_moves(moves) and (best >= target) != maximises and not must_stop(solver):
        after = state[0]
        play(spec, &after, pop_move(&moves))
        value = bound_total(solver, &after, target)
        best = max(best, value) if maximises else min(best, value)
    return best


cdef int exact_total(Solver* solver, const State* state, int guess) noexcept nogil:
    cdef int lower = -INFINITE
    cdef int upper = INFINITE
    cdef int target = guess
    cdef int passes = 0
    while lower < upper and not solver.stopped:
        guess = bound_total(solver, state, target)
        passes += 1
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
    """A solver with no limit and a table of 2**size_bits entries, or NULL if memory runs out."""
    cdef Solver* solver = <Solver*>calloc(1, sizeof(Solver))
    if solver == NULL:
        return NULL
    solver.spec = spec
    solver.next_check = INT64_MAX
    solver.entry_mask = (<uint64_t>1 << size_bits) - 2
    solver.entries = <Entry*>calloc(<size_t>1 << size_bits, sizeof(Entry))
    if solver.entries == NULL:
        free(solver)
        return NULL
    return solver


cdef void free_solver(Solver* solver) noexcept nogil:
    if solver != NULL:
        free(solver.entries)
        free(solver)
