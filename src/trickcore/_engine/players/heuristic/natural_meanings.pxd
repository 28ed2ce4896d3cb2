# What a natural bid says: that the hand has some length in that suit, and that with what its partner has
# shown the side is strong enough for the contract. There are no conventions. A strength here is a share of
# the deck's high-card points, with 4, 3, 2 and 1 for the top cards of a suit.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport UNKNOWN, Bits, both, count, is_empty, pop_first
from trickcore._engine.rules.ladder cimport auction_of, list_calls
from trickcore._engine.rules.spec cimport (
    AUCTION, MAX_MOVES, MAX_PLAYERS, RuleSpec, Target, seat_after, stage_index, word_for
)
from trickcore._engine.rules.state cimport State, allied
from trickcore._engine.rules.trick cimport NO_TRUMP_SUIT, ROWS_PER_TRICK, Ranking


cdef struct Shown:
    # By one seat's calls, or by those of its partners together.
    bint has_bid
    float strength  # at least
    float ceiling  # at most
    int lengths[NO_TRUMP_SUIT]  # of each suit that it has bid, at least; otherwise 0


cdef struct Bidding:
    Shown shown[MAX_PLAYERS]
    int standing  # the highest bid so far, or UNKNOWN
    int bidder
    bint is_forcing  # the bidder may be much stronger, so its partner should not pass
    float average  # of one hand's strength
    int suit_size
    int biddable  # the fewest cards in a suit that is bid
    int usual_length  # that a partner is counted on for in any suit
    int fit  # the fewest cards that make a suit a side's trumps


cdef inline bint bids_naturally(const RuleSpec* spec) noexcept nogil:
    return spec.tables.aims.has_natural_bids


cdef inline const Target* target_of(const RuleSpec* spec, int offer) noexcept nogil:
    return &spec.tables.aims.targets[word_for(spec, offer).rank - 1]


cdef inline int strain_of(const RuleSpec* spec, int offer) noexcept nogil:
    return word_for(spec, offer).play % ROWS_PER_TRICK


cdef inline float strength_of(const Ranking* ranking, Bits cards) noexcept nogil:
    cdef int points = 0
    while not is_empty(cards):
        points += max(4 - count(ranking.above[pop_first(&cards)]), 0)
    return <float>points / 40


cdef inline float trump_gain(const Bidding* bidding, int trumps) noexcept nogil:
    """The part of its losers that a side saves with that many trumps. Eight of 13 are worth about a trick."""
    return max(<float>1.3 * trumps / bidding.suit_size - <float>0.59, <float>0)


cdef inline float share_with(float strength, float gain) noexcept nogil:
    """Of the tricks. The slope is the usual one, by which 25 points make nine of 13 about half the time."""
    cdef float share = <float>0.5 + <float>1.23 * (strength - <float>0.5)
    return share + gain * (1 - share)


cdef inline float strength_for(float share, float gain) noexcept nogil:
    """The other way round."""
    return <float>0.5 + ((share - gain) / (1 - gain) - <float>0.5) / <float>1.23


cdef inline float strength_to_open(const RuleSpec* spec, const Bidding* bidding, int offer) noexcept nogil:
    """12 points at the first level, and 15 in no-trumps. An overcall may be one level higher."""
    cdef int level = target_of(spec, offer).level
    if strain_of(spec, offer) == NO_TRUMP_SUIT:
        return bidding.average * (<float>1.49 + <float>0.5 * level)
    return bidding.average * (<float>1.19 + <float>0.3 * max(level - 1, 0))


cdef inline int length_to_open(const Bidding* bidding) noexcept nogil:
    return bidding.biddable + (bidding.standing != UNKNOWN)


cdef inline bint is_cheapest(const RuleSpec* spec, const Bidding* bidding, int offer) noexcept nogil:
    """Of those in its strain that beat the standing bid."""
    cdef int below = target_of(spec, offer).rank_below
    return below == 0 or (bidding.standing != UNKNOWN and below <= word_for(spec, bidding.standing).rank)


cdef inline Shown shown_by_partners(
    const RuleSpec* spec, const State* state, const Bidding* bidding, int seat
) noexcept nogil:
    cdef Shown together
    cdef int other, suit
    memset(&together, 0, sizeof(Shown))
    for other in range(spec.players):
        if other != seat and allied(state, seat, other):
            together.has_bid |= bidding.shown[other].has_bid
            together.strength += max(bidding.shown[other].strength, <float>0.3 * bidding.average)
            for suit in range(NO_TRUMP_SUIT):
                together.lengths[suit] += max(bidding.shown[other].lengths[suit], bidding.usual_length)
    return together


cdef inline bint must_answer(const State* state, const Bidding* bidding, int seat) noexcept nogil:
    return bidding.is_forcing and bidding.bidder != seat and allied(state, seat, bidding.bidder)


cdef inline bint read_later_bid(
    const RuleSpec* spec, const State* state, Bidding* bidding, int seat, int offer
) noexcept nogil:
    """For a side that has already bid. Returns whether it is forcing, as a new suit is."""
    cdef Shown partners = shown_by_partners(spec, state, bidding, seat)
    cdef Shown* own = &bidding.shown[seat]
    cdef int suit = strain_of(spec, offer)
    cdef bint is_least = is_cheapest(spec, bidding, offer)
    cdef bint is_new = False
    cdef float gain = 0
    if suit != NO_TRUMP_SUIT:
        if partners.lengths[suit] >= bidding.biddable or not is_least:
            own.lengths[suit] = max(own.lengths[suit], bidding.fit - partners.lengths[suit])
        else:
            is_new = not own.lengths[suit]
            own.lengths[suit] = max(own.lengths[suit] + 1, bidding.biddable)
        gain = trump_gain(bidding, max(own.lengths[suit] + partners.lengths[suit], bidding.fit - 1))
    if is_least and must_answer(state, bidding, seat):
        return False
    own.strength = max(own.strength, strength_for(target_of(spec, offer).share, gain) - partners.strength)
    own.ceiling = 1 if is_new else own.strength + bidding.average / 2
    return is_new and word_for(spec, offer).rank < spec.tables.aims.first_bonus


cdef inline void read_bid(
    const RuleSpec* spec, const State* state, Bidding* bidding, int seat, int offer
) noexcept nogil:
    cdef Shown* own = &bidding.shown[seat]
    cdef int suit = strain_of(spec, offer)
    if own.has_bid or shown_by_partners(spec, state, bidding, seat).has_bid:
        bidding.is_forcing = read_later_bid(spec, state, bidding, seat, offer)
    else:
        own.strength, bidding.is_forcing = strength_to_open(spec, bidding, offer), False
        if suit == NO_TRUMP_SUIT:
            own.ceiling = own.strength + bidding.average / 4
        else:
            own.lengths[suit] = length_to_open(bidding)
    own.has_bid, bidding.standing, bidding.bidder = True, offer, seat


cdef inline void read_pass(
    const RuleSpec* spec, const State* state, Bidding* bidding, int seat
) noexcept nogil:
    """It says most where the seat could have opened, or answered an opening, at the first level."""
    cdef Shown* own = &bidding.shown[seat]
    if bidding.standing == UNKNOWN:
        own.ceiling = strength_to_open(spec, bidding, auction_of(spec).offers[0])
    elif not own.has_bid and allied(state, seat, bidding.bidder):
        if not target_of(spec, bidding.standing).level:
            own.ceiling = min(own.ceiling, <float>0.8 * bidding.average)


cdef inline void read_bidding(const RuleSpec* spec, const State* state, Bidding* bidding) noexcept nogil:
    cdef uint8_t calls[MAX_MOVES]
    cdef int seat = state.openers[stage_index(spec, AUCTION)]
    cdef int i
    memset(bidding, 0, sizeof(Bidding))
    bidding.standing, bidding.average = UNKNOWN, <float>1 / spec.players
    bidding.suit_size = max(spec.deck_size // 4, 1)
    bidding.biddable = spec.hand_size // 4 + 1
    bidding.usual_length = max(bidding.biddable - 2, 0)
    bidding.fit = 2 * bidding.biddable - (spec.hand_size % 4 == 0)
    for i in range(spec.players):
        bidding.shown[i].ceiling = 1
    list_calls(spec, state, calls)
    for i in range(state.ladder_calls):
        if calls[i] == spec.pass_move:
            read_pass(spec, state, bidding, seat)
        elif word_for(spec, calls[i]).rank:
            read_bid(spec, state, bidding, seat, calls[i])
        seat = seat_after(spec, seat, 1)


cdef inline float misfit(const RuleSpec* spec, const Bidding* bidding, int seat, Bits hand) noexcept nogil:
    """By how many high-card points a hand differs from what its seat has shown. A missing card counts two."""
    cdef const Ranking* ranking = &spec.tables.plays[<int>NO_TRUMP_SUIT].ranking
    cdef const Shown* shown = &bidding.shown[seat]
    cdef float strength = strength_of(ranking, hand)
    cdef float points = 40 * max(shown.strength - strength, strength - shown.ceiling, <float>0)
    cdef int suit
    for suit in range(NO_TRUMP_SUIT):
        points += 2 * max(shown.lengths[suit] - count(both(hand, ranking.members[suit])), 0)
    return points
