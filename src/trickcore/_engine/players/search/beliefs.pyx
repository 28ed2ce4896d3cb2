"""Where the search takes the cards to be: its sampled deals, each with its weight.

A model infers much from the moves of a seat that plays like it, and is misled by one that does not. So half
of the belief comes from the inference that needs no model.
"""

from libc.string cimport memset

from trickcore._engine.base.bits cimport CARD_COUNT, Bits, is_empty, pop_first
from trickcore._engine.knowledge.sampler cimport sample_present
from trickcore._engine.network.model cimport Model
from trickcore._engine.players.search.deal_weights cimport DealSource, close_source, likely_deal, open_source
from trickcore._engine.players.search.move_chances cimport Predictor
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.state cimport State

cdef enum:
    WORK_PER_EFFORT = 100_000
    FEWEST_DEALS = 50
    EVEN_DEALS_A_LIKELY_ONE = 2

# The even guess counts as this many deals, and gets this share besides, since a seat may play otherwise.
cdef double DOUBT_IN_DEALS = 10
cdef double DOUBT = 0.03


cdef struct Counts:
    double weight, squared_weight
    double held[MAX_PLAYERS * CARD_COUNT]


cdef void count_deal(const RuleSpec* spec, const State* deal, double weight, Counts* counts) noexcept nogil:
    cdef Bits hand
    cdef int seat
    counts.weight += weight
    counts.squared_weight += weight * weight
    for seat in range(spec.players):
        hand = deal.hands[seat]
        while not is_empty(hand):
            counts.held[seat * spec.deck_size + spec.action_of[pop_first(&hand)]] += weight


cdef int count_deals(const Brief* brief, DealSource* source, Counts* likely, Counts* even) except -1 nogil:
    cdef int deals = 0
    cdef double weight
    cdef State deal
    while deals < FEWEST_DEALS or source.predictor.work < brief.effort * <int>WORK_PER_EFFORT:
        weight = likely_deal(source, &deal)
        count_deal(brief.spec, &deal, weight, likely)
        for _ in range(EVEN_DEALS_A_LIKELY_ONE):
            source.predictor.work += 1 + sample_present(brief.sampler, &source.rng, &deal, source.watch)
            count_deal(brief.spec, &deal, 1, even)
        deals += 1
    return 0


cdef bint add_beliefs(
    const Brief* brief, const Model* model, double share, double* chances, Watch* watch
) except -1 nogil:
    cdef Predictor predictor = Predictor(brief.spec, model, brief.quick, 0)
    cdef DealSource source
    cdef Counts likely, even
    cdef double guess
    cdef int i
    memset(&source, 0, sizeof(source))
    memset(&likely, 0, sizeof(likely))
    memset(&even, 0, sizeof(even))
    try:
        if not open_source(&source, brief.sampler, predictor, brief.key, brief.effort, watch):
            return False
        count_deals(brief, &source, &likely, &even)
    finally:
        close_source(&source)
    cdef double deals = likely.weight * likely.weight / likely.squared_weight  # equal ones that tell as much
    cdef double trust = (1 - DOUBT) * deals / (deals + DOUBT_IN_DEALS)
    for i in range(brief.spec.players * brief.spec.deck_size):
        guess = even.held[i] / even.weight
        chances[i] += share * (guess + trust * (likely.held[i] / likely.weight - guess))
    return True


cdef bint find_beliefs(const Brief* brief, double* chances, Watch* watch) except -1 nogil:
    memset(chances, 0, brief.spec.players * brief.spec.deck_size * sizeof(double))
    if brief.model == NULL:
        return add_beliefs(brief, NULL, 1, chances, watch)
    if not add_beliefs(brief, NULL, 0.5, chances, watch):
        return False
    return add_beliefs(brief, brief.model, 0.5, chances, watch)
