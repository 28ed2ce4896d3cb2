# The card that last settled each kind of position. It usually settles the next of its kind too, and then no
# card needs to be ranked. Two kinds that share a place cost only time.

from libc.stdint cimport uint16_t, uint64_t

from trickcore._engine.solver.position cimport REFUTATION_BITS, OpenDeal, OpenTrick, Solver, bit


cdef enum:
    CARD = 63  # an entry has the card in these bits, and part of the kind's key in the others


cdef inline uint64_t kind_of_position(const OpenDeal* deal, const OpenTrick* trick, int seat) noexcept nogil:
    """A lead goes by the partners' cards, a card that follows by its suit, and any other by the hand. The
    low 16 bits of this hash are a key, and the others a place."""
    cdef uint64_t cards = deal.hands[seat]
    cdef uint64_t details = seat | trick.size << 3 | (trick.best + 1) << 8
    if not trick.size:
        cards |= deal.hands[deal.next_seat[deal.next_seat[seat]]]
    elif cards & trick.led:
        cards = deal.live & trick.led
    return (cards * 0x9E3779B97F4A7C15ULL + details * 0xBF58476D1CE4E5B9ULL) >> (48 - REFUTATION_BITS)


cdef inline uint64_t known_refutation(const Solver* solver, uint64_t kind) noexcept nogil:
    """As a set, which is empty if none is known."""
    cdef uint16_t entry = solver.refutations[kind >> 16]
    return bit(entry & CARD) if entry | CARD == <uint16_t>kind | CARD else 0


cdef inline void note_refutation(Solver* solver, uint64_t kind, int card) noexcept nogil:
    solver.refutations[kind >> 16] = <uint16_t>kind & ~CARD | card
