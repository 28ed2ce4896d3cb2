"""Exact search of a two-sided deal with every card open.

Null-window alpha-beta. Each result comes with the cards whose ranks decided it, so that it can serve every
position that differs only in lower cards, and so that one low card can stand for the others of its hand.
"""

from libc.stdint cimport INT16_MAX, INT16_MIN, uint64_t

from trickcore._engine.base.bits cimport highest_bit, lowest_bit, prefetch
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.spec cimport MAX_PLAYERS
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.trick cimport FOLLOW_OVERTRUMP, FOLLOW_WIN
from trickcore._engine.solver.bounds cimport sure_gain
from trickcore._engine.solver.ordering cimport note_mistake, pop_best, rank_cards, weigh_draws
from trickcore._engine.solver.patterns cimport Pattern, PatternList, add_pattern, list_for, matches
from trickcore._engine.solver.position cimport (
    DEBTOR, INFINITE, POOR, Bound, OpenDeal, OpenTrick, Solver, banned_leads, bit, choices, may_be_spared,
    must_stop, place_bit, place_of, places_of_group, shape_of, with_card
)
from trickcore._engine.solver.refutations cimport kind_of_position, known_refutation, note_refutation
from trickcore._engine.solver.renumbering cimport banked, open_deal, open_seat
from trickcore._engine.solver.three_cards cimport has_small_hands, search_small_hands


cdef inline uint64_t distinct(const OpenDeal* deal, uint64_t cards, uint64_t others) noexcept nogil:
    """Keeps the lowest of each run of like cards that no other card comes between. An addition carries each
    card's bit up over the cards that have gone: with the 9 and 10 gone, the 8 lands on the jack."""
    cdef uint64_t gone = ~(cards | others) & deal.like_the_last
    return cards & ~((gone + (cards << 1)) & deal.like_the_last)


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
    if not trick.size and legal & ~banned_leads(deal):
        legal &= ~banned_leads(deal)
    cdef uint64_t cards = distinct(deal, legal, others)
    cdef uint64_t left = cards
    cdef bint maximises = deal.side[seat] == 0
    cdef Bound best = Bound(-INFINITE if maximises else INFINITE, 0)
    cdef uint64_t always_decisive = 0
    cdef int ranked[64]
    cdef int size = 0
    cdef bint has_choice = cards & (cards - 1) != 0
    cdef uint64_t kind = kind_of_position(deal, trick, seat) if has_choice else 0
    cdef uint64_t first = cards & known_refutation(solver, kind) if has_choice else cards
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
        if first:
            card, first = lowest_bit(first), 0
        else:
            size = size or rank_cards(solver, trick, seat, left, ranked)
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
            if has_choice:
                note_refutation(solver, kind, card)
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
        for plane in range(4 if owners[2] | owners[3] else 2):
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
    key += (banned_leads(deal) != 0) << 16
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
    slack = max(slack, -slack)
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


cdef int estimate_open_deal(Solver* solver, const State* state) noexcept nogil:
    cdef OpenDeal* deal = &solver.deal
    cdef OpenTrick trick = open_deal(solver, state)
    cdef int total = banked(solver.spec, state, deal)
    cdef int seat = open_seat(state, state.turn)
    cdef int ranked[64]
    cdef int size, card
    while deal.hands[seat]:
        size = rank_cards(solver, &trick, seat, choices(deal, trick, deal.hands[seat]), ranked)
        card = pop_best(ranked, size)
        deal.hands[seat] ^= bit(card)
        trick, seat = with_card(deal, trick, seat, card), deal.next_seat[seat]
        if trick.size == deal.players:
            total += 0 if deal.side[trick.winner] else trick.points + deal.per_trick
            deal.live ^= trick.cards
            seat = trick.winner
            trick = OpenTrick(0, 0, 0, 0, -1, seat, 0, 0)
    return total


cdef int search_open_deal(Solver* solver, const State* state, int target) noexcept nogil:
    cdef OpenTrick trick = open_deal(solver, state)
    cdef int so_far = solver.sign * banked(solver.spec, state, &solver.deal)
    cdef int seat = open_seat(state, state.turn)
    solver.deal.refund *= solver.sign
    solver.deal.forfeit *= solver.sign
    weigh_draws(solver)
    if not trick.size:
        return so_far + search_lead(solver, seat, target - so_far).value
    return so_far + search_move(solver, &trick, seat, target - so_far).value
