# The heuristic's calls where partners may answer each other. It shows new suits until it finds a fit, and
# then bids as high as its own strength and its partner's allow: see natural_meanings.pxd.

from trickcore._engine.base.bits cimport UNKNOWN, Bits, both, count
from trickcore._engine.players.heuristic.contracts cimport best_bid
from trickcore._engine.players.heuristic.natural_meanings cimport (
    Bidding, Shown, is_cheapest, length_to_open, must_answer, read_bidding, share_with, shown_by_partners,
    strain_of, strength_of, strength_to_open, target_of, trump_gain
)
from trickcore._engine.rules.moves cimport Moves, call_moves, has_move, has_moves, pop_move
from trickcore._engine.rules.spec cimport RuleSpec, Stage, Target, word_for
from trickcore._engine.rules.state cimport State, allied
from trickcore._engine.rules.trick cimport NO_TRUMP_SUIT, Ranking


cdef struct Partnership:
    # What the seat to move knows of its side.
    Bidding bidding
    Shown partners
    Bits hand
    float strength  # its own
    int lengths[NO_TRUMP_SUIT]  # likewise
    bint may_play_no_trumps


cdef inline void size_up(const RuleSpec* spec, const State* state, Partnership* side) noexcept nogil:
    """No-trumps need a high card in each suit that an opponent has bid."""
    cdef const Ranking* ranking = &spec.tables.plays[<int>NO_TRUMP_SUIT].ranking
    cdef Bits cards
    cdef int suit, seat
    read_bidding(spec, state, &side.bidding)
    side.partners = shown_by_partners(spec, state, &side.bidding, state.turn)
    side.hand, side.may_play_no_trumps = state.hands[state.turn], True
    side.strength = strength_of(ranking, side.hand)
    for suit in range(NO_TRUMP_SUIT):
        cards = both(side.hand, ranking.members[suit])
        side.lengths[suit] = count(cards)
        for seat in range(spec.players):
            if not allied(state, seat, state.turn) and side.bidding.shown[seat].lengths[suit]:
                side.may_play_no_trumps &= strength_of(ranking, cards) >= <float>0.05


cdef inline int trumps_of(const Partnership* side, int suit) noexcept nogil:
    return 0 if suit == NO_TRUMP_SUIT else side.lengths[suit] + side.partners.lengths[suit]


cdef inline bint can_make(
    const RuleSpec* spec, const Partnership* side, int offer, int trumps, float hope
) noexcept nogil:
    """`hope` is strength beyond what the partners have promised."""
    cdef float strength = strength_of(&spec.tables.plays[word_for(spec, offer).play].ranking, side.hand)
    cdef float gain = trump_gain(&side.bidding, trumps)
    return share_with(strength + side.partners.strength + hope, gain) >= target_of(spec, offer).share


cdef inline bint is_balanced(const Partnership* side) noexcept nogil:
    cdef int suit
    for suit in range(NO_TRUMP_SUIT):
        if not side.bidding.usual_length <= side.lengths[suit] <= side.bidding.biddable + 1:
            return False
    return True


cdef inline int opening_bid(const RuleSpec* spec, const Partnership* side, Moves offers) noexcept nogil:
    """No-trumps with a balanced hand of just that strength, or else the longest suit; or UNKNOWN."""
    cdef int longest = length_to_open(&side.bidding) - 1
    cdef int best = UNKNOWN
    cdef float spare
    cdef int offer, suit
    while has_moves(offers):
        offer = pop_move(&offers)
        suit, spare = strain_of(spec, offer), side.strength - strength_to_open(spec, &side.bidding, offer)
        if spare < 0:
            continue
        if suit != NO_TRUMP_SUIT:
            if side.lengths[suit] > longest and is_cheapest(spec, &side.bidding, offer):
                longest, best = side.lengths[suit], offer
        elif spare < side.bidding.average / 4 and is_balanced(side) and side.may_play_no_trumps:
            return offer
    return best


cdef inline bint is_playable(const Partnership* side, int suit) noexcept nogil:
    if suit == NO_TRUMP_SUIT:
        return side.may_play_no_trumps and side.partners.has_bid
    return trumps_of(side, suit) >= side.bidding.fit


cdef inline int best_contract(
    const RuleSpec* spec, const State* state, const Partnership* side, Moves offers
) noexcept nogil:
    """The one that pays most of those that the side should make, or UNKNOWN. Short of a bonus, a higher bid
    tells the partner of more strength. Past one, it has a point only as the cheapest way to compete."""
    cdef const Bidding* bidding = &side.bidding
    cdef bint is_ours = allied(state, state.turn, bidding.bidder)
    cdef bint is_settled = is_ours and is_playable(side, strain_of(spec, bidding.standing))
    cdef float most = target_of(spec, bidding.standing).payoff if is_settled or (
        is_ours and target_of(spec, bidding.standing).bonuses
    ) else 0
    cdef int best = UNKNOWN
    cdef const Target* target
    cdef float hope
    cdef int offer, suit
    while has_moves(offers):
        offer = pop_move(&offers)
        suit, target = strain_of(spec, offer), target_of(spec, offer)
        if target.payoff <= most or not is_playable(side, suit):
            continue
        if target.bonuses and not target.adds_bonus and (is_ours or not is_cheapest(spec, bidding, offer)):
            continue
        hope = <float>0.15 * bidding.average if target.adds_bonus and target.bonuses == 1 else 0
        if can_make(spec, side, offer, trumps_of(side, suit), hope):
            most, best = target.payoff, offer
    return best


cdef inline bint has_fit_as_good(const RuleSpec* spec, const Partnership* side, int suit) noexcept nogil:
    """Whether a suit that the partners have bid fits, and pays as well as that one."""
    cdef const float* payoffs = &spec.tables.aims.least_payoffs[0]
    cdef int other
    for other in range(NO_TRUMP_SUIT):
        if side.partners.lengths[other] > side.bidding.usual_length and is_playable(side, other):
            if payoffs[other] >= payoffs[suit]:
                return True
    return False


cdef inline int cheapest_suit(
    const RuleSpec* spec, const State* state, const Partnership* side, Moves offers, bint is_new
) noexcept nogil:
    """The longest that the seat has yet to bid; or if not `is_new`, that is longer than it has shown. A seat
    that has to answer needs no more strength for it, unless it must go up a level. It may be UNKNOWN."""
    cdef const Bidding* bidding = &side.bidding
    cdef const Shown* own = &bidding.shown[state.turn]
    cdef bint is_forced = must_answer(state, bidding, state.turn)
    cdef int free_level = max(target_of(spec, bidding.standing).level, 1) if is_forced else -1
    cdef int longest = bidding.biddable - 1
    cdef int best = UNKNOWN
    cdef int offer, suit
    while has_moves(offers):
        offer = pop_move(&offers)
        suit = strain_of(spec, offer)
        if suit == NO_TRUMP_SUIT or not is_cheapest(spec, bidding, offer):
            continue
        if word_for(spec, offer).rank >= spec.tables.aims.first_bonus or is_new != (not own.lengths[suit]):
            continue
        if side.lengths[suit] <= max(longest, own.lengths[suit]) or side.partners.lengths[suit] > longest:
            continue
        if target_of(spec, offer).level <= free_level or can_make(spec, side, offer, bidding.fit - 1, 0):
            if not has_fit_as_good(spec, side, suit):
                longest, best = side.lengths[suit], offer
    return best


cdef inline int least_answer(
    const RuleSpec* spec, const State* state, const Partnership* side, Moves offers
) noexcept nogil:
    """To a forcing bid, with nothing to spare: a raise, another suit, the same suit again, or no-trumps."""
    cdef Moves left = offers
    cdef int no_trumps = UNKNOWN
    cdef int offer, suit
    while has_moves(left):
        offer = pop_move(&left)
        suit = strain_of(spec, offer)
        if is_cheapest(spec, &side.bidding, offer):
            if suit == strain_of(spec, side.bidding.standing) and is_playable(side, suit):
                return offer
            no_trumps = offer if suit == NO_TRUMP_SUIT else no_trumps
    offer = cheapest_suit(spec, state, side, offers, True)
    offer = cheapest_suit(spec, state, side, offers, False) if offer == UNKNOWN else offer
    return no_trumps if offer == UNKNOWN else offer


cdef inline int later_bid(
    const RuleSpec* spec, const State* state, const Partnership* side, Moves offers
) noexcept nogil:
    cdef int contract = best_contract(spec, state, side, offers)
    cdef int new_suit = UNKNOWN
    if must_answer(state, &side.bidding, state.turn):
        if contract == UNKNOWN or is_cheapest(spec, &side.bidding, contract):
            if contract == UNKNOWN or not target_of(spec, contract).bonuses:
                return least_answer(spec, state, side, offers)
    elif side.partners.has_bid:
        new_suit = cheapest_suit(spec, state, side, offers, True)
    return contract if new_suit == UNKNOWN else new_suit


cdef inline bint should_double(const RuleSpec* spec, const Partnership* side) noexcept nogil:
    """If even with a good fit the bidders should fall short by two tricks of 13."""
    cdef const Bidding* bidding = &side.bidding
    cdef bint has_trumps = strain_of(spec, bidding.standing) != NO_TRUMP_SUIT
    cdef float gain = trump_gain(bidding, bidding.fit + 1 if has_trumps else 0)
    cdef float share = share_with(1 - side.strength - side.partners.strength, gain)
    return target_of(spec, bidding.standing).share - share >= <float>0.15


cdef inline int natural_call(
    const RuleSpec* spec, const State* state, const Stage* stage, Moves legal
) noexcept nogil:
    cdef Moves offers = call_moves(both(legal.calls, stage.calls))
    cdef Partnership side
    cdef int offer
    size_up(spec, state, &side)
    if side.partners.has_bid or side.bidding.shown[state.turn].has_bid:
        offer = later_bid(spec, state, &side, offers)
    else:
        offer = opening_bid(spec, &side, offers)
    if offer != UNKNOWN:
        return offer
    if has_move(legal, stage.first_double) and should_double(spec, &side):
        return stage.first_double
    return spec.pass_move if has_move(legal, spec.pass_move) else best_bid(spec, state, stage, legal)
