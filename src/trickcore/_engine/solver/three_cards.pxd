# The solver's fast path for two seats with free play from a hand of at most three. A whole trick is one
# step, the position travels in registers, and values are the leader's own.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport highest_bit, lowest_bit, popcount, prefetch
from trickcore._engine.rules.state cimport RuleSpec
from trickcore._engine.rules.trick cimport FOLLOW_FREE
from trickcore._engine.solver.position cimport (
    INFINITE, Entry, Solver, Table, above, bit, entries_for, must_stop, remember
)


cdef struct Duel:
    uint64_t leads  # the leader's hand
    uint64_t follows
    uint64_t live
    int tricks
    int total  # the points still to be won


cdef inline bint is_duel(const RuleSpec* spec) noexcept nogil:
    return spec.players == 2 and spec.trick.follow == FOLLOW_FREE and spec.hand_size <= 3


cdef inline uint64_t hand_key(const Table* table, uint64_t hand, uint64_t live) noexcept nogil:
    cdef uint64_t key = 0
    cdef uint64_t mixed
    cdef int card
    while hand:
        card = lowest_bit(hand)
        hand &= hand - 1
        mixed = (table.label[card] + popcount(live >> card)) * 0x9E3779B97F4A7C15ULL
        key += mixed ^ (mixed >> 32)
    return key


cdef inline uint64_t duel_key(const Table* table, const Duel* duel) noexcept nogil:
    cdef uint64_t key = hand_key(table, duel.leads, duel.live) + table.salt + duel.tricks
    return (key * 0xBF58476D1CE4E5B9ULL + hand_key(table, duel.follows, duel.live)) | 1


cdef inline uint64_t takers(const Table* table, int lead) noexcept nogil:
    return (table.group[lead] | table.trumps) & above(lead) if lead != table.excuse else above(lead)


cdef inline void sort_three(int* ranked) noexcept nogil:
    ranked[0], ranked[1] = max(ranked[0], ranked[1]), min(ranked[0], ranked[1])
    ranked[1], ranked[2] = max(ranked[1], ranked[2]), min(ranked[1], ranked[2])
    ranked[0], ranked[1] = max(ranked[0], ranked[1]), min(ranked[0], ranked[1])


cdef inline int cost_of(const Table* table, int card) noexcept nogil:
    """For ordering: what it hurts to part with a card."""
    return ((table.trumps >> card) & 1) * (40 + 2 * table.points[card]) + (card & 15)


cdef inline int worst_reply(Solver* solver, const Duel* duel, int lead, int held, int target) noexcept nogil:
    cdef const Table* table = &solver.table
    cdef uint64_t beat = takers(table, lead)
    cdef uint64_t hand = duel.follows
    cdef int next_draw = table.stock_size - 2 * (duel.tricks - held)
    cdef uint64_t first = bit(table.stock[next_draw]) if duel.tricks > held else 0
    cdef uint64_t second = bit(table.stock[next_draw + 1]) if duel.tricks > held else 0
    cdef int worst = INFINITE
    cdef int ranked[3]
    cdef Duel after[3]
    cdef uint64_t keys[3]
    cdef uint64_t swap
    cdef int i, card, pot, value
    cdef bint taken
    ranked[1] = ranked[2] = -64 * INFINITE
    for i in range(held):
        card = lowest_bit(hand)
        hand &= hand - 1
        pot = table.points[lead] + table.points[card] + table.per_trick
        taken = (beat >> card) & 1
        swap = (duel.leads ^ bit(lead) ^ duel.follows ^ bit(card)) & -<uint64_t>taken
        after[i].leads = (duel.leads ^ bit(lead) ^ swap) | first
        after[i].follows = (duel.follows ^ bit(card) ^ swap) | second
        after[i].live = duel.live ^ bit(lead) ^ bit(card)
        after[i].tricks = duel.tricks - 1
        after[i].total = duel.total - pot
        ranked[i] = (8 * pot * (2 * taken - 1) - cost_of(table, card)) * 8 + 2 * i + taken
        if duel.tricks > 3:
            keys[i] = duel_key(table, &after[i])
            prefetch(entries_for(solver, keys[i]))
        else:
            keys[i] = 0
    sort_three(ranked)
    solver.nodes += 1
    for card in range(held):
        i, taken = (ranked[card] >> 1) & 3, ranked[card] & 1
        pot = duel.total - after[i].total
        value = best_lead(solver, &after[i], keys[i], after[i].total - target + 1 if taken else target - pot)
        worst = min(worst, after[i].total - value if taken else pot + value)
        if worst < target:
            break
    return worst


cdef inline int best_lead(Solver* solver, const Duel* duel, uint64_t key, int target) noexcept nogil:
    """A key of 0 marks a position that is too small to remember."""
    cdef const Table* table = &solver.table
    if duel.tricks == 1:
        return 0 if takers(table, lowest_bit(duel.leads)) & duel.follows else duel.total
    # Whoever holds the best trump will have its points.
    cdef uint64_t trumps = duel.live & table.trumps
    cdef int top = highest_bit(trumps | 1)
    cdef int least = min(table.per_trick, 0) * duel.tricks + min(table.last_trick, 0)
    cdef int lower = least + table.points[top] * <int>((duel.leads & trumps) >> top)
    cdef int upper = duel.total - least - table.points[top] * <int>((duel.follows & trumps) >> top)
    cdef Entry* pair = entries_for(solver, key)
    cdef Entry* entry = pair + (pair[1].key == key)
    cdef int hint = -1
    if key and entry.key == key:
        lower, upper, hint = entry.lower, entry.upper, entry.lead
    if lower >= target or upper < target or must_stop(solver):
        return lower if lower >= target else upper

    cdef int held = popcount(duel.leads)
    cdef uint64_t hand = duel.leads
    cdef int best = -INFINITE
    cdef int ranked[3]
    cdef int i, card, value
    ranked[1] = ranked[2] = -512 * INFINITE
    for i in range(held):
        card = lowest_bit(hand)
        hand &= hand - 1
        value = table.points[card] * (-8 if takers(table, card) & duel.follows else 8) - cost_of(table, card)
        ranked[i] = (INFINITE if i == hint else value) * 256 + 64 * i + card
    sort_three(ranked)
    solver.nodes += 1
    for i in range(held):
        value = worst_reply(solver, duel, ranked[i] & 63, held, target)
        if value > best:
            best, hint = value, (ranked[i] >> 6) & 3
        if best >= target:
            break
    if key and not solver.stopped:
        lower, upper = best if best >= target else lower, upper if best >= target else best
        remember(pair, key, lower, upper, hint, duel.tricks)
    return best


cdef inline int search_duel(Solver* solver, int leader, int target) noexcept nogil:
    """Takes and returns side 0's gain, as the general search does."""
    cdef const Table* table = &solver.table
    cdef int total = table.pot_left + table.per_trick * table.tricks_left + table.last_trick
    cdef Duel duel = Duel(table.hands[leader], table.hands[1 - leader], table.live, table.tricks_left, total)
    cdef uint64_t key = duel_key(table, &duel) if duel.tricks > 2 else 0
    if leader == 0:
        return best_lead(solver, &duel, key, target)
    return total - best_lead(solver, &duel, key, total - target + 1)
