# The solver's fast path for two seats with free play from a hand of at most three. A whole trick is one
# step, the position travels in registers, and values are the leader's own.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport highest_bit, lowest_bit, popcount, prefetch
from trickcore._engine.rules.spec cimport DEAL_MORE, FRENCH_FOOL, LATE_DUTY, OFFERED_PLAY, RuleSpec, uses
from trickcore._engine.rules.trick cimport FOLLOW_FREE
from trickcore._engine.solver.position cimport (
    INFINITE, Entry, OpenDeal, Solver, above, bit, entries_for, must_stop, remember
)


cdef struct SmallHands:
    uint64_t leads  # the leader's hand
    uint64_t follows
    uint64_t live
    int tricks
    int total  # the points still to be won


cdef inline bint has_small_hands(const RuleSpec* spec) noexcept nogil:
    cdef bint is_plain = not uses(spec, FRENCH_FOOL | OFFERED_PLAY | DEAL_MORE | LATE_DUTY)
    return spec.players == 2 and spec.usual.follow == FOLLOW_FREE and is_plain and spec.hand_size <= 3


cdef inline uint64_t hand_key(const OpenDeal* deal, uint64_t hand, uint64_t live) noexcept nogil:
    cdef uint64_t key = 0
    cdef uint64_t mixed
    cdef int card
    while hand:
        card = lowest_bit(hand)
        hand &= hand - 1
        mixed = (deal.label[card] + popcount(live >> card)) * 0x9E3779B97F4A7C15ULL
        key += mixed ^ (mixed >> 32)
    return key


cdef inline uint64_t position_key(const OpenDeal* deal, const SmallHands* hands) noexcept nogil:
    cdef uint64_t key = hand_key(deal, hands.leads, hands.live) + deal.salt + hands.tricks
    return (key * 0xBF58476D1CE4E5B9ULL + hand_key(deal, hands.follows, hands.live)) | 1


cdef inline uint64_t takers(const OpenDeal* deal, int lead) noexcept nogil:
    return (deal.group[lead] | deal.trumps) & above(lead) if lead != deal.excuse else above(lead)


cdef inline void sort_three(int* ranked) noexcept nogil:
    ranked[0], ranked[1] = max(ranked[0], ranked[1]), min(ranked[0], ranked[1])
    ranked[1], ranked[2] = max(ranked[1], ranked[2]), min(ranked[1], ranked[2])
    ranked[0], ranked[1] = max(ranked[0], ranked[1]), min(ranked[0], ranked[1])


cdef inline int cost_of(const OpenDeal* deal, int card) noexcept nogil:
    """For ordering: what it hurts to part with a card."""
    return ((deal.trumps >> card) & 1) * (40 + 2 * deal.points[card]) + (card & 15)


cdef inline int worst_reply(
    Solver* solver, const SmallHands* hands, int lead, int held, int target
) noexcept nogil:
    cdef const OpenDeal* deal = &solver.deal
    cdef uint64_t beat = takers(deal, lead)
    cdef uint64_t hand = hands.follows
    cdef int next_draw = deal.stock_size - 2 * (hands.tricks - held)
    cdef uint64_t first = bit(deal.stock[next_draw]) if hands.tricks > held else 0
    cdef uint64_t second = bit(deal.stock[next_draw + 1]) if hands.tricks > held else 0
    cdef int worst = INFINITE
    cdef int ranked[3]
    cdef SmallHands after[3]
    cdef uint64_t keys[3]
    cdef uint64_t swap
    cdef int i, card, pot, value
    cdef bint taken
    ranked[1] = ranked[2] = -64 * INFINITE
    for i in range(held):
        card = lowest_bit(hand)
        hand &= hand - 1
        pot = deal.points[lead] + deal.points[card] + deal.per_trick
        taken = (beat >> card) & 1
        swap = (hands.leads ^ bit(lead) ^ hands.follows ^ bit(card)) & -<uint64_t>taken
        after[i].leads = (hands.leads ^ bit(lead) ^ swap) | first
        after[i].follows = (hands.follows ^ bit(card) ^ swap) | second
        after[i].live = hands.live ^ bit(lead) ^ bit(card)
        after[i].tricks = hands.tricks - 1
        after[i].total = hands.total - pot
        ranked[i] = (8 * pot * (2 * taken - 1) - cost_of(deal, card)) * 8 + 2 * i + taken
        if hands.tricks > 3:
            keys[i] = position_key(deal, &after[i])
            prefetch(entries_for(solver, keys[i]))
        else:
            keys[i] = 0
    sort_three(ranked)
    solver.nodes += 1
    for card in range(held):
        i, taken = (ranked[card] >> 1) & 3, ranked[card] & 1
        pot = hands.total - after[i].total
        value = best_lead(solver, &after[i], keys[i], after[i].total - target + 1 if taken else target - pot)
        worst = min(worst, after[i].total - value if taken else pot + value)
        if worst < target:
            break
    return worst


cdef inline int best_lead(Solver* solver, const SmallHands* hands, uint64_t key, int target) noexcept nogil:
    """A key of 0 marks a position that is too small to remember."""
    cdef const OpenDeal* deal = &solver.deal
    if hands.tricks == 1:
        return 0 if takers(deal, lowest_bit(hands.leads)) & hands.follows else hands.total
    # Whoever holds the best trump will have its points.
    cdef uint64_t trumps = hands.live & deal.trumps
    cdef int top = highest_bit(trumps | 1)
    cdef int least = min(deal.per_trick, 0) * hands.tricks + min(deal.last_trick, 0)
    cdef int lower = least + deal.points[top] * <int>((hands.leads & trumps) >> top)
    cdef int upper = hands.total - least - deal.points[top] * <int>((hands.follows & trumps) >> top)
    cdef Entry* pair = entries_for(solver, key)
    cdef Entry* entry = pair + (pair[1].key == key)
    cdef int hint = -1
    if key and entry.key == key:
        lower, upper, hint = entry.lower, entry.upper, entry.lead
    if lower >= target or upper < target or must_stop(solver):
        return lower if lower >= target else upper

    cdef int held = popcount(hands.leads)
    cdef uint64_t hand = hands.leads
    cdef int best = -INFINITE
    cdef int ranked[3]
    cdef int i, card, value
    ranked[1] = ranked[2] = -512 * INFINITE
    for i in range(held):
        card = lowest_bit(hand)
        hand &= hand - 1
        value = deal.points[card] * (-8 if takers(deal, card) & hands.follows else 8) - cost_of(deal, card)
        ranked[i] = (INFINITE if i == hint else value) * 256 + 64 * i + card
    sort_three(ranked)
    solver.nodes += 1
    for i in range(held):
        value = worst_reply(solver, hands, ranked[i] & 63, held, target)
        if value > best:
            best, hint = value, (ranked[i] >> 6) & 3
        if best >= target:
            break
    if key and not solver.stopped:
        lower, upper = best if best >= target else lower, upper if best >= target else best
        remember(pair, key, lower, upper, hint, hands.tricks)
    return best


cdef inline int search_small_hands(Solver* solver, int leader, int target) noexcept nogil:
    """Takes and returns side 0's gain, as the general search does."""
    cdef const OpenDeal* deal = &solver.deal
    cdef int total = deal.pot_left + deal.per_trick * deal.tricks_left + deal.last_trick
    cdef SmallHands hands = SmallHands(
        deal.hands[leader], deal.hands[1 - leader], deal.live, deal.tricks_left, total
    )
    cdef uint64_t key = position_key(deal, &hands) if hands.tricks > 2 else 0
    if deal.side[leader] == 0:
        return best_lead(solver, &hands, key, target)
    return total - best_lead(solver, &hands, key, total - target + 1)
