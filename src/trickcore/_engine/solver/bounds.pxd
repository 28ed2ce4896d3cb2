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


cdef inline bint can_cash(const OpenDeal* deal, int seat, uint64_t suit) noexcept nogil:
    """Whether it has the top card, and the suit may be led."""
    return deal.hands[seat] & suit > deal.live & suit & ~deal.hands[seat] and not suit & banned_leads(deal)


cdef inline int cash_suit(
    const OpenDeal* deal, int casher, uint64_t suit, int rounds, int wanted, Bound* found
) noexcept nogil:
    """Adds what a seat takes with its top cards in a plain suit, in at most that many rounds, while every
    hand with a trump follows. Returns the rounds that it used."""
    cdef uint64_t own = deal.hands[casher] & suit
    cdef uint64_t others = deal.live & suit & ~own
    cdef uint64_t decisive = 0
    cdef int longest = 0
    cdef int used = 0
    cdef int seat, card, length
    for seat in range(deal.players):
        if seat != casher:
            length = popcount(deal.hands[seat] & suit)
            rounds = min(rounds, length) if deal.hands[seat] & deal.trumps else rounds
            longest = max(longest, length + (deal.hands[seat] & deal.excuse_bit != 0) if length else 0)
    while own and used < rounds and found.value < wanted:
        card = highest_bit(own)
        if used < longest:
            if own < others:
                break
            decisive = place_bit(deal, card)
        own ^= bit(card)
        # Of cards whose ranks do not count, any could be the highest.
        found.value += deal.per_trick + (deal.points[card] if used < longest else 0)
        used += 1
    found.decisive |= decisive
    return used


cdef inline Bound quick_tricks(const OpenDeal* deal, int leader, int wanted) noexcept nogil:
    """What the leader's side takes in the plain suits without losing the lead. The leader cashes its winners,
    and then crosses to a partner two seats on, who has kept as many of its own as there are tricks left."""
    cdef Bound found = Bound(0, 0)
    cdef int partner = deal.next_seat[deal.next_seat[leader]]
    cdef int rounds = deal.tricks_left
    cdef int i, entry, used
    if deal.per_trick < 0 or deal.follow == FOLLOW_FREE or deal.drawn < deal.stock_size:
        return found
    for i in range(4):
        if can_cash(deal, leader, deal.suits[i]):
            rounds -= cash_suit(deal, leader, deal.suits[i], rounds, wanted, &found)
    if found.value >= wanted or partner == leader or deal.side[partner] != deal.side[leader]:
        return found
    for entry in range(4):
        if deal.hands[leader] & deal.suits[entry] and can_cash(deal, partner, deal.suits[entry]):
            used = cash_suit(deal, partner, deal.suits[entry], rounds, wanted, &found)
            for i in range(4 if used else 0):
                if i != entry and can_cash(deal, partner, deal.suits[i]):
                    used += cash_suit(deal, partner, deal.suits[i], rounds - used, wanted, &found)
            if used:
                break
    return found


cdef inline bint may_trumps_bring(const OpenDeal* deal, int side, int wanted) noexcept nogil:
    """Quick to ask, and false only if sure_trumps() would fall short."""
    cdef int longest = 0
    cdef int seat
    if wanted <= deal.pot_left:
        return True
    for seat in range(deal.players):
        longest = max(longest, popcount(deal.hands[seat] & deal.trumps) * (deal.side[seat] == side))
    return wanted <= deal.pot_left + deal.per_trick * longest


cdef inline Bound sure_gain(const OpenDeal* deal, int side, int leader, int wanted) noexcept nogil:
    """At least this, whatever the other side does; the debts for the excuse aside."""
    cdef int least = min(deal.per_trick, 0) * deal.tricks_left + min(deal.last_trick, 0)
    if deal.side[leader] != side and not may_trumps_bring(deal, side, wanted - least):
        return Bound(least, 0)
    cdef Bound found = sure_trumps(deal, side, wanted - least)
    cdef Bound more
    found.value += least
    if found.value < wanted and deal.side[leader] == side:
        more = quick_tricks(deal, leader, wanted - found.value)
        found = Bound(found.value + more.value, found.decisive | more.decisive)
    return found
