# The solver's compact copy of a deal and of the rules of play, and its memory of positions. The tests hold
# it equal to brute force on the engine's own rules.

from libc.stdint cimport INT16_MAX, INT16_MIN, int16_t, int64_t, uint8_t, uint16_t, uint64_t

from trickcore._engine.base.bits cimport CARD_COUNT, Bits, highest_bit, lowest_bit, popcount
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.trick cimport FOLLOW_FREE, FOLLOW_OVERTRUMP, FOLLOW_SUIT, Play
from trickcore._engine.solver.patterns cimport Patterns
from trickcore._engine.solver.transpositions cimport Transpositions


cdef enum:
    # OpenDeal.debts has these bits for side 0, and the next ones up for side 1. A pip is counted as paid as
    # soon as the excuse is lost, and is refunded at the end if the debtor has never had one.
    POOR = 1
    DEBTOR = 4
    INFINITE = 1 << 20
    REFUTATION_BITS = 14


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
    bint spares_partner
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
    uint64_t unled  # the cards that may not be led, for as long as every one of the next is in play
    uint64_t unbroken
    uint64_t hands[MAX_PLAYERS]
    uint8_t side[MAX_PLAYERS]
    uint8_t next_seat[MAX_PLAYERS]
    uint64_t seat_factor[MAX_PLAYERS]
    int drawn
    int stock_size
    uint8_t stock[64]
    uint8_t card_id[64]
    int16_t points[64]  # less the lowest card's, which per_trick makes up for
    uint64_t alike[64]  # the cards that differ from each only in power
    uint64_t like_the_last  # the cards that differ in that way from the one just below
    uint64_t group[64]  # the members of each card's group
    uint64_t suits[4]  # the members of each plain group
    # A hash of the card's kind: a run of such cards, with no other between them in the deck.
    uint64_t label[64]
    # These describe the start of the trick, and only the general search keeps them.
    uint64_t shape  # a sum of a hash of the kind and the holder of each card
    uint64_t owners[4]  # by place among the cards in play: the three bits of the seat, and one for the stock


cdef struct Weights:
    # What each thing adds to the promise of a card.
    int trick  # its side takes the trick; as much is taken off if it does not
    int point  # likewise, each point of the trick
    int beats  # it is the best card so far
    int rank  # each card of its group up to it
    int trump
    int trump_point
    int length  # each card of its group in the hand
    int lowest  # it is the lowest of those
    int excuse
    int reply  # each card that an opponent may answer with
    int history  # the most that a card can earn by settling other positions


cdef struct Solver:
    const RuleSpec* spec
    Weights weights[2]  # for a lead and for a later card, as is the history
    int history[2][MAX_PLAYERS][64]
    uint16_t refutations[1 << REFUTATION_BITS]  # see refutations.pxd
    int draw_worth[64]  # to side 0, of a trick's draws; by the cards drawn before them plus the trick's taker
    # Where a deal may end early, what one side loses need not go to the other. To search for side 1's total,
    # side 0's is then taken to be the rest of `whole`.
    bint counts_side_1
    int whole
    int sign  # with -1, the points are negated, and so each side plays for the fewest
    bint has_transpositions
    Transpositions transpositions
    int first_condition  # of the nodes
    int row_of_alike  # or -1
    Bits alike[CARD_COUNT]  # see engine_moves.pxd
    int last_cutoff  # the card that last settled a position
    int likely_move  # after exact_total, the card that probably reaches the total
    Patterns patterns
    uint8_t run_of[CARD_COUNT]  # by card, the same for those of one kind
    const Play* row_of_runs  # or NULL, before the first deal
    Entry* entries  # in place of the patterns, for three_cards.pxd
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
    uint64_t shape  # what they add to OpenDeal.shape
    int size
    int best  # the winning card, or -1
    int winner
    int excuse_side
    int points


cdef struct Bound:
    # A value is a lower bound if it reaches the search's target, and otherwise an upper one.
    int value
    # By place among the cards in play at the start of the trick, those whose ranks it rests on. In each
    # group, it holds however the seats exchange like cards below the lowest of these.
    uint64_t decisive


cdef inline uint64_t bit(int card) noexcept nogil:
    return <uint64_t>1 << card


cdef inline uint64_t above(int card) noexcept nogil:
    return ~<uint64_t>1 << card


cdef inline int place_of(const OpenDeal* deal, int card) noexcept nogil:
    return popcount(deal.live & (bit(card) - 1))


cdef inline uint64_t place_bit(const OpenDeal* deal, int card) noexcept nogil:
    return bit(place_of(deal, card))


cdef inline uint64_t places_of_group(const OpenDeal* deal, uint64_t group) noexcept nogil:
    """The group has a card in play."""
    return (bit(place_of(deal, highest_bit(group & deal.live))) << 1) - place_bit(deal, lowest_bit(group))


cdef inline uint64_t shape_of(const OpenDeal* deal, int seat, int card) noexcept nogil:
    return deal.label[card] * deal.seat_factor[seat]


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
    trick.shape += shape_of(deal, seat, card)
    trick.points += deal.points[card]
    trick.size += 1
    return trick


cdef inline uint64_t choices(const OpenDeal* deal, OpenTrick trick, uint64_t hand) noexcept nogil:
    cdef uint64_t wanted = hand & trick.led
    cdef uint64_t winners
    if deal.follow == FOLLOW_FREE or not trick.led:
        return hand
    if not wanted and deal.follow != FOLLOW_SUIT:
        wanted = hand & deal.trumps
    if deal.follow >= FOLLOW_OVERTRUMP:
        winners = wanted & above(trick.best) & (deal.trumps if deal.follow == FOLLOW_OVERTRUMP else wanted)
        wanted = winners if winners else wanted
    return wanted | (hand & deal.excuse_bit) if wanted else hand


cdef inline uint64_t banned_leads(const OpenDeal* deal) noexcept nogil:
    return 0 if deal.unbroken & ~deal.live else deal.unled


cdef inline bint may_be_spared(const OpenDeal* deal, OpenTrick trick, uint64_t hand) noexcept nogil:
    """Whether the hand could play anything, if its side were winning."""
    return deal.spares_partner and trick.led & ~deal.trumps != 0 and not hand & trick.led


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
