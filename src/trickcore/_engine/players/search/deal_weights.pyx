"""Samples deals for the search, and weighs each by how well it explains what the other seats did."""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.maths cimport exponential
from trickcore._engine.base.rng cimport as_fraction, next_word, seed_rng
from trickcore._engine.knowledge.sampler cimport Sampler, sample_past, sample_present
from trickcore._engine.knowledge.visibility cimport sees_hand
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally, misfit, read_bidding
from trickcore._engine.players.search.draw_inference cimport (
    can_infer_draws, new_draw_inference, weigh_over_draws
)
from trickcore._engine.players.search.hidden_moves cimport (
    discard_sensibly, has_cards_laid_unseen, has_hidden_discards, lay_down_sensibly
)
from trickcore._engine.players.search.inference cimport Inference, weigh_by_clues
from trickcore._engine.players.search.move_chances cimport Predictor
from trickcore._engine.rules.hands cimport dealt_hands
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.state cimport State

cdef enum:
    PILOT_DEALS = 32
    INFERRED_TRICKS = 2  # at the least effort
    INFERRED_TRICKS_PER_EFFORT = 60
    DRAWS_FOR_BIDDING = 16
    WORST_MISFIT = 8  # in high-card points. A seat that is further out is not bidding naturally at all

cdef double ODD_POINT = 0.7  # by which the log of a weight falls for each point of misfit with a seat's bids


cdef double weight_of_natural_bids(DealSource* source, const State* deal) noexcept nogil:
    cdef const RuleSpec* spec = source.sampler.spec
    cdef Bits hands[MAX_PLAYERS]
    cdef float points = 0
    cdef int seat
    dealt_hands(spec, deal, hands)
    for seat in range(spec.players):
        if not sees_hand(spec, deal, source.sampler.viewer, seat):
            points += min(misfit(spec, &source.bidding, seat, hands[seat]), <float>WORST_MISFIT)
    return exponential(-ODD_POINT * points)


cdef double sample_for_bidding(DealSource* source, State* deal) except -1 nogil:
    """Few deals fit a long auction, and they cost little to draw. So it draws several and keeps one, each
    with a chance in proportion to its weight. The one that is kept stands for them all."""
    cdef double total = 0
    cdef double weight
    cdef State drawn
    for _ in range(DRAWS_FOR_BIDDING):
        source.predictor.work += 2 + sample_present(source.sampler, &source.rng, &drawn, source.watch)
        sample_past(source.sampler, &source.rng, &drawn)
        weight = weight_of_natural_bids(source, &drawn)
        total += weight
        if weight >= total * as_fraction(next_word(&source.rng)):
            deal[0] = drawn
    return total


cdef double sample_deal(DealSource* source, State* deal) except -1 nogil:
    """Returns its weight. That is often 0, though not for the first."""
    cdef const Sampler* sampler = source.sampler
    cdef Predictor* predictor = &source.predictor
    cdef int64_t work = predictor.work
    cdef double weight = 1
    if bids_naturally(sampler.spec):
        weight = sample_for_bidding(source, deal)
    else:
        predictor.work += sample_present(sampler, &source.rng, deal, source.watch)
        if source.inference != NULL:
            sample_past(sampler, &source.rng, deal)
    if has_hidden_discards(sampler):
        weight *= discard_sensibly(predictor, sampler, &source.rng, deal)
    if has_cards_laid_unseen(sampler.spec, &sampler.view):
        lay_down_sensibly(predictor, sampler.viewer, deal)
    if source.inference != NULL:
        weight = weigh_by_clues(source.inference, predictor, deal, weight, &source.rng)
    else:
        weight = weigh_over_draws(source.draw_inference, deal)
    source.sampled += 1
    source.total_weight += weight
    report_work(source.watch, predictor.work - work)
    return weight


cdef double likely_deal(DealSource* source, State* deal) except -1 nogil:
    """An unlikely deal is seldom kept, and counts for more when it is."""
    cdef double weight, threshold
    while True:
        weight = sample_deal(source, deal)
        threshold = (3 if source.predictor.model != NULL else 2) * source.total_weight / source.sampled
        if weight and weight >= threshold * as_fraction(next_word(&source.rng)):
            return max(weight, threshold)


cdef bint open_source(
    DealSource* source, const Sampler* sampler, Predictor predictor, uint64_t key, double effort, Watch* watch
) except -1 nogil:
    cdef int tricks = INFERRED_TRICKS + <int>(effort * <int>INFERRED_TRICKS_PER_EFFORT)
    cdef State deal
    source.sampler, source.predictor, source.watch = sampler, predictor, watch
    seed_rng(&source.rng, key)
    if bids_naturally(sampler.spec):
        read_bidding(sampler.spec, &sampler.view, &source.bidding)
    if can_infer_draws(sampler.spec):
        sample_present(sampler, &source.rng, &deal, watch)
        sample_past(sampler, &source.rng, &deal)
        source.draw_inference = new_draw_inference(&source.predictor, &deal, sampler.viewer, tricks)
    else:
        source.inference = <Inference*>calloc(1, sizeof(Inference))
    if source.inference == NULL and source.draw_inference == NULL:
        return False
    if source.inference != NULL:
        source.inference.viewer = sampler.viewer
    for _ in range(PILOT_DEALS):
        sample_deal(source, &deal)
    return True


cdef void close_source(DealSource* source) noexcept nogil:
    free(source.inference)
    free(source.draw_inference)
