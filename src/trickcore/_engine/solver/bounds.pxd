# What a side is sure to gain from the start of a trick, found with no search.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport highest_bit, popcount
from trickcore._engine.rules.spec cimport MAX_PLAYERS
from trickcore._engine.rules.trick cimport FOLLOW_FREE
from trickcore._engine.solver.position cimport Bound, OpenDeal, banned_leads, bit, place_bit


cdef inline Bound sure_trumps(const OpenDeal* deal, int side, int wanted) noexcept nogil:
    """The side's trumps above all the others cannot be lost, and each of those others can take at most one
    trick from any one hand's trumps. It stops once it has what is wanted, so as to rest on few ranks."""
    cdef Bound found = Bound(0, 0)
    cdef uint64_t ours = 0
    cdef uint64_t left
    cdef int held[MAX_PLAYERS]
    cdef int points = 0
    cdef int tricks = 0
    cdef int losers = 0
    cdef int seat, card
    if wanted <= 0 or not deal.live & deal.trumps:
        return found
    for seat in range(deal.players):
        ours |= deal.hands[seat] if deal.side[seat] == side else 0
        held[seat] = 0
    ours &= deal.trumps
    # A hand with more trumps than all the others needs no rank at all.
    left = deal.live & deal.trumps & ~ours
    for seat in range(deal.players):
        tricks = max(tricks, popcount(deal.hands[seat] & ours) - popcount(left))
    found.value = max(deal.per_trick, 0) * tricks
    left |= ours
    while left & ours and found.value < wanted:
        card = highest_bit(left)
        left ^= bit(card)
        if not (ours >> card) & 1:
            losers += 1
            continue
        seat = 0
        while not (deal.hands[seat] >> card) & 1:
            seat += 1
        held[seat] += 1
        points += 0 if losers else deal.points[card]
        tricks = max(tricks, held[seat] - losers)
        if points + max(deal.per_trick, 0) * tricks > found.value:
            found = Bound(points + max(deal.per_trick, 0) * tricks, place_bit(deal, card))
    return found


cdef inline Bound cash_winners(
    const OpenDeal* deal, int leader, uint64_t group, int most_rounds, int wanted
) noexcept nogil:
    """What the leader takes by leading a group from the top, if nobody trumps it."""
    cdef Bound found = Bound(0, 0)
    cdef uint64_t own = deal.hands[leader] & group
    cdef uint64_t others = deal.live & group & ~own
    cdef int longest = 0
    cdef int seat, card
    if own <= others:
        return found
    for seat in range(deal.players):
        if seat != leader and deal.hands[seat] & group:
            longest = max(longest, popcount(deal.hands[seat] & (group | deal.excuse_bit)))
    while own and most_rounds and found.value < wanted:
        card = highest_bit(own)
        if longest > 0:
            if own < others:
                break
            found.decisive = place_bit(deal, card)
        own ^= bit(card)
        # Of cards whose ranks do not count, any could be the highest.
        found.value += deal.per_trick + (deal.points[card] if longest > 0 else 0)
        longest, most_rounds = longest - 1, most_rounds - 1
    return found


cdef inline Bound quick_tricks(const OpenDeal* deal, int leader, int wanted) noexcept nogil:
    """What the leader takes in the plain suits without losing the lead, while every hand with a trump
    follows."""
    cdef Bound found = Bound(0, 0)
    cdef Bound more
    cdef int i, seat, rounds
    if deal.per_trick < 0 or deal.follow == FOLLOW_FREE or deal.drawn < deal.stock_size:
        return found
    for i in range(4):
        if deal.hands[leader] & deal.suits[i] <= deal.live & deal.suits[i] & ~deal.hands[leader]:
            continue
        if deal.suits[i] & banned_leads(deal):
            continue
        rounds = deal.tricks_left
        for seat in range(deal.players):
            if seat != leader and deal.hands[seat] & deal.trumps:
                rounds = min(rounds, popcount(deal.hands[seat] & deal.suits[i]))
        more = cash_winners(deal, leader, deal.suits[i], rounds, wanted - found.value)
        found = Bound(found.value + more.value, found.decisive | more.decisive)
    return found


cdef inline Bound sure_gain(const OpenDeal* deal, int side, int leader, int wanted) noexcept nogil:
    """At least this, whatever the other side does; the debts for the excuse aside."""
    cdef int least = min(deal.per_trick, 0) * deal.tricks_left + min(deal.last_trick, 0)
    cdef Bound found = sure_trumps(deal, side, wanted - least)
    cdef Bound more
    found.value += least
    if found.value < wanted and deal.side[leader] == side:
        more = quick_tricks(deal, leader, wanted - found.value)
        found = Bound(found.value + more.value, found.decisive | more.decisive)
    return found
