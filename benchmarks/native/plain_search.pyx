"""The solver's peer: alpha-beta with null windows, a table at the starts of tricks, and merging of adjacent
cards of equal points. It starts between tricks, and takes it that a pip for the Fool is always paid."""

from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport calloc, free


cdef extern from *:
    int lowest "__builtin_ctzll"(uint64_t) nogil


cdef struct Entry:
    uint64_t key
    int16_t lower
    int16_t upper


cdef enum:
    TABLE_BITS = 20


cdef class Search:
    cdef int players, stock_size, drawn
    cdef bint follows
    cdef uint64_t trumps, fool
    cdef uint64_t hands[3]
    cdef uint64_t suit[64]
    cdef int ours[3]
    cdef int points[64]
    cdef int stock[64]
    cdef Entry* table

    cdef int lead(self, int seat, uint64_t live, int left, int target) noexcept:
        if target <= 0 or target > left:
            return 0 if target <= 0 else left
        cdef uint64_t key = seat + 4 * self.drawn
        cdef int i, value
        for i in range(self.players):
            key = (key ^ (key >> 29)) * 0x9E3779B97F4A7C15ULL + self.hands[i]
        key = (key ^ (key >> 29)) * 0x9E3779B97F4A7C15ULL
        cdef Entry* slot = &self.table[key >> (64 - <int>TABLE_BITS)]
        cdef Entry entry = slot[0] if slot.key == key else Entry(key, 0, left)
        if entry.lower >= target or entry.upper < target:
            return entry.lower if entry.lower >= target else entry.upper
        value = self.move(seat, 0, 0, -1, seat, 0, live, live, left, target)
        slot[0] = Entry(key, value, entry.upper) if value >= target else Entry(key, entry.lower, value)
        return value

    cdef int close(self, int winner, int pot, uint64_t live, int left, int target) noexcept:
        cdef int gain = pot if self.ours[winner] else 0
        cdef int draws = self.players if self.drawn < self.stock_size else 0
        cdef int i, value
        for i in range(draws):
            self.hands[(winner + i) % self.players] ^= 1ULL << self.stock[self.drawn + i]
        self.drawn += draws
        value = self.lead(winner, live, left - pot, target - gain)
        self.drawn -= draws
        for i in range(draws):
            self.hands[(winner + i) % self.players] ^= 1ULL << self.stock[self.drawn + i]
        return gain + value

    cdef int move(
        self, int seat, int size, uint64_t led, int best, int winner, int pot, uint64_t live,
        uint64_t at_start, int left, int target
    ) noexcept:
        if size == self.players:
            return self.close(winner, pot, live, left, target)
        cdef uint64_t hand = self.hands[seat]
        cdef uint64_t cards = hand & led if hand & led else hand & self.trumps
        cdef int result = -1 if self.ours[seat] else 1000
        cdef int card = -1
        cdef int below, value
        cdef bint wins
        cards = cards | (hand & self.fool) if self.follows and led and cards else hand
        while cards and (result >= target) != self.ours[seat]:
            below, card = card, lowest(cards)
            cards &= cards - 1
            if (
                below >= 0 and self.suit[below] == self.suit[card] and self.points[below] == self.points[card]
                and not at_start & ~hand & ((1ULL << card) - (1ULL << below))
            ):
                continue
            wins = card > best and (led | self.trumps if led else ~self.fool) >> card & 1
            self.hands[seat] = hand ^ (1ULL << card)
            value = self.move(
                (seat + 1) % self.players, size + 1, self.suit[card] if wins and not led else led,
                card if wins else best, seat if wins else winner, pot + self.points[card],
                live ^ (1ULL << card), at_start, left, target,
            )
            result = max(result, value) if self.ours[seat] else min(result, value)
        self.hands[seat] = hand
        return result


def solve(game):
    """The final total of the side to move."""
    cdef Search search = Search()
    cdef int lower = 0
    trick, seats = game.rules.trick, range(game.rules.players)
    cards = [card for seat in seats for card in game.hand(seat)] + list(game.stock)

    def suit(card):
        return -1 if not card.rank else 100 if card.suit is game.trump else card.id // 14

    def bits(chosen):
        return sum(<object>1 << cards.index(card) for card in chosen)

    cards.sort(key=lambda card: (suit(card), trick.strength(card, game.trump)))
    partners = [seat for seat in seats if game.side(seat) == game.side(game.turn)]
    # A side that owes a pip has one card over whole tricks, and a side that is owed one is a card short.
    odd_cards = sum(len(game.captured(seat)) for seat in partners) % len(seats)
    total = game.points[game.turn] + [0, -1, 1][odd_cards]
    search.players, search.stock_size, search.follows = len(seats), len(game.stock), game.soloist is not None
    search.trumps = bits([card for card in cards if suit(card) == 100])
    search.fool = bits([card for card in cards if not card.rank])
    for number, card in enumerate(cards):
        search.suit[number] = bits([other for other in cards if suit(other) == suit(card)])
        search.points[number] = trick.points([card]) if card.rank else 1
    for number, card in enumerate(game.stock):
        search.stock[number] = cards.index(card)
    for seat in seats:
        search.hands[seat] = bits(game.hand(seat))
        search.ours[seat] = seat in partners
        total += 4 * bool(search.ours[seat] and search.hands[seat] & search.fool)

    upper = left = trick.points(cards) - 4 * bool(search.fool)
    search.table = <Entry*>calloc(1 << TABLE_BITS, sizeof(Entry))
    while lower < upper:
        target = (lower + upper + 1) // 2
        value = search.lead(game.turn, bits(cards), left, target)
        lower, upper = (value, upper) if value >= target else (lower, value)
    free(search.table)
    return total + lower
