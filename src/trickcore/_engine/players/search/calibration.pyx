"""Corrects a chance that the search found.

The search takes the other seats to play as a policy would, or with slips. It also picks the best of several
noisy figures. So it is too sure, and often too hopeful. The trainer measures that in Expert's own games, and
leaves a weight in the model for each of a few terms.
"""

from libc.math cimport sqrt

from trickcore._engine.base.bits cimport popcount
from trickcore._engine.base.maths cimport logarithm, logistic
from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.rules.ladder cimport is_bid
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, FIXED_SIDES, LADDER, NOBODY, RuleSpec, stage_at, uses
)
from trickcore._engine.rules.stage_kind cimport StageKind, open_kind
from trickcore._engine.rules.state cimport State, allied, decider_of

cdef enum:
    # Where the terms of each kind begin. The first ones add to the log of the odds, and these to its slope.
    SLOPES = 10
    BEND = 15  # adds to the slope near an even chance, and hardly at all near a sure one

cdef double MARGIN = 0.002  # so that a chance of 0 or 1 has finite odds
cdef double LEAST_SLOPE = 0.1  # so that the moves keep their order


cdef struct Terms:
    double log_odds
    double sizes[CALIBRATION_TERMS]


cdef struct PlaceInAuction:
    # A soloist and its opponents are misjudged in different ways. These hint at which the seat will be.
    bint bids
    bint bids_last  # all the others have passed
    bint stays_ahead  # it leaves the highest bid to its own side
    bint is_opposed  # another side holds that


cdef PlaceInAuction place_in_auction(const RuleSpec* spec, const State* view, int move) noexcept nogil:
    if view.phase != BIDDING or stage_at(spec, view.stage).kind != AUCTION:
        return PlaceInAuction(False, False, False, False)
    cdef bint bids = is_bid(spec, move)
    cdef bint is_last = not uses(spec, LADDER) and popcount(view.out_of_auction) == spec.players - 1
    cdef bint has_bid = view.top_bidder != NOBODY
    cdef bint is_ours = view.top_bidder == view.turn or (
        has_bid and uses(spec, FIXED_SIDES) and allied(view, view.turn, view.top_bidder)
    )
    return PlaceInAuction(bids, bids and is_last, is_ours and not bids, has_bid and not is_ours)


cdef Terms terms_of(const RuleSpec* spec, const State* view, Forecast forecast) noexcept nogil:
    cdef double chance = min(max(forecast.chance, 0.0), 1.0)
    cdef double left = 1 - view.tricks_done / <double>spec.trick_count
    cdef bint is_soloist = decider_of(spec, view) == view.contract.soloist
    cdef const StageKind* kind = open_kind(spec, view)
    cdef bint bids_or_passes = view.phase == BIDDING or (kind != NULL and kind.arrivals != NULL)
    cdef PlaceInAuction place = place_in_auction(spec, view, forecast.move)
    cdef Terms terms
    terms.log_odds = logarithm((chance + MARGIN) / (1 - chance + MARGIN))
    terms.sizes = [
        1, left, sqrt(forecast.noise), is_soloist, bids_or_passes,
        is_soloist * left, place.bids, place.stays_ahead, place.is_opposed, place.bids_last,
        1, left, sqrt(forecast.noise), is_soloist, place.bids,
        4 * logistic(terms.log_odds) - 2,
    ]
    return terms


cdef double calibrated(
    const RuleSpec* spec, const State* view, Forecast forecast, const double* weights
) noexcept nogil:
    cdef Terms terms = terms_of(spec, view, forecast)
    cdef double shift = 0
    cdef double slope = 1
    cdef int i
    for i in range(SLOPES):
        shift += weights[i] * terms.sizes[i]
    for i in range(SLOPES, BEND):
        slope += weights[i] * terms.sizes[i]
    slope = max(slope, LEAST_SLOPE)
    cdef double bend = max(weights[BEND], LEAST_SLOPE - slope)
    return logistic(shift + slope * terms.log_odds + bend * terms.sizes[BEND])


cdef double effects_of_weights(
    const RuleSpec* spec, const State* view, Forecast forecast, double* effects
) noexcept nogil:
    cdef Terms terms = terms_of(spec, view, forecast)
    cdef int i
    for i in range(CALIBRATION_TERMS):
        effects[i] = terms.sizes[i] * (terms.log_odds if SLOPES <= i < BEND else 1)
    return terms.log_odds
