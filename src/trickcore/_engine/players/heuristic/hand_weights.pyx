"""Finds out what a soloist's cards are worth under a rule set, by playing some deals.

In each, the first seat that may bid does so whatever it holds, with any offer that treats the stock as the
lowest does. The weights are then fitted by least squares, from its hand to the share that its side took.
"""

from libc.string cimport memset

from trickcore._engine.base.bits cimport UNKNOWN, Bits, count, has, is_empty
from trickcore._engine.base.rng cimport Rng, below, seed_rng
from trickcore._engine.players.heuristic.bidding cimport describe_hand, share_forgone
from trickcore._engine.players.heuristic.choice cimport heuristic_move
from trickcore._engine.players.heuristic.contracts cimport shapes_contract
from trickcore._engine.rules.deal cimport Dealing, deal_shuffled, legal_moves, play
from trickcore._engine.rules.ladder cimport auction_of
from trickcore._engine.rules.moves cimport Moves, has_move
from trickcore._engine.rules.score cimport total_of_side, whole_total
from trickcore._engine.rules.spec cimport (
    BIDDING, HAND_FEATURES, MAX_PLAYERS, NOBODY, OVER, HandWeights, RuleSpec, Stage, default_dealer, word_for
)
from trickcore._engine.rules.state cimport State, allied, is_thrown_in, play_of, side_of, winner_of

cdef enum:
    DEALS = 1024
    SWEEPS = 200

cdef double PULL = 1e-4  # towards the first guess, which a feature keeps if it hardly varies


cdef struct Moments:
    double deals
    double share
    double features[<int>HAND_FEATURES]
    double with_share[<int>HAND_FEATURES]
    double with_each[<int>HAND_FEATURES][<int>HAND_FEATURES]


cdef int forced_move(const RuleSpec* spec, const State* state, Rng* rng) noexcept nogil:
    cdef const Stage* auction = auction_of(spec)
    cdef Moves legal = legal_moves(spec, state)
    cdef bint is_like_lowest
    cdef int offer
    if state.phase == BIDDING and state.top_bidder == NOBODY and has_move(legal, auction.offers[0]):
        offer = auction.offers[below(rng, count(auction.calls))]
        is_like_lowest = word_for(spec, offer).stock_side == word_for(spec, auction.offers[0]).stock_side
        return offer if is_like_lowest and has_move(legal, offer) else auction.offers[0]
    return spec.pass_move if has_move(legal, spec.pass_move) else heuristic_move(spec, state)


cdef double share_taken(const RuleSpec* spec, const State* ending) noexcept nogil:
    """Of the points; or where there are none, of the tricks."""
    cdef int soloist = ending.contract.soloist
    cdef int whole = whole_total(spec, play_of(spec, ending))
    cdef int tricks = 0
    cdef int trick
    if whole:
        return total_of_side(spec, ending, side_of(ending, soloist)) / <double>whole
    for trick in range(ending.tricks_done):
        tricks += allied(ending, soloist, winner_of(ending, trick))
    return tricks / <double>spec.trick_count


cdef void play_deal(const RuleSpec* spec, Rng* rng, Moments* sums) noexcept nogil:
    cdef float features[<int>HAND_FEATURES]
    cdef Bits hands[MAX_PLAYERS]  # when each seat last spoke. A skipped auction leaves them empty
    cdef State state
    cdef int i, j
    memset(hands, 0, sizeof(hands))
    deal_shuffled(spec, &state, rng, Dealing(default_dealer(spec), NULL))
    while state.phase != OVER:
        if state.phase == BIDDING:
            hands[state.turn] = state.hands[state.turn]
        play(spec, &state, forced_move(spec, &state, rng))
    cdef int soloist = state.contract.soloist
    if soloist == NOBODY or is_empty(hands[soloist]) or is_thrown_in(spec, &state):
        return
    cdef Bits hand = hands[soloist]
    cdef int called = UNKNOWN if has(hand, state.contract.called) else state.contract.called
    cdef double share = share_taken(spec, &state) + share_forgone(spec, called)
    describe_hand(spec, hand, state.contract.play, called, features)
    sums.deals += 1
    sums.share += share
    for i in range(HAND_FEATURES):
        sums.features[i] += features[i]
        sums.with_share[i] += features[i] * share
        for j in range(HAND_FEATURES):
            sums.with_each[i][j] += <double>features[i] * features[j]


cdef HandWeights fit_hand_weights(const RuleSpec* spec) noexcept nogil:
    """It solves for one weight at a time, over and over, which is the method of Gauss and Seidel."""
    cdef double weights[<int>HAND_FEATURES]
    cdef HandWeights found = spec.tables.aims.hand_weights
    cdef double wanted, own, covariance
    cdef Moments sums
    cdef Rng rng
    cdef int i, j
    memset(&sums, 0, sizeof(sums))
    seed_rng(&rng, 0)
    for _ in range(0 if shapes_contract(spec) else <int>DEALS):
        play_deal(spec, &rng, &sums)
    if not sums.deals:
        return found
    for i in range(HAND_FEATURES):
        weights[i] = found.by_feature[i]
    for _ in range(SWEEPS):
        for i in range(HAND_FEATURES):
            wanted = (sums.with_share[i] - sums.features[i] * sums.share / sums.deals) / sums.deals
            own = PULL
            for j in range(HAND_FEATURES):
                covariance = (
                    (sums.with_each[i][j] - sums.features[i] * sums.features[j] / sums.deals) / sums.deals
                )
                own += covariance if i == j else 0
                wanted -= 0 if i == j else covariance * weights[j]
            weights[i] = (wanted + PULL * found.by_feature[i]) / own
    found.of_no_cards = sums.share / sums.deals
    for i in range(HAND_FEATURES):
        found.by_feature[i] = weights[i]
        found.of_no_cards -= weights[i] * sums.features[i] / sums.deals
    return found
