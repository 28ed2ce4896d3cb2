# The solver's compact copy of a deal and of the rules of play, and its memory of positions. The tests hold
# it equal to brute force on the engine's own rules.

from libc.stdint cimport INT16_MAX, INT16_MIN, int16_t, int64_t, uint8_t, uint64_t

from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.trick cimport FOLLOW_FREE, FOLLOW_OVERTRUMP, FOLLOW_SUIT


cdef enum:
    # OpenDeal.debts has these bits for side 0, and the next ones up for side 1. A pip is counted as paid as
    # soon as the excuse is lost, and is refunded at the end if the debtor has never had one.
    POOR = 1
    DEBTOR = 4
    INFINITE = 1 << 20
    NO_CARD = 64


cdef struct Entry:
    # Bounds on what is still to be gained from the start of a trick.
    uint64_t key
    int16_t lower
    int16_t upper
    uint8_t lead  # the best one found, counted among the cards still in play
    uint8_t tricks_left


cdef struct OpenDeal:
    # One deal with every card open. The cards still in play are renumbered 0 to 63, by group and then by
    # power, so that a set is one word and a stronger card has a higher number.
    int players
    int follow
    int tricks_left
    int per_trick
    int last_trick
    int excuse  # its number, or -1
    int refund  # what a pip is worth, if a debt may yet lapse
    int forfeit  # what the excuse's side loses by playing it to the last trick
    int debts  # see POOR and DEBTOR
    int pot_left  # the points of the cards in play
    uint64_t salt
    uint64_t live
    uint64_t trumps
    uint64_t pips
    uint64_t excuse_bit
    uint64_t hands[MAX_PLAYERS]
    uint8_t side[MAX_PLAYERS]
    uint8_t next_seat[MAX_PLAYERS]
    int drawn
    int stock_size
    uint8_t stock[64]
    int16_t points[64]  # less the lowest card's, which per_trick makes up for
    uint8_t kind[64]  # equal for cards that differ only in power
    uint64_t group[64]  # the members of each card's group
    uint64_t label[64]  # a hash of the kind


cdef struct Solver:
    const RuleSpec* spec
    Entry* entries
    uint64_t entry_mask
    int64_t nodes
    int64_t next_check
    # Called at next_check, to move that on and return True, or to stop the search.
    bint (*may_continue)(Solver* solver) noexcept nogil
    void* context
    bint stopped
    OpenDeal deal


cdef struct OpenTrick:
    # The trick in progress.
    uint64_t led  # its group, or none so far
    uint64_t cards
    int size
    int best  # the winning card, or -1
    int winner
    int excuse_side
    int points


cdef inline uint64_t bit(int card) noexcept nogil:
    return <uint64_t>1 << card


cdef inline uint64_t above(int card) noexcept nogil:
    return ~<uint64_t>1 << card


cdef inline uint64_t beaters(const OpenDeal* deal, OpenTrick trick) noexcept nogil:
    """Trumps have the highest numbers."""
    if trick.best < 0:
        return ~deal.excuse_bit
    return (trick.led | deal.trumps) & above(trick.best)


cdef inline OpenTrick with_card(const OpenDeal* deal, OpenTrick trick, int seat, int card) noexcept nogil:
    if card == deal.excuse:
        trick.excuse_side = deal.side[seat]
    elif bit(card) & beaters(deal, trick):
        trick.led = trick.led if trick.led else deal.group[card]
        trick.best = card
        trick.winner = seat
    trick.cards |= bit(card)
    trick.points += deal.points[card]
    trick.size += 1
    return trick


cdef inline uint64_t choices(const OpenDeal* deal, OpenTrick trick, uint64_t hand) noexcept nogil:
    cdef uint64_t wanted = hand & trick.led
    if deal.follow == FOLLOW_FREE or not trick.led:
        return hand
    if not wanted and deal.follow != FOLLOW_SUIT:
        wanted = hand & deal.trumps
    if deal.follow == FOLLOW_OVERTRUMP and wanted & deal.trumps & above(trick.best):
        wanted &= above(trick.best)
    return wanted | (hand & deal.excuse_bit) if wanted else hand


cdef inline Entry* entries_for(Solver* solver, uint64_t key) noexcept nogil:
    """The two entries where a position may be."""
    return &solver.entries[(key >> 20) & solver.entry_mask]


cdef inline void remember(
    Entry* pair, uint64_t key, int lower, int upper, int lead, int tricks
) noexcept nogil:
    """The first of a pair keeps the deeper position, and the second takes whatever comes."""
    if pair[0].key != key and pair[0].tricks_left <= tricks:
        pair[1] = pair[0]
    pair[pair[0].key != key and pair[0].tricks_left > tricks] = Entry(
        key, max(lower, <int>INT16_MIN), min(upper, <int>INT16_MAX), lead, tricks
    )


cdef inline bint must_stop(Solver* solver) noexcept nogil:
    if solver.nodes >= solver.next_check and not solver.stopped:
        solver.stopped = not solver.may_continue(solver)
    return solver.stopped
