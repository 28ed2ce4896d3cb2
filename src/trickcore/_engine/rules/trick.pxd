# One trick: which cards may be played to it, and which card is winning.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, bits, both, either, has, is_empty, minus, nothing, overlap, pop_first
)
from trickcore._engine.rules.limits cimport MAX_BANS, MAX_TRICK_RULES


cdef enum:
    # A group is the set of cards that follow each other: groups 0 to 3 are the plain suits.
    TRUMP_GROUP = 4
    # The excuse's group, and the group led before a card has set one.
    NO_GROUP = 5
    # Each TrickRules has a Play for each trump suit, and then this one.
    NO_TRUMP_SUIT = 4
    ROWS_PER_TRICK = 5
    MAX_ROWS = ROWS_PER_TRICK * MAX_TRICK_RULES
    # Powers: 0 for the excuse, 1 to 14 within a suit, and these bases for the two kinds of trump.
    SUIT_TRUMP_POWER = 16
    FIXED_TRUMP_POWER = 32
    MAX_DUTIES = 4


cdef enum:
    # In the order of trickcore.Follow.
    FOLLOW_FREE
    FOLLOW_SUIT
    FOLLOW_SUIT_OR_TRUMP
    FOLLOW_OVERTRUMP
    FOLLOW_JASS
    FOLLOW_WIN


cdef struct Ranking:
    # How the cards stand under one trump suit.
    uint8_t group[CARD_COUNT]
    uint8_t power[CARD_COUNT]
    Bits members[NO_GROUP + 1]
    Bits owed[NO_GROUP + 1][2]  # by group led, what duties() lists if the row goes_by_lead; the rest empty
    Bits above[CARD_COUNT]  # the stronger cards of the same group


cdef struct Ban:
    Bits cards
    bint is_on_called_suit  # in place of the cards: all of that suit but the called card
    bint is_on_lead  # or else on the first trick
    Bits until  # it ends once one of these has been played


cdef struct Play:
    # One row of the rules of play. The contract selects a row, and card play reads only that.
    Ranking ranking
    int trump  # a suit, or NO_TRUMP_SUIT
    int follow
    bint spares_partner  # the duty to trump lapses while a partner is winning
    bint goes_by_lead  # the duty depends on nothing but the group led, so Ranking.owed has all of it
    Bits excuse  # the Fool, or empty
    Bits top_trump  # or empty
    Bits penalties  # the cards with negative points
    int deck_points
    int16_t points[CARD_COUNT]
    # By group led and group played: a mask of the groups that the player is shown to lack.
    uint8_t voids_shown[NO_GROUP + 1][NO_GROUP + 1]
    # A TrickRules leaves the rest blank, for a Rules to fill in.
    int points_per_trick
    int last_trick
    bint lowest_wins
    int ban_count
    Ban bans[MAX_BANS + 1]  # with one for the called suit


cdef struct Trick:
    uint8_t size
    uint8_t led
    uint8_t best  # the winning card so far, its power, and its place on the table
    uint8_t power
    uint8_t best_place
    uint8_t is_spared  # the next seat need not trump


cdef inline int with_trump(int row, int trump) noexcept nogil:
    """The row of the same TrickRules that has that trump suit."""
    return row - row % ROWS_PER_TRICK + trump


cdef inline void clear_trick(Trick* trick) noexcept nogil:
    trick.size = trick.best = trick.power = trick.best_place = trick.is_spared = 0
    trick.led = NO_GROUP


cdef inline int power_in(const Ranking* ranking, int led, int card) noexcept nogil:
    """A card's power in a trick: none unless it follows, trumps or sets the group."""
    cdef int group = ranking.group[card]
    return ranking.power[card] * ((group == led) | (group == TRUMP_GROUP) | (led == NO_GROUP))


cdef inline bint would_win(const Ranking* ranking, const Trick* trick, int card) noexcept nogil:
    return power_in(ranking, trick.led, card) > trick.power


cdef inline void lay(const Ranking* ranking, Trick* trick, int card) noexcept nogil:
    cdef int power = power_in(ranking, trick.led, card)
    # All ones if the card takes the lead. Masks, because a branch here is a coin toss.
    cdef int wins = -<int>(power > trick.power)
    cdef int group = ranking.group[card]
    trick.best ^= (trick.best ^ card) & wins
    trick.power ^= (trick.power ^ power) & wins
    trick.best_place ^= (trick.best_place ^ trick.size) & wins
    trick.led = group if trick.led == NO_GROUP else trick.led
    trick.size += 1


cdef inline void note_partner(const Play* row, Trick* trick, bint is_partner_winning) noexcept nogil:
    """For the seat that plays next."""
    trick.is_spared = row.spares_partner and is_partner_winning and trick.led < TRUMP_GROUP


cdef inline int jass_duties(const Play* row, const Trick* trick, Bits* wanted) noexcept nogil:
    cdef int group
    wanted[0] = minus(row.ranking.members[trick.led], row.top_trump)
    if trick.led == TRUMP_GROUP or row.ranking.group[trick.best] != TRUMP_GROUP:
        return 1
    wanted[1] = nothing()  # any plain card, before a trump that loses
    for group in range(TRUMP_GROUP):
        wanted[1] = either(wanted[1], row.ranking.members[group])
    return 2


cdef inline int duties(const Play* row, const Trick* trick, Bits* wanted) noexcept nogil:
    """Lists the sets to play from, most binding first: a hand must use the first that it can, unless it plays
    one of always_allowed()."""
    cdef int size = 0
    if row.follow == FOLLOW_FREE or trick.led == NO_GROUP:
        return 0
    if row.follow == FOLLOW_JASS:
        return jass_duties(row, trick, wanted)
    if trick.led != TRUMP_GROUP:
        if row.follow == FOLLOW_WIN and row.ranking.group[trick.best] == trick.led:
            wanted[0] = row.ranking.above[trick.best]
            size = 1
        wanted[size] = row.ranking.members[trick.led]
        size += 1
        if row.follow == FOLLOW_SUIT or trick.is_spared:
            return size
    if row.follow >= FOLLOW_OVERTRUMP and row.ranking.group[trick.best] == TRUMP_GROUP:
        wanted[size] = row.ranking.above[trick.best]
        size += 1
    wanted[size] = row.ranking.members[TRUMP_GROUP]
    return size + 1


cdef inline Bits always_allowed(const Play* row, const Trick* trick) noexcept nogil:
    """The excuse; and in Jass, any trump that would be winning."""
    if row.follow != FOLLOW_JASS:
        return row.excuse
    if row.ranking.group[trick.best] == TRUMP_GROUP:
        return either(row.excuse, row.ranking.above[trick.best])
    return either(row.excuse, row.ranking.members[TRUMP_GROUP])


cdef inline Bits narrowed(const Play* row, Bits hand, Bits wanted, Bits otherwise) noexcept nogil:
    cdef uint64_t able = -<uint64_t>overlap(hand, wanted)
    cdef Bits chosen = both(hand, either(wanted, row.excuse))
    return either(both(chosen, bits(able, able)), minus(otherwise, bits(able, able)))


cdef inline Bits playable(const Play* row, const Trick* trick, Bits hand) noexcept nogil:
    cdef Bits wanted[MAX_DUTIES]
    cdef const Bits* owed = row.ranking.owed[trick.led]
    cdef int i
    if row.follow == FOLLOW_FREE:
        return hand
    # Whether a hand can follow is a coin toss, so these two ways have no branch.
    if row.follow == FOLLOW_SUIT:
        return narrowed(row, hand, owed[0], hand)
    if row.goes_by_lead:
        return narrowed(row, hand, owed[0], narrowed(row, hand, owed[1], hand))
    for i in range(duties(row, trick, wanted)):
        if overlap(hand, wanted[i]):
            return both(hand, either(wanted[i], always_allowed(row, trick)))
    return hand


cdef inline Bits ruled_out_by(const Play* row, const Trick* trick, int card) noexcept nogil:
    """The cards that a hand cannot hold if this card is a legal play from it."""
    cdef Bits wanted[MAX_DUTIES]
    cdef Bits lacking = nothing()
    cdef int i
    for i in range(duties(row, trick, wanted)):
        if has(either(wanted[i], always_allowed(row, trick)), card):
            break
        lacking = either(lacking, wanted[i])
    return lacking


cdef inline Bits choices_beside(const Play* row, const Trick* trick, int card) noexcept nogil:
    """The cards that are legal from any hand from which this one is; or, with no duty, every bit. It is not
    the excuse, and the duty is not that of Jass."""
    cdef Bits wanted[MAX_DUTIES]
    cdef int i
    for i in range(duties(row, trick, wanted)):
        if has(wanted[i], card):
            return either(wanted[i], row.excuse)
    return bits(~<uint64_t>0, ~<uint64_t>0)


cdef inline int points_of(const Play* row, Bits cards) noexcept nogil:
    cdef int total = 0
    while not is_empty(cards):
        total += row.points[pop_first(&cards)]
    return total
